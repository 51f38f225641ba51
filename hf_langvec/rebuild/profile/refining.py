"""Fit the last stage on the model's out-of-fold predictions, and score the profiles as users get them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hf_crosslingual.calibration import calibration_error
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.databases.word_orders import CLAUSES, OBLIQUE_CLAUSES, ORDERS
from hf_langvec.profile.predictor.consistency import reconcile
from hf_langvec.profile.predictor.model import TIERS, Model
from hf_langvec.profile.predictor.neighbour_opinions import MODES
from hf_langvec.profile.predictor.orders import order_inputs
from hf_langvec.profile.predictor.refinement import SPELLING, dominant_orders
from hf_langvec.rebuild.profile.dominant_orders import clause_labels, fit_orders, order_labels
from hf_langvec.rebuild.profile.fitting import Sample
from hf_langvec.rebuild.profile.validation import Validation

MIN_TESTED_LANGUAGES = 10  # an accuracy that rests on fewer is not shown to users
NOISE_DEVIATIONS = 2.0
NO_FOLD = -1


@dataclass(frozen=True)
class Tested:
    """A sample of texts, the kind of each, and their out-of-fold predictions."""

    sample: Sample
    kinds: np.ndarray
    result: Validation

    @classmethod
    def routed(cls, sample: Sample, is_bible: bool, result: Validation, model: Model) -> "Tested":
        return cls(
            sample, np.array([model.tier_of(evidence, is_bible) for evidence in sample.signals.evidence]), result
        )


def paired_scores(right: np.ndarray, guessed: np.ndarray, known: np.ndarray) -> np.ndarray:
    """(columns, 3): the scores of a `Refinement`, from masks (languages, columns). The noise is McNemar's."""
    counts = np.where(known.sum(axis=0) >= MIN_TESTED_LANGUAGES, known.sum(axis=0), np.nan)
    noise = NOISE_DEVIATIONS * np.sqrt(np.sum((right != guessed) & known, axis=0))
    return (
        100 * np.column_stack([np.sum(right & known, axis=0), np.sum(guessed & known, axis=0), noise]) / counts[:, None]
    )


class Refiner:
    """The order weights of each kind of text, fitted without each fold in turn, and with all."""

    def __init__(self, by_kind: Sequence[Tested]) -> None:
        assert len(by_kind) == len(TIERS) + 1 == SPELLING + 1
        self.features = load_uriel().features.tolist()
        self.folds = np.unique(np.concatenate([tested.result.folds for tested in by_kind])).tolist()
        self.weights = {
            fold: np.array([self._fit(tested, fold) for tested in by_kind]) for fold in (*self.folds, NO_FOLD)
        }

    def _fit(self, tested: Tested, hidden_fold: int) -> list[np.ndarray]:
        labels = order_labels(tested.sample.codes)
        labels[tested.result.folds == hidden_fold] = np.nan
        predicted = (tested.result.probabilities[mode] for mode in MODES)
        return [fit_orders(order_inputs(values, self.features, tested.sample.signals), labels) for values in predicted]

    def refined(self, tested: Tested) -> tuple[Validation, dict[str, dict[str, np.ndarray]]]:
        """The out-of-fold predictions after the last stage, and by mode the dominant orders."""
        result, probabilities = tested.result, dict(tested.result.probabilities)
        dominance: dict[str, dict[str, np.ndarray]] = {}
        for number, mode in enumerate(MODES):
            probabilities[mode], dominance[mode] = np.empty_like(probabilities[mode]), {}
            for fold, kind in set(zip(result.folds.tolist(), tested.kinds.tolist(), strict=True)):
                rows = (result.folds == fold) & (tested.kinds == kind)
                signals, predicted = tested.sample.signals.rows(rows), result.probabilities[mode][rows]
                orders = dominant_orders(predicted, self.features, signals, self.weights[fold][kind, number])
                probabilities[mode][rows] = reconcile(predicted, self.features, orders)
                for name, chances in orders.items():
                    dominance[mode].setdefault(name, np.empty(len(rows)))[rows] = chances
        return Validation(result.codes, probabilities, result.folds), dominance

    def order_scores(self, codes: np.ndarray, dominance: dict[str, np.ndarray]) -> tuple[np.ndarray, float]:
        """The scores of SCORED_ORDERS where one order is dominant, and the calibration error over the pairs."""
        pairs = np.column_stack([dominance[name] for name in ORDERS])
        labels = order_labels(codes)
        error = calibration_error(pairs, labels)
        labels = np.hstack([np.where(labels == 0.5, np.nan, labels), clause_labels(codes)])
        clauses = [np.argmax([dominance[clause] for clause in group], axis=0) for group in (CLAUSES, OBLIQUE_CLAUSES)]
        commonest = [np.bincount(column[~np.isnan(column)].astype(int), minlength=1).argmax() for column in labels.T]
        return paired_scores(
            np.column_stack([pairs > 0.5, *clauses]) == labels, labels == commonest, ~np.isnan(labels)
        ), error


def feature_scores(result: Validation, mode: str) -> np.ndarray:
    labels = load_uriel().labels(result.codes)
    right, guessed = ((result.probabilities[method] > 0.5) == labels for method in (mode, "majority"))
    return paired_scores(right, guessed, ~np.isnan(labels))


def neighbours_dominance(result: Validation) -> dict[str, np.ndarray]:
    """The baseline for dominant orders: whichever more of the 3 neighbours have."""
    votes = dict(zip(load_uriel().features.tolist(), result.probabilities["3 neighbours"].T, strict=True))
    pairs = {name: (1 + votes[order.before] - votes[order.after]) / 2 for name, order in ORDERS.items()}
    nobody = np.zeros(len(result.codes))
    return pairs | {clause: votes.get(f"S_{clause}", nobody) for clause in CLAUSES + OBLIQUE_CLAUSES}
