"""Rebuild the shipped tables: `python -m hf_langvec.lookup.rebuild`."""
