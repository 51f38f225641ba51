"""The dominant orders of the training languages, and the regressions that predict them."""

import csv
from pathlib import Path

import numpy as np

from hf_crosslingual.text import read_lines
from hf_langvec.profile.predictor.orders import CLAUSES, OBLIQUE_CLAUSES, OBLIQUE_ORDERS, ORDERS, implied_orders
from hf_langvec.profile.predictor.stacking import GROUP_PULL, regress
from hf_langvec.typology.languages import load_languages
from hf_langvec.typology.uriel import load_uriel

ORDER_PULL = 10.0  # of an order's weights towards those of all orders
_WALS_OBLIQUES = {"84A-1": "VOX", "84A-2": "XVO", "84A-3": "XOV", "84A-4": "OXV", "84A-5": "OVX"}


def read_oblique_clauses(wals: Path) -> dict[str, str]:
    """By ISO code, WALS's dominant order of object, oblique and verb."""
    codes = {row["ID"]: row["ISO639P3code"] for row in csv.DictReader(read_lines(wals / "languages.csv.xz", "utf-8"))}
    values = csv.DictReader(read_lines(wals / "values.csv.xz", "utf-8"))
    return {
        codes[row["Language_ID"]]: _WALS_OBLIQUES[row["Code_ID"]] for row in values if row["Code_ID"] in _WALS_OBLIQUES
    }


def order_labels(codes: np.ndarray, obliques: dict[str, str]) -> np.ndarray:
    """(languages, ORDERS): 1 where more of URIEL's sources have the dependent first, 0.5 where as many have either."""
    uriel = load_uriel()
    values = uriel.exact_values(load_languages().rows(codes))
    labels = np.full((len(codes), len(ORDERS)), np.nan)
    for column, (name, order) in enumerate(ORDERS.items()):
        if name in OBLIQUE_ORDERS:
            labels[:, column] = [
                order.before in implied_orders(obliques[code]) if code in obliques else np.nan for code in codes
            ]
        else:
            before, after = (values[:, uriel.column(feature)] for feature in (order.before, order.after))
            labels[:, column] = np.where(before + after > 0, (1 + np.sign(before - after)) / 2, np.nan)
    return labels


def clause_labels(codes: np.ndarray, obliques: dict[str, str]) -> np.ndarray:
    """(languages, 2): the position in CLAUSES and in OBLIQUE_CLAUSES of the one dominant order, or NaN."""
    uriel = load_uriel()
    values = np.nan_to_num(uriel.exact_values(load_languages().rows(codes)))
    values = values[:, [uriel.column(f"S_{clause}") for clause in CLAUSES]]
    is_alone = np.sum(values == values.max(axis=1, keepdims=True), axis=1) == 1
    places = [OBLIQUE_CLAUSES.index(obliques[code]) if code in obliques else np.nan for code in codes]
    return np.column_stack([np.where(is_alone, values.argmax(axis=1), np.nan), places])


def fit_orders(inputs: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The weights (ORDERS, inputs), from `order_inputs` and `order_labels`."""
    known = ~np.isnan(labels.T)
    pooled = regress(inputs[known][None], labels.T[known][None], np.zeros((1, inputs.shape[2])), GROUP_PULL)
    priors = np.repeat(pooled, len(ORDERS), axis=0)
    # The obliques lack the inputs that the others rely on most, and so have little to learn from them.
    is_oblique = np.isin(list(ORDERS), OBLIQUE_ORDERS)
    weights = regress(inputs, labels.T, priors, ORDER_PULL)
    weights[is_oblique] = regress(inputs[is_oblique], labels.T[is_oblique], priors[is_oblique], GROUP_PULL)
    return weights
