"""Values that exclude each other, as SOV and VO do, and predictions that respect that."""

import numpy as np

from hf_langvec.databases.columns import MISSING, Columns

_MIN_EXPECTED = 10  # languages that would have both values if the two features were independent
_MAX_FOUND = 0.01  # of those: a database has its mistakes
_LIKELY, _LEAD = 0.5, 0.01


def find_exclusions(values: np.ndarray, columns: Columns) -> np.ndarray:
    """A mask (all values, all values) of the pairs that chance would often join, but that next to no language has."""
    marks, features = columns.indicators(values), columns.feature_of_value
    known = (values != MISSING).astype(np.float32)
    beside = (marks.T @ known)[:, features]  # languages with the first value, and any value of the second's feature
    expected = beside * beside.T / np.maximum(known.T @ known, 1)[features][:, features]
    return (expected >= _MIN_EXPECTED) & (marks.T @ marks <= _MAX_FOUND * expected) & (features[:, None] != features)


def made_to_agree(
    distributions: np.ndarray, columns: Columns, exclusions: np.ndarray, documented: np.ndarray | None = None
) -> np.ndarray:
    """(languages, all values), in which no guess is excluded by a `documented` value, and no likely one by another.

    An excluded value gives just enough of its probability to the best allowed one, so both then read as unsure.
    Guesses below even odds may disagree: all can be the best bet, and forcing them to agree loses accuracy.
    """
    if not exclusions.any():
        return distributions
    best, confidence = columns.likeliest(distributions)
    documented = np.full(best.shape, MISSING) if documented is None else documented
    agreed = distributions.copy()
    for shares, known, sureness, guesses in zip(agreed, documented, confidence, best + columns.starts, strict=True):
        barred = by_documented = exclusions[(columns.starts + known)[known != MISSING]].any(axis=0)
        gaps = np.flatnonzero(known == MISSING)
        for feature in gaps[np.argsort(-sureness[gaps], kind="stable")].tolist():
            place, span = guesses[feature], columns.span(feature)
            barred = barred if sureness[feature] > _LIKELY else by_documented
            if not barred[place]:
                barred = barred | exclusions[place]
            elif not barred[span].all():
                give_way(shares[span], barred[span])
    return agreed


def give_way(shares: np.ndarray, barred: np.ndarray) -> None:
    """Put the best allowed value just ahead, in place."""
    allowed = int(np.where(barred, -1, shares).argmax())
    excluded_ahead = barred & (shares >= shares[allowed])
    total, count = shares[excluded_ahead].sum() + shares[allowed], excluded_ahead.sum()
    shares[excluded_ahead] = total * (1 - _LEAD) / (count + 1)
    shares[allowed] = total - shares[excluded_ahead].sum()
