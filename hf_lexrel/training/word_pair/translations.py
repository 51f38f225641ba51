"""Translate English training pairs with a dictionary (sections 4 and 6.1 of the paper)."""

from collections.abc import Iterable, Mapping, Sequence

from hf_lexrel.data.frequencies import by_frequency
from hf_lexrel.data.pairs import Pair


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
