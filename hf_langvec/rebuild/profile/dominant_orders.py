"""The dominant orders of the training languages, and the regressions that predict them."""

import numpy as np

from hf_langvec.databases.uriel import load_uriel
from hf_langvec.databases.word_orders import CLAUSES, OBLIQUE_CLAUSES, ORDERS
from hf_langvec.estimators.stacking import fit_as_group
from hf_langvec.languages.table import load_languages

ORDER_PULL = 10.0  # of an order's weights towards those of all orders


def order_labels(codes: np.ndarray) -> np.ndarray:
    """(languages, ORDERS): 1 where more of URIEL's sources have the dependent first, 0.5 where as many have either."""
    uriel = load_uriel()
    values = uriel.exact_values(load_languages().rows(codes))
    before = values[:, [uriel.column(order.before) for order in ORDERS.values()]]
    after = values[:, [uriel.column(order.after) for order in ORDERS.values()]]
    return np.where(before + after > 0, (1 + np.sign(before - after)) / 2, np.nan)


def clause_labels(codes: np.ndarray) -> np.ndarray:
    """(languages, 2): the position in CLAUSES and in OBLIQUE_CLAUSES of the one dominant order, or NaN."""
    uriel = load_uriel()
    columns = np.nan_to_num(uriel.exact_values(load_languages().rows(codes))).T
    by_feature, unattested = dict(zip(uriel.features.tolist(), columns, strict=True)), np.zeros(len(codes))
    labels = []
    for clauses in (CLAUSES, OBLIQUE_CLAUSES):
        values = np.column_stack([by_feature.get(f"S_{clause}", unattested) for clause in clauses])
        is_alone = np.sum(values == values.max(axis=1, keepdims=True), axis=1) == 1
        labels.append(np.where(is_alone, values.argmax(axis=1), np.nan))
    return np.column_stack(labels)


def fit_orders(inputs: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The weights (ORDERS, inputs), from `order_inputs` and `order_labels`."""
    return fit_as_group(inputs, labels.T, np.zeros(inputs.shape[2]), ORDER_PULL)
