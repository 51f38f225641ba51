"""Cross-validate the whole model: scaling, experts and calibration are all refitted without each fold."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from hf_crosslingual.calibration import calibration_error
from hf_langvec.databases.uriel import GROUPS, load_uriel
from hf_langvec.estimators.evaluation import feature_accuracy
from hf_langvec.estimators.folds import make_folds, split_units
from hf_langvec.estimators.neighbours import distances_without_twins, neighbour_average
from hf_langvec.profile.predictor.model import TIERS, Model
from hf_langvec.profile.predictor.neighbour_opinions import MODES
from hf_langvec.rebuild.profile.fitting import Corpus, Sample, fit_model

FOLDS = 10


@dataclass(frozen=True)
class Validation:
    """Out-of-fold probabilities (texts, features) for one sample, by mode or baseline."""

    codes: np.ndarray
    probabilities: dict[str, np.ndarray]
    folds: np.ndarray

    def among(self, codes: Collection[str]) -> "Validation":
        rows = np.isin(self.codes, list(codes))
        probabilities = {method: values[rows] for method, values in self.probabilities.items()}
        return Validation(self.codes[rows], probabilities, self.folds[rows])

    def feature_accuracy(self, method: str) -> np.ndarray:
        labels = load_uriel().labels(self.codes)
        return feature_accuracy(self.probabilities[method], labels).astype(np.float32)

    def calibration_error(self, method: str, columns: slice = slice(None)) -> float:
        return calibration_error(self.probabilities[method][:, columns], load_uriel().labels(self.codes)[:, columns])

    def behind_neighbours(self, method: str) -> tuple[int, int]:
        """In how many texts the method has fewer right cells than the 3 neighbours, and by how many at most."""
        labels = load_uriel().labels(self.codes)
        own, theirs = (np.sum((self.probabilities[name] > 0.5) == labels, axis=1) for name in (method, "3 neighbours"))
        return int(np.sum(own < theirs)), int(np.max(theirs - own, initial=0))

    def scores(self) -> dict[str, dict[str, float]]:
        """By method: accuracy as the mean over each group's features, and calibration."""
        uriel, scores = load_uriel(), {}
        for method in self.probabilities:
            accuracy = self.feature_accuracy(method)
            row = {group: round(float(np.nanmean(accuracy[uriel.columns(group)])), 2) for group in GROUPS}
            row["object_before_verb"] = round(float(accuracy[uriel.column("S_OBJECT_BEFORE_VERB")]), 2)
            if method in MODES:
                row["ece"] = round(self.calibration_error(method), 4)
                row |= {f"ece_{name}": round(self.calibration_error(method, uriel.columns(name)), 4) for name in GROUPS}
            scores[method] = row
        return scores


def _predict(model: Model, sample: Sample, is_bible: bool, neighbours: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Probabilities by mode. As in `langvec profile`, each text goes to the tier of its usable size."""
    tiers = np.array([model.tier_of(evidence, is_bible) for evidence in sample.signals.evidence])
    predicted = {mode: np.zeros((len(tiers), len(model.shares))) for mode in neighbours}
    for tier in set(tiers.tolist()):
        rows = tiers == tier
        opinions = model.experts.predict(*model.compare(sample.signals.rows(rows), tier))
        for mode, around in neighbours.items():
            predicted[mode][rows] = model.combine(opinions, around[rows], tier, mode)
    return predicted


def folds_of(codes: np.ndarray, corpus: Corpus, core: list[str], split: str, seed: int) -> np.ndarray:
    """The `core` languages get the folds that `langvec evaluate` gives them. A language with no text gets -1."""
    fold_of = dict(zip(split_units(corpus.codes, split), make_folds(corpus.codes, split, FOLDS, seed), strict=True))
    fold_of |= dict(zip(split_units(core, split), make_folds(core, split, FOLDS, seed), strict=True))
    return np.array([fold_of.get(unit, -1) for unit in split_units(codes, split)])


def cross_validate(
    corpus: Corpus,
    tests: dict[str, tuple[Sample, bool]],
    core: list[str],
    split: str = "language",
    seed: int = 0,
    modes: Collection[str] = MODES,
    tiers: Collection[int] = range(len(TIERS)),
) -> dict[str, Validation]:
    """Score each of `tests` (a sample, and whether it is of Bibles)."""
    uriel = load_uriel()
    everyone = np.union1d(corpus.codes, corpus.pool)
    folds = folds_of(everyone, corpus, core, split, seed)
    distances = distances_without_twins(corpus.codes.tolist(), corpus.pool.tolist())

    methods = ("majority", "3 neighbours", *modes)
    results = {
        name: {method: np.zeros((len(sample.codes), len(uriel.features))) for method in methods}
        for name, (sample, _) in tests.items()
    }
    for fold in tqdm(range(FOLDS), desc=f"{split} folds"):
        hidden = everyone[folds == fold].tolist()
        model, neighbours = fit_model(corpus, hidden, tiers, modes)
        tested, visible = np.flatnonzero(np.isin(corpus.codes, hidden)), ~np.isin(corpus.pool, hidden)
        nearest = neighbour_average(distances[tested][:, visible], uriel.labels(corpus.pool[visible]))
        for name, (sample, is_bible) in tests.items():
            held = np.isin(sample.codes, hidden)
            rows = np.searchsorted(corpus.codes, sample.codes[held])
            predicted = _predict(model, sample.where(held), is_bible, {mode: neighbours[mode][rows] for mode in modes})
            predicted |= {"majority": model.shares, "3 neighbours": nearest[np.searchsorted(tested, rows)]}
            for method, values in predicted.items():
                results[name][method][held] = values
    return {
        name: Validation(sample.codes, results[name], folds_of(sample.codes, corpus, core, split, seed))
        for name, (sample, _) in tests.items()
    }
