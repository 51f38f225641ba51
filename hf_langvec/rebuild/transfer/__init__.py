"""Rebuild the shipped transfer model: `python -m hf_langvec.rebuild.transfer`."""
