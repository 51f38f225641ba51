"""NumPy idioms for ragged data, which keep Python loops over tokens out of a profile."""

import numpy as np


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The concatenation of `range(start, start + length)` for each pair."""
    lengths = lengths.astype(np.int64)
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def rank_in_group(groups: np.ndarray) -> np.ndarray:
    """0, 1, 2... within each run of equal values."""
    positions = np.arange(len(groups))
    begins = np.ones(len(groups), dtype=bool)
    begins[1:] = groups[1:] != groups[:-1]
    return positions - np.maximum.accumulate(np.where(begins, positions, 0))


def sort_by_group(groups: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The order by group, and within a group by falling score. Scores lie between 0 and 1."""
    keys = groups.astype(np.int64) * 1024 + ((1 - scores) * 1023).astype(np.int64)
    return np.argsort(keys * len(keys) + np.arange(len(keys)))  # no ties, so the fast unstable sort is repeatable


def group_maximum(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    maximum = np.zeros(size, dtype=values.dtype)
    np.maximum.at(maximum, groups, values)
    return maximum
