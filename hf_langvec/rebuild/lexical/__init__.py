"""Rebuild the shipped lexical distances: `python -m hf_langvec.rebuild.lexical`."""
