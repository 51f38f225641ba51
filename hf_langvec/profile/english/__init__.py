"""The English side of a text: its tags, its grammatical relations, and the shipped English Bible."""

from hf_langvec.profile.english.text import EnglishText, number_tokens

__all__ = ["EnglishText", "number_tokens"]
