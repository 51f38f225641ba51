"""Values that exclude each other, as SOV and VO do, and predictions that respect that."""

import numpy as np

from hf_langvec.typology.filling.columns import MISSING, Columns

_MIN_EXPECTED = 10  # languages that would have both values if the two features were independent
_MAX_FOUND = 0.01  # of those: a database has its mistakes
_LEAD = 0.01


def find_exclusions(values: np.ndarray, columns: Columns) -> np.ndarray:
    """A mask (all values, all values) of the pairs that chance would often join, but that next to no language has."""
    marks, features = columns.indicators(values), columns.feature_of_value
    known = (values != MISSING).astype(np.float32)
    beside = (marks.T @ known)[:, features]  # languages with the first value, and any value of the second's feature
    expected = beside * beside.T / np.maximum(known.T @ known, 1)[features][:, features]
    return (expected >= _MIN_EXPECTED) & (marks.T @ marks <= _MAX_FOUND * expected) & (features[:, None] != features)


def made_to_agree(distribution: np.ndarray, columns: Columns, exclusions: np.ndarray) -> np.ndarray:
    """One language's values, in which the likeliest of a feature is not excluded by that of a surer feature.

    An excluded value gives just enough of its probability to the best allowed one, so both then read as unsure.
    """
    agreed, barred = distribution.copy(), np.zeros(len(distribution), dtype=bool)
    for feature in np.argsort(-np.maximum.reduceat(distribution, columns.starts), kind="stable"):
        span = columns.span(feature)
        shares = agreed[span]
        if barred[span][shares.argmax()] and not barred[span].all():
            allowed = np.where(barred[span], -1, shares).argmax()
            rivals = barred[span] & (shares >= shares[allowed])
            total, count = shares[rivals].sum() + shares[allowed], rivals.sum()
            shares[rivals] = total * (1 - _LEAD) / (count + 1)
            shares[allowed] = total - count * total * (1 - _LEAD) / (count + 1)
        barred |= exclusions[span.start + shares.argmax()]
    return agreed
