"""`trust_remote_code` imports this, and so the package that the folder came with."""

from hf_lexrel import CrossEncoderConfig, auto  # noqa: F401
