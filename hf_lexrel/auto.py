"""Importing this registers every relation model with the Auto classes, and `pipeline("lexical-relation")`."""

from hf_lexrel.modeling_bilexnet import BiLexNetForRelationClassification
from hf_lexrel.modeling_cross_encoder import CrossEncoderForRelationClassification
from hf_lexrel.modeling_stm import StmForRelationClassification

# Each class registers itself as its module is imported.
MODEL_CLASSES = (CrossEncoderForRelationClassification, BiLexNetForRelationClassification, StmForRelationClassification)
