"""Hide documented cells or whole languages, fill them again, and compare with the 3 nearest neighbours."""

from collections.abc import Callable, Sequence

import numpy as np
from tqdm import tqdm

from hf_langvec.databases.feature_rules import made_consistent
from hf_langvec.databases.uriel import feature_shares, load_uriel
from hf_langvec.estimators.evaluation import Evaluation
from hf_langvec.estimators.folds import cell_folds
from hf_langvec.estimators.neighbours import distances_without_twins, neighbour_average
from hf_langvec.fill.model.predictor import fill_uriel
from hf_langvec.rebuild.filling.blocks import feature_blocks
from hf_langvec.rebuild.tables.obliques import OBLIQUE_FEATURES, agreeing_obliques

HIDDEN = ("cells", "languages")
TextModel = Callable[[Sequence[str], np.ndarray], np.ndarray]  # from codes and visible labels to probabilities


def measure_filling(
    codes: Sequence[str], text_model: TextModel, hide: str, scored_folds: Sequence[int], seed: int = 0
) -> Evaluation:
    """Each fold is hidden in turn from all three methods, and from the text model."""
    uriel = load_uriel()
    features, syntax = uriel.features.tolist(), uriel.columns("syntax")
    labels, blocks = uriel.labels(codes), feature_blocks(features)
    folds = cell_folds(codes, blocks, hide, seed)
    distances = distances_without_twins(codes, codes)
    results = {method: np.full(labels.shape, np.nan) for method in ("majority", "neighbours", "filled")}
    for fold in tqdm(scored_folds, desc=f"Hiding {hide}", disable=None, leave=False):
        hidden = (folds == fold) & ~np.isnan(labels)
        visible = np.where(hidden, np.nan, labels)
        shares = feature_shares(visible)
        nearest = neighbour_average(distances, visible)
        results["majority"][hidden] = np.broadcast_to(shares, labels.shape)[hidden]
        results["neighbours"][hidden] = np.where(np.isnan(nearest), shares, nearest)[hidden]
        wanted = hidden.copy()
        wanted[:, syntax] = np.isnan(visible[:, syntax])  # an order is made to agree with the other gaps too
        predicted = fill_uriel(codes, visible, text_model(codes, visible), blocks, wanted, seed)
        results["filled"][hidden] = _as_looked_up(np.where(wanted, predicted, visible), wanted, features)[hidden]
    scored = np.where(np.isin(folds, scored_folds), labels, np.nan)
    return Evaluation(np.array(codes), uriel.features, folds, scored, results)


def _as_looked_up(filled: np.ndarray, is_predicted: np.ndarray, features: list[str]) -> np.ndarray:
    """The two steps that a prediction takes before a user sees it. Only the predicted cells are of use afterwards."""
    filled[:, list(map(features.index, OBLIQUE_FEATURES))] = agreeing_obliques(filled, features)
    return made_consistent(filled, is_predicted, features)
