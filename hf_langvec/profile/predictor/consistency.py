"""Make the probabilities of related features agree with each other, and with the dominant orders."""

import numpy as np

from hf_langvec.databases.feature_rules import IMPLICATIONS
from hf_langvec.databases.word_orders import CLAUSES, OBLIQUE_CLAUSES, OBLIQUE_ORDERS, ORDERS
from hf_langvec.estimators.logistic import short_of_certain
from hf_langvec.profile.predictor.orders import Dominance

_PASSES = 10
_LEAD = 0.02  # of the more usual of two opposite orders, so that they never read as equals


def _meet(lower: np.ndarray, higher: np.ndarray, where: np.ndarray | bool = True, gap: float = 0) -> None:
    """Where `lower` is the higher, both move to their mean. If the truth obeys the rule, that brings them nearer it."""
    excess = np.maximum(lower + gap - higher, 0) * where / 2
    lower -= excess
    higher += excess


def reconcile(probabilities: np.ndarray, features: list[str], dominance: Dominance) -> np.ndarray:
    """(texts, features), in which no feature is likelier than one that it entails, or than a more usual opposite."""
    result = probabilities.astype(np.float64)
    columns = dict(zip(features, result.T, strict=True))  # views of `result`
    floors = {f"S_{clause}": dominance[clause] for clause in CLAUSES}
    for name, order in ORDERS.items():
        if not order.is_optional:
            floors |= {order.before: dominance[name], order.after: 1 - dominance[name]}
    for _ in range(_PASSES):
        for name, order in ORDERS.items():
            _meet(columns[order.after], columns[order.before], dominance[name] > 0.5, _LEAD)
            _meet(columns[order.before], columns[order.after], dominance[name] < 0.5, _LEAD)
        for narrow, wide in IMPLICATIONS:
            _meet(columns[narrow], columns[wide])
        for feature, floor in floors.items():
            np.maximum(columns[feature], floor, out=columns[feature])
    for narrow, wide in IMPLICATIONS:  # what little the passes left
        np.maximum(columns[wide], columns[narrow], out=columns[wide])

    for name in OBLIQUE_ORDERS:
        columns[ORDERS[name].before][:], columns[ORDERS[name].after][:] = dominance[name], 1 - dominance[name]
    for clause in OBLIQUE_CLAUSES:
        if f"S_{clause}" in columns:
            columns[f"S_{clause}"][:] = dominance[clause]
    return short_of_certain(result)
