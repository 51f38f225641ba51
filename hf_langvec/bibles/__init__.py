"""Read a Bible in any common format into verses that are numbered like the lines of the eBible layout."""

from .bible import Bible
from .reading import FORMATS, read_bible
from .references import verse_references

__all__ = ["FORMATS", "Bible", "read_bible", "verse_references"]
