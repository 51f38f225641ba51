"""Rebuild the shipped profile data, and measure it: `python -m hf_langvec.rebuild.profile --help`."""
