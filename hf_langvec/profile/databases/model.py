"""The profile's predictor, fitted to WALS and Grambank with each of their values as a yes-or-no column.

It has the experts, the neighbours' opinions and the stack that predict URIEL, and one more input: see `lookalikes`.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from hf_crosslingual.arrays import ArrayFormat
from hf_langvec.estimators.stacking import design, probabilities
from hf_langvec.profile.predictor.experts import Experts
from hf_langvec.profile.predictor.model import TIERS
from hf_langvec.profile.predictor.neighbour_opinions import MODES
from hf_langvec.shipped_tables import DATABASE_TABLES

FILE_NAME = "from-text.npz"
FORMAT = ArrayFormat(3, "model of WALS and Grambank", "Install hf-crosslingual again.")
NO_ENGLISH = "no English"
KINDS = (*(tier.name for tier in TIERS), NO_ENGLISH)  # of text, each with a stack of its own
_STEPS = 127  # each way from 0, in a stored dual or weight


@dataclass(frozen=True)
class DatabaseModel:
    experts: Experts
    shares: np.ndarray  # (columns,) among the languages with a text
    weights: np.ndarray  # (KINDS, MODES, columns, inputs)
    accuracy: np.ndarray  # (KINDS, MODES, features) cross-validated percentages, NaN if untested
    majority_accuracy: np.ndarray  # (KINDS, features)

    def combine(self, opinions: np.ndarray, neighbours: np.ndarray, kind: str, mode: str) -> np.ndarray:
        """(texts, columns) probabilities. `opinions` are those of the experts, and then of the lookalikes."""
        inputs = design(np.concatenate([opinions, neighbours], axis=2), self.shares)
        return probabilities(inputs, self.weights[KINDS.index(kind), MODES.index(mode)])

    def save(self, folder: Path) -> None:
        experts = self.experts
        duals, dual_steps = _rounded(experts.duals)
        weights, weight_steps = _rounded(self.weights)
        is_fitted = (experts.duals != 0).any(axis=0).T  # most training languages lack most features
        halved = {"slopes": experts.slopes, "centres": experts.centres}
        halved |= {"accuracy": self.accuracy, "majority_accuracy": self.majority_accuracy}
        arrays = {
            "features": experts.features,
            "shortlists": experts.shortlists.astype(np.int16),
            "is_fitted": is_fitted.copy(),
            "duals": duals.transpose(0, 2, 1)[:, is_fitted],
            "dual_steps": dual_steps,
            "shares": self.shares,
            "weights": weights.swapaxes(2, 3).copy(),  # one input's weights are alike, so this compresses better
            "weight_steps": weight_steps,
        }
        FORMAT.write(folder / FILE_NAME, arrays | {name: array.astype(np.float16) for name, array in halved.items()})


def _rounded(array: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Integers of 8 bits, and the step between them, which is shared along the last axis but one."""
    steps = np.abs(array).max(axis=-2, keepdims=True) / _STEPS + np.float32(1e-9)
    return np.round(array / steps).astype(np.int8), steps


@cache
def load_database_model(folder: Path = DATABASE_TABLES) -> DatabaseModel:
    stored = FORMAT.read(folder / FILE_NAME)
    duals = np.zeros((len(stored["duals"]), *stored["is_fitted"].shape), dtype=np.float32)
    duals[:, stored["is_fitted"]] = stored["duals"]
    duals = duals.transpose(0, 2, 1) * stored["dual_steps"]
    return DatabaseModel(
        Experts(stored["features"], duals, stored["shortlists"], stored["slopes"], stored["centres"]),
        stored["shares"],
        stored["weights"].swapaxes(2, 3) * stored["weight_steps"],
        stored["accuracy"],
        stored["majority_accuracy"],
    )
