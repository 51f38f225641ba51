"""The first stage of the model: many simple regressions for each feature, each on one view of the text.

Each can say what it would predict had it never seen a given language, in closed form. The second stage (`stacking`)
learns from those predictions how far to trust each, so it needs no inner folds.
"""

from dataclasses import dataclass

import numpy as np

from hf_langvec.profile.predictor.kernels import KERNELS, Views
from hf_langvec.profile.predictor.topics import topic_number

EXPERTS = (*KERNELS, "topic", "best_signals")
RIDGE = 0.6
SHORTLIST = 12
Kernels = dict[str | int, np.ndarray]


@dataclass(frozen=True)
class Probe:
    """Texts to predict while training. `rows` gives each one's own training language, to leave out, or -1."""

    views: Views
    kernels: Kernels  # (texts, training languages)
    rows: np.ndarray


@dataclass(frozen=True)
class Experts:
    features: np.ndarray
    duals: np.ndarray  # (kernels + 1, languages, features); the last is for each feature's topic
    shortlists: np.ndarray  # (features, SHORTLIST) the named signals that correlate best with the feature
    slopes: np.ndarray  # (features, SHORTLIST)
    centres: np.ndarray  # (features, SHORTLIST)

    def predict(self, views: Views, kernels: Kernels) -> np.ndarray:
        """(texts, features, EXPERTS): how far each expert moves each feature from its share among languages."""
        opinions = np.zeros((len(views["named"]), len(self.features), len(EXPERTS)), dtype=np.float32)
        for expert, name in enumerate(KERNELS):
            opinions[:, :, expert] = kernels[name] @ self.duals[expert]
        topics = np.array([topic_number(feature) for feature in self.features])
        for topic in set(topics.tolist()):
            opinions[:, topics == topic, -2] = kernels[topic] @ self.duals[-1][:, topics == topic]
        opinions[:, :, -1] = ((views["named"][:, self.shortlists] - self.centres) * self.slopes).sum(axis=2)
        return opinions


def _slopes(products: np.ndarray, signal_squares: np.ndarray, label_squares: np.ndarray, count: int) -> np.ndarray:
    """Single-signal regressions, averaged with weights that grow with the evidence for each."""
    fit = np.minimum(products**2 / (signal_squares * label_squares + 1e-6), 0.99)
    evidence = -0.15 * count * np.log1p(-fit)
    weights = np.exp(evidence - evidence.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True) * fit / (fit + 15 / count) * products / (signal_squares + 1e-6)


def _by_coverage(labels: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """(languages, features) for each set of features that the same languages document: they share an inverse."""
    patterns, groups = np.unique(~np.isnan(labels.T), axis=0, return_inverse=True)
    return [(np.flatnonzero(known), np.flatnonzero(groups == group)) for group, known in enumerate(patterns)]


def fit_experts(
    features: np.ndarray, labels: np.ndarray, views: Views, kernels: Kernels, probes: list[Probe]
) -> tuple[Experts, list[np.ndarray]]:
    """Fit on `labels` (languages, features; NaN unknown). Also give the probes' left-out opinions."""
    known = ~np.isnan(labels)
    centred = np.nan_to_num(labels - np.nansum(labels, axis=0) / np.maximum(known.sum(axis=0), 1)).astype(np.float32)
    topics = np.array([topic_number(feature) for feature in features])
    duals = np.zeros((len(KERNELS) + 1, *labels.shape), dtype=np.float32)
    shortlists = np.zeros((len(features), SHORTLIST), dtype=np.int32)
    slopes, centres = np.zeros((2, *shortlists.shape), dtype=np.float32)
    corrections = [np.zeros((len(probe.rows), len(features), len(EXPERTS)), dtype=np.float32) for probe in probes]

    for rows, columns in _by_coverage(labels):
        if len(rows) < 3:
            continue
        places = np.full(len(labels) + 1, -1)
        places[rows] = np.arange(len(rows))
        members = [(np.flatnonzero(places[probe.rows] >= 0), places[probe.rows]) for probe in probes]
        members = [(texts, own[texts]) for texts, own in members]

        jobs: list[tuple[int, str | int, np.ndarray]] = [(expert, name, columns) for expert, name in enumerate(KERNELS)]
        jobs += [(len(KERNELS), topic, columns[topics[columns] == topic]) for topic in set(topics[columns].tolist())]
        for expert, key, targets in jobs:
            inverse = _invert(kernels[key][rows][:, rows] + RIDGE * np.eye(len(rows), dtype=np.float32))
            dual = inverse @ centred[rows][:, targets]
            duals[expert, rows[:, None], targets] = dual
            for probe, (texts, own), correction in zip(probes, members, corrections, strict=True):
                reach = np.einsum("ij,ij->i", probe.kernels[key][texts][:, rows], inverse[own]) / inverse[own, own]
                correction[texts[:, None], targets, expert] = -reach[:, None] * dual[own]

        means = views["named"][rows].mean(axis=0)
        signals = views["named"][rows] - means
        squares = (signals**2).sum(axis=0) + 1
        for column, products in zip(columns, centred[rows][:, columns].T @ signals, strict=True):
            best = shortlists[column] = np.argsort(-(products**2) / squares)[:SHORTLIST]
            x, y = signals[:, best], centred[rows, column, None]
            centres[column], slopes[column] = means[best], _slopes(products[best], squares[best], y.T @ y, len(rows))
            without = _slopes(products[best] - x * y, squares[best] - x**2, y.T @ y - y**2, len(rows))
            for probe, (texts, own), correction in zip(probes, members, corrections, strict=True):
                values = probe.views["named"][texts[:, None], best] - means[best]
                correction[texts, column, -1] = (values * (without[own] - slopes[column])).sum(axis=1)

    experts = Experts(features, duals, shortlists, slopes, centres)
    opinions = [experts.predict(probe.views, probe.kernels) for probe in probes]
    return experts, [opinion + correction for opinion, correction in zip(opinions, corrections, strict=True)]


def _invert(matrix: np.ndarray) -> np.ndarray:
    """For a positive definite matrix, through its Cholesky factor."""
    from scipy.linalg import lapack

    factor = lapack.strtri(lapack.spotrf(matrix)[0])[0]
    return factor @ factor.T
