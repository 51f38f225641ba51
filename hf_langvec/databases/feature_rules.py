"""What URIEL's features say of each other by their very meaning, and predictions that respect that."""

from collections.abc import Sequence

import numpy as np

from hf_langvec.databases.word_orders import CLAUSES, OBLIQUE_ORDERS, ORDERS, implied_orders

# A language has at least one feature of each pair.
OPPOSITES = (
    *(
        (order.before, order.after)
        for name, order in ORDERS.items()
        if not (order.is_optional or name in OBLIQUE_ORDERS)
    ),
    ("S_NEGATIVE_WORD", "S_NEGATIVE_AFFIX"),
)
# A language that has one of the listed features also has the one that heads the list.
# A feature heads its own list before it stands in another's, so that one pass follows a whole chain.
_ENTAILED = {
    "S_GENDER_MARK": "S_SEX_MARK",
    "S_CASE_MARK": "S_CASE_PREFIX S_CASE_SUFFIX S_CASE_PROCLITIC S_CASE_ENCLITIC",
    "S_NEGATIVE_WORD_BEFORE_VERB": "S_NEGATIVE_WORD_ADJACENT_BEFORE_VERB",
    "S_NEGATIVE_WORD_AFTER_VERB": "S_NEGATIVE_WORD_ADJACENT_AFTER_VERB",
    "S_NEGATIVE_WORD": "S_NEGATIVE_WORD_BEFORE_VERB S_NEGATIVE_WORD_AFTER_VERB",
    "S_NEGATIVE_AFFIX": "S_NEGATIVE_PREFIX S_NEGATIVE_SUFFIX",
    "P_VOICE": "P_VOICED_PLOSIVES P_VOICED_FRICATIVES",
    "P_UVULARS": "P_UVULAR_STOPS P_UVULAR_CONTINUANTS",
    "P_LATERALS": "P_LATERAL_L P_LATERAL_OBSTRUENTS",
    "P_VELAR_NASAL": "P_VELAR_NASAL_INITIAL",
    "P_CODAS": "P_COMPLEX_CODAS",
}
IMPLICATIONS = (
    *((narrow, wide) for wide, narrower in _ENTAILED.items() for narrow in narrower.split()),
    *((f"S_{clause}", wide) for clause in CLAUSES for wide in implied_orders(clause)),
)


def made_consistent(probabilities: np.ndarray, is_predicted: np.ndarray, features: Sequence[str]) -> np.ndarray:
    """(languages, features), where the predictions obey OPPOSITES and IMPLICATIONS. Documented values stay."""
    # The second step only raises the opposites, so it does not undo the first.
    return _with_implications(_with_one_opposite(probabilities, is_predicted, features), is_predicted, features)


def _with_one_opposite(probabilities: np.ndarray, is_predicted: np.ndarray, features: Sequence[str]) -> np.ndarray:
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


def _with_implications(probabilities: np.ndarray, is_predicted: np.ndarray, features: Sequence[str]) -> np.ndarray:
    """Two predictions that contradict each other meet half way. Against a documented value, a prediction gives way."""
    pairs = [(features.index(narrow), features.index(wide)) for narrow, wide in IMPLICATIONS]
    half_way = sum(_bounds(probabilities, pairs)) / 2
    floor, ceiling = _bounds(np.where(is_predicted, np.nan, probabilities), pairs)
    return np.where(is_predicted, np.fmin(np.fmax(half_way, floor), ceiling), probabilities)


def _bounds(values: np.ndarray, pairs: list[tuple[int, int]]) -> tuple[np.ndarray, np.ndarray]:
    """For each feature, the highest value of those that entail it, and the lowest of those that it entails."""
    floor, ceiling = values.copy(), values.copy()
    for narrow, wide in pairs:
        floor[:, wide] = np.fmax(floor[:, wide], floor[:, narrow])
    for narrow, wide in reversed(pairs):
        ceiling[:, narrow] = np.fmin(ceiling[:, narrow], ceiling[:, wide])
    return floor, ceiling
