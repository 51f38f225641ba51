"""Fit the model on measured texts. Languages that are held out play no part, not even as neighbours."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hf_langvec.databases.uriel import feature_shares, load_uriel
from hf_langvec.estimators.stacking import EXTRA_INPUTS, design, fit_stack
from hf_langvec.languages.table import load_languages
from hf_langvec.profile.predictor.experts import EXPERTS, NO_ROW, Probe, fit_experts
from hf_langvec.profile.predictor.kernels import BIBLE_KERNELS, SPELLING_KERNELS, Scaler, compare, signal_names
from hf_langvec.profile.predictor.model import FULL, RELIABLE_VERSES, TIERS, Model, Tier, quantise
from hf_langvec.profile.predictor.neighbour_opinions import (
    MODES,
    NEIGHBOUR_EXPERTS,
    as_known,
    neighbour_opinions,
    neighbour_weights,
)
from hf_langvec.profile.predictor.topics import is_word_order, stacking_groups
from hf_langvec.profile.signals.measure import Signals

_UNREACHABLE_EVIDENCE = 1e12  # of a tier that was not fitted, so that no text is sent to it


@dataclass(frozen=True)
class Sample:
    """Some texts, and the language of each."""

    codes: np.ndarray
    signals: Signals

    def where(self, mask: np.ndarray) -> "Sample":
        return Sample(self.codes[mask], self.signals.rows(mask))

    def without(self, codes: Collection[str]) -> "Sample":
        return self.where(~np.isin(self.codes, list(codes)))

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(np.concatenate([self.codes, other.codes]), Signals.stack([self.signals, other.signals]))


@dataclass(frozen=True)
class Corpus:
    training: Sample  # one text of each language, on the scale of the Gospels and Acts
    further: Sample  # their other texts, on the same scale
    samples: list[Sample]  # for each of TIERS, the texts that calibrate it
    yardsticks: list[Sample]  # for each of TIERS, the texts that set its scale
    tests: dict[str, Sample]  # of sentence pairs; the model reads none of the reserved languages' news

    @cached_property
    def codes(self) -> np.ndarray:
        return np.unique(
            np.concatenate([sample.codes for sample in (self.training, *self.samples, *self.tests.values())])
        )

    @cached_property
    def pool(self) -> np.ndarray:
        return np.array(load_uriel().documented_codes())

    @cached_property
    def _neighbour_weights(self) -> dict[str, np.ndarray]:
        table = load_languages()
        pool = [table[code] for code in self.pool]
        modes = [mode for mode in MODES if mode != "text"]
        return {mode: neighbour_weights([as_known(table[code], mode) for code in self.codes], pool) for mode in modes}

    def neighbours(self, hidden: Collection[str], shares: np.ndarray, mode: str) -> np.ndarray:
        """The neighbours' opinions about each of `codes`, without the `hidden` languages."""
        if mode == "text":
            return np.zeros((len(self.codes), len(shares), len(NEIGHBOUR_EXPERTS)), dtype=np.float32)
        labels = np.where(np.isin(self.pool, list(hidden))[:, None], np.nan, load_uriel().labels(self.pool))
        return neighbour_opinions(self._neighbour_weights[mode], labels, shares)


def barred_experts(tier: Tier, features: np.ndarray) -> np.ndarray:
    """(features, EXPERTS): the opinions that a tier does without."""
    barred = np.tile(np.isin(EXPERTS, BIBLE_KERNELS) & (not tier.is_bible), (len(features), 1))
    if tier.is_bible and tier.verses >= RELIABLE_VERSES:  # word order is seen, and not guessed from the look of words
        barred |= np.outer([is_word_order(feature) for feature in features], np.isin(EXPERTS, SPELLING_KERNELS))
    return barred


def fit_model(
    corpus: Corpus,
    hidden: Collection[str] = (),
    tiers: Collection[int] = range(len(TIERS)),
    modes: Collection[str] = MODES,
) -> tuple[Model, dict[str, np.ndarray]]:
    """The model, and `corpus.neighbours` by mode."""
    uriel = load_uriel()
    training, *samples = (sample.without(hidden) for sample in (corpus.training, *corpus.samples))
    codes, signals = training.codes, training.signals
    # Fit on the signals as they will be stored.
    stored = {name: quantise(block) for name, block in signals.blocks.items()}
    signals = replace(signals, blocks={name: block * np.float32(step) for name, (block, step) in stored.items()})
    scalers = [Scaler.fit(sample.without(hidden).signals) for sample in corpus.yardsticks]
    views, names, labels = scalers[FULL].views(signals), signal_names(signals), uriel.labels(codes)
    shares = feature_shares(labels).astype(np.float32)

    rows = {code: row for row, code in enumerate(codes)}
    probes = []
    for tier in tiers:
        probe_views = scalers[tier].views(samples[tier].signals)
        own_rows = np.array([rows.get(code, NO_ROW) for code in samples[tier].codes])
        probes.append(Probe(probe_views, compare(probe_views, views, names), own_rows))
    experts, opinions = fit_experts(uriel.features, labels, views, compare(views, views, names), probes)

    neighbours = {mode: corpus.neighbours(hidden, shares, mode) for mode in modes}
    n_inputs = len(EXPERTS + NEIGHBOUR_EXPERTS + EXTRA_INPUTS)
    weights = np.zeros((len(TIERS), len(MODES), len(shares), n_inputs), dtype=np.float32)
    groups = stacking_groups(uriel.features)
    for tier, tier_opinions in zip(tiers, opinions, strict=True):
        tier_opinions[:, barred_experts(TIERS[tier], uriel.features)] = 0  # an input that is always 0 gets no weight
        for mode in modes:
            around = neighbours[mode][np.searchsorted(corpus.codes, samples[tier].codes)]
            inputs = design(np.concatenate([tier_opinions, around], axis=2), shares)
            weights[tier, MODES.index(mode)] = fit_stack(inputs, uriel.labels(samples[tier].codes), groups)

    evidence = np.array([np.median(sample.signals.evidence) for sample in samples])
    evidence[~np.isin(np.arange(len(TIERS)), list(tiers))] = _UNREACHABLE_EVIDENCE
    return Model(codes, signals, experts, shares, scalers, evidence, weights), neighbours
