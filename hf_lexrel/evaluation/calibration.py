"""Fit a temperature and class biases that make the probabilities match the accuracy."""

import zlib
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

T = TypeVar("T", bound=Any)
# The two entailments share one bias, which keeps the model symmetric.
BIAS_OF_RELATION = [0, 1, 1, 2, 3]


def split_development(pairs: Sequence[T]) -> tuple[list[T], list[T]]:
    """One half to fit the calibration on and one to check it on. Both orders of a pair fall in the same half."""
    halves: tuple[list[T], list[T]] = ([], [])
    for pair in pairs:
        halves[zlib.crc32("\t".join(sorted((pair.x, pair.y))).encode()) % 2].append(pair)
    return halves


def fit_calibration(logits: np.ndarray, references: Sequence[int]) -> tuple[float, np.ndarray]:
    """The scale and the biases under which `scale * logits + biases` gives the references the highest likelihood."""

    def loss(parameters: np.ndarray) -> float:
        scaled = np.exp(parameters[0]) * logits + parameters[1:][BIAS_OF_RELATION]
        likelihood = log_softmax(scaled, axis=1)[np.arange(len(logits)), references].sum()
        # A standard normal prior keeps the fit sane on a few pairs, or when a relation has none.
        return float((parameters @ parameters / 2 - likelihood) / len(logits))

    best = minimize(loss, np.zeros(5)).x
    return float(np.exp(best[0])), best[1:][BIAS_OF_RELATION]


def fit_scale(logits: np.ndarray, references: Sequence[int]) -> float:
    """The scale alone, for any labels. It changes no answer, so the pairs that it is fitted on can still score them."""

    def loss(parameters: np.ndarray) -> float:
        likelihood = log_softmax(np.exp(parameters[0]) * logits, axis=1)[np.arange(len(logits)), references].sum()
        return float((parameters @ parameters / 2 - likelihood) / len(logits))

    return float(np.exp(minimize(loss, np.zeros(1)).x[0]))
