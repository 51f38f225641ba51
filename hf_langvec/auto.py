"""Importing this module registers the models with the Auto classes of transformers."""

from hf_langvec.modeling_langvec import register_auto_classes

register_auto_classes()
