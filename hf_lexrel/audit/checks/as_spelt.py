"""The lexicon without its lemmatisers, each of which takes as long to load as a hundred entries take to judge."""

import functools

from hf_lexrel.lexicon.senses import CACHED_TERMS, Lexicon
from hf_lexrel.lexicon.store import WordEntry


class WordsAsSpelt(Lexicon):
    """It shares another lexicon's tables. English is still taken to its lemmas, which costs nothing."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.synsets, self.table, self.lists = lexicon.synsets, lexicon.table, lexicon.lists
        self._senses = functools.lru_cache(CACHED_TERMS)(self._find_senses)

    def _lemmas(self, term: str, language: str | None) -> list[tuple[list[WordEntry], float]]:
        if language in ("en", None):
            return super()._lemmas(term, language)
        return [(self._entries(self.key(term), language), 1.0)]


as_spelt = functools.lru_cache(maxsize=1)(WordsAsSpelt)
