"""Hash the character n-grams of a word list, all at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hf_langvec.profile.ragged import ranges

PADDING = 2  # a space at both ends of a word
# These only scramble the hashes, but the shipped model depends on them.
_MULTIPLIER, _MIXING_SHIFT = np.uint64(0x9E3779B97F4A7C15), np.uint64(29)


class Ngrams(NamedTuple):
    """One entry for each occurrence. Offsets count in the word with a space at both ends."""

    words: np.ndarray
    offsets: np.ndarray
    sizes: np.ndarray
    hashes: np.ndarray

    def where(self, mask: np.ndarray) -> "Ngrams":
        return Ngrams(*(column[mask] for column in self))


def hash_ngrams(words: Sequence[str], sizes: Sequence[int]) -> Ngrams:
    """The n-grams of the given sizes, the smallest first. Hashes are equal on every machine."""
    padded = np.array([len(word) + PADDING for word in words], dtype=np.int64)
    characters = np.frombuffer("".join(f" {word} " for word in words).encode("utf-32-le"), dtype="<u4")
    owners = np.repeat(np.arange(len(words), dtype=np.int32), padded)
    offsets = ranges(np.zeros(len(words), dtype=np.int64), padded).astype(np.int32)
    room = padded[owners] - offsets
    hashes = np.zeros(len(characters), dtype=np.uint64)
    parts = []
    for size in range(1, max(sizes) + 1):
        hashes = (hashes + np.roll(characters, 1 - size)) * _MULTIPLIER
        hashes ^= hashes >> _MIXING_SHIFT
        if size in sizes:
            fits = room >= size
            parts.append((owners[fits], offsets[fits], np.full(fits.sum(), size, dtype=np.int32), hashes[fits]))
    return Ngrams(*map(np.concatenate, zip(*parts, strict=True)))
