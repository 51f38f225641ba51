"""Read a Bible in any common format into verses that are numbered like the lines of the eBible layout."""

from hf_langvec.texts.bibles.bible import Bible
from hf_langvec.texts.bibles.reading import FORMATS, read_bible
from hf_langvec.texts.bibles.references import verse_references

__all__ = ["FORMATS", "Bible", "read_bible", "verse_references"]
