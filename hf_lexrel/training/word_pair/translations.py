"""Translate English training pairs with a dictionary (sections 4 and 6.1 of the paper)."""

import functools
import logging
from collections.abc import Iterable, Mapping, Sequence

from hf_crosslingual.errors import require
from hf_lexrel.data.pairs import Pair

logger = logging.getLogger(__name__)


@functools.lru_cache(maxsize=2)
def word_frequencies(language: str) -> Mapping[str, float]:
    """wordfreq's table for `language`, or an empty one, which leaves translations in the dictionary's order."""
    wordfreq = require("wordfreq", "train")
    if language not in wordfreq.available_languages():
        logger.warning("wordfreq has no list for %r, so the dictionary's order ranks the translations.", language)
        return {}
    return wordfreq.get_frequency_dict(language)


def by_frequency(words: Iterable[str], language: str) -> tuple[str, ...]:
    """Sort words from the most frequent; ties keep their order."""
    frequencies = word_frequencies(language)
    return tuple(sorted(words, key=lambda word: -frequencies.get(word.lower(), 0.0)))


def add_candidates(
    pairs: Iterable[Pair], dictionary: Mapping[str, Sequence[str]], language: str, limit: int
) -> list[Pair]:
    """Give each pair the `limit` most frequent translations of its y."""
    return [
        pair._replace(candidates=by_frequency(dictionary.get(pair.y.lower(), ()), language)[:limit]) for pair in pairs
    ]


def translate_pairs(pairs: Iterable[Pair]) -> list[Pair]:
    """Replace each y by its first candidate. The labels are kept, though translation changes some relations."""
    return [Pair(pair.x, pair.candidates[0], pair.label) for pair in pairs if pair.candidates]
