"""Pairs of URIEL's features of which a language has at least one, and predictions that respect that."""

from collections.abc import Sequence

import numpy as np

# Not adpositions, articles and the like, which a language may lack altogether.
_ORDERS = (
    "SUBJECT_{}_VERB",
    "OBJECT_{}_VERB",
    "SUBJECT_{}_OBJECT",
    "POSSESSOR_{}_NOUN",
    "ADJECTIVE_{}_NOUN",
    "NUMERAL_{}_NOUN",
    "DEGREE_WORD_{}_ADJECTIVE",
)
OPPOSITES = (
    *((f"S_{order.format('BEFORE')}", f"S_{order.format('AFTER')}") for order in _ORDERS),
    ("S_NEGATIVE_WORD", "S_NEGATIVE_AFFIX"),
)


def with_one_opposite(probabilities: np.ndarray, is_predicted: np.ndarray, features: Sequence[str]) -> np.ndarray:
    """(languages, features), where predictions are scaled up until each pair sums to at least 1.

    It may sum to more, since a language can have both orders.
    """
    raised = probabilities.copy()
    for pair in OPPOSITES:
        columns = list(map(features.index, pair))
        values = probabilities[:, columns]
        predicted = np.where(is_predicted[:, columns], values, 0)
        shortfall = np.fmax(1 - values.sum(axis=1, keepdims=True), 0)
        raised[:, columns] += shortfall * predicted / np.maximum(predicted.sum(axis=1, keepdims=True), 1e-9)
    return raised
