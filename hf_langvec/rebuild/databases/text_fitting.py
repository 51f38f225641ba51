"""Fit the model that reads WALS and Grambank off a text. The pool's hidden languages play no part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from hf_langvec.databases.columns import MISSING
from hf_langvec.databases.uriel import feature_shares
from hf_langvec.estimators.stacking import EXTRA_INPUTS, design, fit_stack
from hf_langvec.profile.databases.lookalikes import LOOKALIKE_VOTES, lookalike_votes
from hf_langvec.profile.databases.model import KINDS, NO_ENGLISH, DatabaseModel
from hf_langvec.profile.databases.pool import Pool
from hf_langvec.profile.predictor.experts import EXPERTS, NO_ROW, Probe, fit_experts
from hf_langvec.profile.predictor.model import TIERS, load_model
from hf_langvec.profile.predictor.neighbour_opinions import MODES, NEIGHBOUR_EXPERTS, as_known, neighbour_opinions
from hf_langvec.profile.predictor.refinement import spelling_experts
from hf_langvec.profile.predictor.topics import stacking_groups
from hf_langvec.rebuild.profile.fitting import Sample, barred_experts


@dataclass(frozen=True)
class Texts:
    """Texts of one kind, whose languages have a documented value. `rows` are those languages in the pool."""

    codes: np.ndarray
    rows: np.ndarray
    tier: int
    probe: Probe

    @classmethod
    def labelled(cls, pool: Pool, sample: Sample, tier: int) -> "Texts":
        sample = sample.where((pool.values_of(pool.rows(sample.codes.tolist())) != MISSING).any(axis=1))
        rows, known = pool.rows(sample.codes.tolist()), {row: at for at, row in enumerate(pool.text_rows.tolist())}
        views, kernels = load_model().compare(sample.signals, tier)
        own_texts = np.array([known.get(row, NO_ROW) for row in rows.tolist()])
        return cls(sample.codes, rows, tier, Probe({"named": views["named"]}, kernels, own_texts))


class Fitter:
    """Holds what every fold shares: the texts by kind, and by mode the weights of their languages' neighbours."""

    def __init__(self, pool: Pool, samples: Mapping[str, Texts], modes: Sequence[str] = MODES) -> None:
        self.samples, self.modes = samples, modes
        self.rows = np.unique(np.concatenate([texts.rows for texts in samples.values()]))
        self._voters = {
            mode: pool.neighbour_weights([as_known(pool.languages[row], mode) for row in self.rows], self.rows)
            for mode in modes
            if mode != "text"
        }

    def fit(self, pool: Pool) -> tuple[DatabaseModel, dict[tuple[str, str], np.ndarray]]:
        """The model without its accuracies, and by kind and mode its probabilities for the hidden languages' texts."""
        trained, features = load_model(), pool.stand_ins
        labels = pool.columns.labels(pool.values_of(pool.text_rows))
        probes = [texts.probe for texts in self.samples.values()]
        experts, by_kind = fit_experts(features, labels, trained.views, trained.kernels, probes)
        shares, groups = feature_shares(labels).astype(np.float32), stacking_groups(features)
        neighbours = {mode: neighbour_opinions(weights, pool.labels, shares) for mode, weights in self._voters.items()}
        neighbours["text"] = np.zeros((len(self.rows), len(shares), len(NEIGHBOUR_EXPERTS)), dtype=np.float32)

        n_inputs = len(EXPERTS + LOOKALIKE_VOTES + NEIGHBOUR_EXPERTS + EXTRA_INPUTS)
        weights = np.zeros((len(KINDS), len(MODES), len(shares), n_inputs), dtype=np.float32)
        model, predicted = DatabaseModel(experts, shares, weights, np.zeros(0), np.zeros(0)), {}
        for (kind, texts), of_experts in zip(self.samples.items(), by_kind, strict=True):
            opinions = np.concatenate([of_experts, lookalike_votes(texts.probe.kernels, pool, texts.rows)], axis=2)
            opinions[:, _barred(kind, texts.tier, features)] = 0  # an input that is always 0 gets no weight
            held = np.isin(texts.rows, pool.hidden_rows)
            for mode in self.modes:
                around = neighbours[mode][self.rows.searchsorted(texts.rows)]
                inputs = design(np.concatenate([opinions, around], axis=2)[~held], shares)
                weights[KINDS.index(kind), MODES.index(mode)] = fit_stack(
                    inputs, pool.labels[texts.rows[~held]], groups
                )
                predicted[kind, mode] = model.combine(opinions[held], around[held], kind, mode)
        return model, predicted


def _barred(kind: str, tier: int, features: np.ndarray) -> np.ndarray:
    """(columns, EXPERTS and LOOKALIKE_VOTES). The lookalikes are asked wherever an expert is."""
    experts = ~spelling_experts(features) if kind == NO_ENGLISH else barred_experts(TIERS[tier], features)
    return np.hstack([experts, np.repeat(experts.all(axis=1, keepdims=True), len(LOOKALIKE_VOTES), axis=1)])
