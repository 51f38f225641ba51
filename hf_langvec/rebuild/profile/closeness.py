"""How near a training language must be to a text to be called a close match, or the text's own language."""

from typing import NamedTuple

import numpy as np

from hf_langvec.estimators.folds import split_units
from hf_langvec.languages.twins import are_twins

SPELLING_SHARES = (0.0, 0.25, 0.5, 0.75)
FALSE_MATCHES = 0.05  # the share of texts that are close to an unrelated language
FALSE_LOOKALIKES = 0.01  # and that are taken for another language


class Closeness(NamedTuple):
    spelling_share: float
    close_distance: float
    same_distance: float


class NearestTexts(NamedTuple):
    """For each text, at one share of spelling: the distances to the nearest training languages of three kinds."""

    spelling_share: float
    own: np.ndarray  # infinite if the language was not in training
    other: np.ndarray
    unrelated: np.ndarray

    @classmethod
    def find(cls, distances: np.ndarray, codes: np.ndarray, training: np.ndarray, share: float) -> "NearestTexts":
        is_own = (codes[:, None] == training) | are_twins(codes.tolist(), training.tolist())
        families, training_families = (np.array(split_units(side, "family")) for side in (codes, training))
        masks = is_own, ~is_own, ~is_own & (families[:, None] != training_families)
        return cls(share, *(np.where(mask, distances, np.inf).min(axis=1) for mask in masks))

    @property
    def nearest_is_kin(self) -> np.ndarray:
        return self.other < self.unrelated

    def limits(self, rows: np.ndarray) -> Closeness:
        close = float(np.quantile(self.unrelated[rows], FALSE_MATCHES))
        same = float(np.quantile(self.other[rows], FALSE_LOOKALIKES, method="lower"))
        return Closeness(self.spelling_share, close, same)


def fit_closeness(candidates: list[NearestTexts], rows: np.ndarray) -> tuple[NearestTexts, Closeness]:
    """The candidate under which the nearest language is most often a relative, and its limits."""
    best = max(candidates, key=lambda matches: matches.nearest_is_kin[rows].sum())
    return best, best.limits(rows)


def closeness_scores(candidates: list[NearestTexts], folds: np.ndarray) -> dict[str, float]:
    """Percentages of the texts, with the limits fitted on the other folds."""
    is_close, is_kin, is_recognised, is_mistaken = np.zeros((4, len(folds)), dtype=bool)
    for fold in np.unique(folds):
        held = folds == fold
        matches, limits = fit_closeness(candidates, ~held)
        is_close[held], is_kin[held] = matches.other[held] < limits.close_distance, matches.nearest_is_kin[held]
        is_recognised[held] = (matches.own < np.minimum(matches.other, limits.same_distance))[held]
        is_mistaken[held] = matches.other[held] < limits.same_distance
    masks = {
        "nearest_is_kin": is_kin,
        "has_close_match": is_close,
        "close_match_is_kin": is_kin[is_close],
        "taken_for_another": is_mistaken,
        "own_language_recognised": is_recognised[np.isfinite(candidates[0].own)],
    }
    return {name: round(100 * int(mask.sum()) / max(len(mask), 1), 1) for name, mask in masks.items()}
