"""Build the shipped WALS, Grambank and Glottolog tables: `python -m hf_langvec.rebuild.databases`."""
