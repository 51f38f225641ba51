"""The second stage: a logistic regression for each feature over the experts' left-out opinions.

Fitting it by likelihood on predictions for unseen languages is what calibrates the probabilities. A feature's weights
are drawn towards those of its group, since many features are documented for only a few dozen languages.
"""

import numpy as np

from hf_langvec.profile.predictor.topics import is_word_order

PULL = 30.0  # towards the weights of the group


def feature_shares(labels: np.ndarray) -> np.ndarray:
    """How common each feature is, kept off 0 and 1."""
    return ((np.nansum(labels, axis=0) + 0.5) / ((~np.isnan(labels)).sum(axis=0) + 1)).astype(np.float32)


def _soft_log_odds(probability: np.ndarray) -> np.ndarray:
    """Regressions overshoot 0 and 1, so the scale is cut off short of both."""
    probability = 0.05 + 0.9 * np.clip(probability, 0, 1)
    return np.log(probability / (1 - probability))


def design(opinions: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """(features, texts, experts + 2): how far each opinion moves the log odds, the share's log odds, and a constant."""
    shares = shares[:, None, None]
    moves = _soft_log_odds(opinions.transpose(1, 0, 2) + shares) - _soft_log_odds(shares)
    extra = np.concatenate([np.log(shares / (1 - shares)), np.ones_like(shares)], axis=2) / 4
    return np.concatenate([moves, np.repeat(extra, len(opinions), axis=1)], axis=2).astype(np.float32)


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


def probabilities(inputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(texts, features), never quite 0 or 1: the databases themselves disagree more often than that."""
    return np.clip(_sigmoid((inputs @ weights[:, :, None])[:, :, 0].T), 0.002, 0.998)


def _newton(inputs: np.ndarray, labels: np.ndarray, start: np.ndarray, pull: float, steps: int) -> np.ndarray:
    """A batch of regressions, (batch, rows, inputs) and (batch, rows), each drawn towards its row of `start`."""
    known, targets = ~np.isnan(labels), np.nan_to_num(labels)
    weights = start.copy()
    identity = np.eye(inputs.shape[2], dtype=np.float32)
    for _ in range(steps):
        predicted = _sigmoid((inputs @ weights[:, :, None])[:, :, 0])
        gradient = ((known * (predicted - targets))[:, None, :] @ inputs)[:, 0] + pull * (weights - start)
        # The floor under the curvature keeps a step from overshooting where the model is confidently wrong.
        curvature = known * np.maximum(predicted * (1 - predicted), 0.01)
        hessian = (inputs * curvature[:, :, None]).transpose(0, 2, 1) @ inputs + pull * identity
        weights -= np.linalg.solve(hessian, gradient[:, :, None])[:, :, 0]
    return weights


def _group(feature: str) -> str:
    """Word order is seen directly in the text, so its features need other weights than the rest of syntax."""
    return "order" if is_word_order(feature) else feature.partition("_")[0]


def fit_stack(inputs: np.ndarray, labels: np.ndarray, features: np.ndarray) -> np.ndarray:
    """The weights (features, inputs), from a `design` and labels (texts, features)."""
    weights = np.zeros((len(features), inputs.shape[2]), dtype=np.float32)
    prior = np.zeros((1, inputs.shape[2]), dtype=np.float32)
    prior[0, -2] = 4  # with no evidence, a feature's probability is its share
    groups = np.array([_group(feature) for feature in features.tolist()])
    for group in np.unique(groups):
        columns = np.flatnonzero(groups == group)
        rows = np.flatnonzero(~np.isnan(labels[:, columns]).all(axis=1))
        x, y = inputs[columns][:, rows], labels[rows][:, columns].T.astype(np.float32)
        pooled = _newton(x[~np.isnan(y)][None], y[~np.isnan(y)][None], prior, pull=3.0, steps=7)
        weights[columns] = _newton(x, y, np.repeat(pooled, len(columns), axis=0), PULL, steps=4)
    return weights
