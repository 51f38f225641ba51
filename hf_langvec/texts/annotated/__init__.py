"""Read texts that a linguist has analysed: Toolbox, FLEx and CLDF glossed texts, and CoNLL-U treebanks."""

from hf_langvec.texts.annotated.abbreviations import Abbreviations
from hf_langvec.texts.annotated.reading import ANNOTATED_FORMATS, annotated_format, read_annotated
from hf_langvec.texts.annotated.sentences import AnnotatedText, Morph, Sentence, Word

__all__ = [
    "ANNOTATED_FORMATS",
    "Abbreviations",
    "AnnotatedText",
    "Morph",
    "Sentence",
    "Word",
    "annotated_format",
    "read_annotated",
]
