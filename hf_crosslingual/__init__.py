"""What hf_lexrel and hf_langvec both need: errors, reading text and tables, atomic writes, downloads and cards."""

__version__ = "0.1.0"
