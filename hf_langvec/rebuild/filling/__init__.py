"""Measure how well missing cells are filled: `python -m hf_langvec.rebuild.filling`."""
