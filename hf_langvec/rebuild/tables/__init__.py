"""Rebuild the shipped tables: `python -m hf_langvec.rebuild.tables`."""
