"""LangRank (Lin et al., 2019), rebuilt: LightGBM's lambdarank with 100 trees of 16 leaves, and 5 rows a leaf."""

import lightgbm
import numpy as np

from hf_langvec.rebuild.transfer.held_out import RELEVANT

SETTINGS = {"objective": "lambdarank", "num_leaves": 16, "min_data_in_leaf": 5, "num_threads": 1, "verbose": -1}
TREES = 100


def train_langrank(inputs: np.ndarray, outcomes: np.ndarray) -> lightgbm.Booster:
    """`inputs` is (targets, sources, columns). An untried pair's outcome is NaN."""
    tried = ~np.isnan(outcomes)
    relevance = np.maximum(RELEVANT - (outcomes[:, None, :] > outcomes[:, :, None]).sum(axis=2), 0)
    return lightgbm.train(SETTINGS, lightgbm.Dataset(inputs[tried], relevance[tried], group=tried.sum(axis=1)), TREES)


def left_out_langrank(inputs: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """Each target's scores, from a model of the other targets."""
    others = ~np.eye(len(outcomes), dtype=bool)
    return np.array(
        [train_langrank(inputs[kept], outcomes[kept]).predict(inputs[row]) for row, kept in enumerate(others)]
    )
