"""`trust_remote_code` imports this, and so the package that the folder came with."""

from hf_langvec.configuration_langvec import *  # noqa: F403
