"""The last stage, fitted on the model's left-out predictions: dominant orders, agreement, and texts with no English."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from hf_langvec.databases.word_orders import ORDERS
from hf_langvec.estimators.stacking import design, probabilities
from hf_langvec.profile.predictor.experts import EXPERTS
from hf_langvec.profile.predictor.model import TIERS
from hf_langvec.profile.predictor.neighbour_opinions import MODES
from hf_langvec.profile.predictor.orders import Dominance, order_inputs, with_clauses
from hf_langvec.profile.signals.measure import Signals
from hf_langvec.profile.storage import PROFILE_FORMAT, SHIPPED

FILE_NAME = "refinement.npz"
# The kinds of text are the model's tiers, and then text with no English, which is scaled like a few pairs.
SPELLING, SPELLING_TIER = len(TIERS), [tier.name for tier in TIERS].index("a few pairs")
SCORED_ORDERS = (*ORDERS, "clause", "oblique_clause")
_SPELLING_EXPERTS = ("letters", "ngrams", "topic")


def spelling_experts(features: np.ndarray) -> np.ndarray:
    """(features, EXPERTS): the opinions that need no English. Spelling is asked about sounds alone."""
    return np.outer(~np.char.startswith(features, "S_"), np.isin(EXPERTS, _SPELLING_EXPERTS))


def spelling_design(
    opinions: np.ndarray, neighbours: np.ndarray, features: np.ndarray, shares: np.ndarray
) -> np.ndarray:
    """A `design` of the opinions of the `spelling_experts` and of the neighbours."""
    return design(np.concatenate([opinions * spelling_experts(features), neighbours], axis=2), shares)


def dominant_orders(
    predicted: np.ndarray,
    features: list[str],
    signals: Signals,
    order_weights: np.ndarray,
    counted: Mapping[str, float] | None = None,
) -> Dominance:
    """`counted` gives the orders that need no guessing."""
    pairs = dict(zip(ORDERS, probabilities(order_inputs(predicted, features, signals), order_weights).T, strict=True))
    return with_clauses(pairs | {name: np.full(len(predicted), chance) for name, chance in (counted or {}).items()})


@dataclass(frozen=True)
class Refinement:
    """A "score" is three percentages: the accuracy, that of the majority class, and the noise of their difference."""

    order_weights: np.ndarray  # (kinds, MODES, ORDERS, inputs)
    spelling_weights: np.ndarray  # (MODES, features, inputs)
    feature_scores: np.ndarray  # (kinds, MODES, features, 3)
    order_scores: np.ndarray  # (kinds, MODES, SCORED_ORDERS, 3)
    spelling_shares: np.ndarray  # (kinds,) see `kernels.similarities`
    close_distances: np.ndarray  # (kinds,) within it, the nearest language is as a rule of the same family
    same_distances: np.ndarray  # (kinds,) within it, the nearest language is as a rule the text's own

    def from_spelling(self, inputs: np.ndarray, mode: str) -> np.ndarray:
        """(texts, features) probabilities from a `spelling_design`."""
        return probabilities(inputs, self.spelling_weights[MODES.index(mode)])

    def save(self, folder: Path) -> None:
        arrays = {field.name: getattr(self, field.name).astype(np.float32) for field in fields(self)}
        PROFILE_FORMAT.write(folder / FILE_NAME, arrays)


@cache
def load_refinement(folder: Path = SHIPPED) -> Refinement:
    return Refinement(**PROFILE_FORMAT.read(folder / FILE_NAME))
