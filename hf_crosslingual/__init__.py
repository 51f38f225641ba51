"""What hf_lexrel and hf_langvec both need: errors, text and tables, safe writes, downloads, cards and training."""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
