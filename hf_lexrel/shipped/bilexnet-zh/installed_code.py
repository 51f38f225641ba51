"""`trust_remote_code` imports this, and so the package that the folder came with."""

from hf_lexrel import BiLexNetConfig, auto  # noqa: F401
