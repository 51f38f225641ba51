"""The part of a fitted vector for words and spelling: counts of letter sequences, hashed into a few dimensions."""

from typing import NamedTuple

import numpy as np

from hf_langvec.profile.linking.foreign_text import ForeignText
from hf_langvec.profile.linking.ngrams import hash_ngrams

GRAM_SIZES = (1, 2, 3, 4, 5)
SATURATION = 1000  # a sequence that comes more than once in so many letters gains little by it


class Spelling(NamedTuple):
    hashes: np.ndarray  # of the sequences, ascending
    rates: np.ndarray  # for each letter
    letters: int


def count_spelling(text: ForeignText) -> Spelling:
    """As it is written, and romanised too, so that a language is found from another script."""
    versions = [text.words] if text.words == text.spellings else [text.words, text.spellings]
    grams = [hash_ngrams(words, GRAM_SIZES) for words in versions]
    counts = [text.counts[each.words] for each in grams]
    letters = [count[each.sizes == 1].sum() for each, count in zip(grams, counts, strict=True)]
    hashes = (np.concatenate([each.hashes for each in grams]) >> np.uint64(32)).astype(np.uint32)
    distinct, groups = np.unique(hashes, return_inverse=True)
    rates = np.bincount(groups, np.concatenate([count / total for count, total in zip(counts, letters, strict=True)]))
    totals = np.bincount(groups, np.concatenate(counts))
    kept = totals >= min(2, np.quantile(totals, 0.9))  # a few words have little but what occurs once
    return Spelling(distinct[kept], (rates[kept] / len(versions)).astype(np.float32), int(letters[0]))


def hashed(spelling: Spelling, weights: np.ndarray, dimensions: int) -> np.ndarray:
    """Each sequence adds to one dimension, or takes from it. That keeps cosines, but for a little noise."""
    buckets, is_negative = np.divmod(spelling.hashes % (2 * dimensions), 2)
    values = np.log1p(SATURATION * spelling.rates) * weights
    return np.bincount(buckets, np.where(is_negative, -values, values), dimensions)
