"""NumPy idioms for ragged data, which keep Python loops over tokens out of a profile."""

import numpy as np

_SCORE_LEVELS = 1024  # scores are rounded, so that a group and a score fit in one integer sort key


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The concatenation of `range(start, start + length)` for each pair."""
    lengths = lengths.astype(np.int64)
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def members(sizes: np.ndarray, groups: np.ndarray, limit: int | None = None) -> np.ndarray:
    """The positions of the (first `limit`) items of each of `groups`, where groups of these `sizes` lie end to end."""
    return ranges((np.cumsum(sizes) - sizes)[groups], sizes[groups].clip(0, limit))


def rank_in_group(groups: np.ndarray) -> np.ndarray:
    """0, 1, 2... within each run of equal values."""
    positions = np.arange(len(groups))
    begins = np.ones(len(groups), dtype=bool)
    begins[1:] = groups[1:] != groups[:-1]
    return positions - np.maximum.accumulate(np.where(begins, positions, 0))


def best_in_group(groups: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """The positions of each group's `count` best scores, by group and falling score. Scores lie between 0 and 1."""
    keys = groups.astype(np.int64) * _SCORE_LEVELS + ((1 - scores) * (_SCORE_LEVELS - 1)).astype(np.int64)
    order = np.argsort(keys * len(keys) + np.arange(len(keys)))  # no ties, so the fast unstable sort is repeatable
    return order[rank_in_group(groups[order]) < count]


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One integer for each pair of 32-bit numbers, which sorts as the pairs do."""
    return first.astype(np.int64) << 32 | second


def group_maximum(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    maximum = np.zeros(size, dtype=values.dtype)
    np.maximum.at(maximum, groups, values)
    return maximum
