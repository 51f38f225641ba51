"""The fitted model: from the signals of a text, and what is known of its language, to probabilities."""

from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hf_crosslingual.arrays import with_prefix
from hf_langvec.estimators.stacking import design, probabilities
from hf_langvec.profile.predictor.experts import Experts, Kernels
from hf_langvec.profile.predictor.kernels import Scaler, Views, compare, signal_names
from hf_langvec.profile.predictor.neighbour_opinions import MODES
from hf_langvec.profile.signals.measure import Signals
from hf_langvec.profile.storage import PROFILE_FORMAT, SHIPPED

FILE_NAME = "model.npz"


class Tier(NamedTuple):
    """A kind and size of text, with a calibration of its own. It shows about as much as `verses` verses do."""

    name: str
    is_bible: bool
    verses: int


TIERS = (
    Tier("10 verses", True, 10),
    Tier("30 verses", True, 30),
    Tier("100 verses", True, 100),
    Tier("250 verses", True, 250),
    Tier("700 verses", True, 700),
    Tier("Gospels and Acts", True, 4800),
    Tier("a few pairs", False, 100),
    Tier("some hundred pairs", False, 250),
    Tier("thousands of pairs", False, 700),
)
FULL = [tier.name for tier in TIERS].index("Gospels and Acts")
RELIABLE_VERSES = 250  # below it, accuracy falls quickly: see docs/results/profiles.md
_WIDE_BLOCK = 1000  # a block of this many signals or more is rounded to 6 bits, and a narrower one to 8


def quantise(block: np.ndarray) -> tuple[np.ndarray, float]:
    """Small integers, which are exact enough and compress well, and the step between them."""
    step = float(np.abs(block).max() + 1e-9) / (127 if block.shape[1] < _WIDE_BLOCK else 31)
    return np.round(block / step).astype(np.int8), step


@dataclass(frozen=True)
class Model:
    codes: np.ndarray  # the training languages
    signals: Signals  # theirs, from the Gospels and Acts, or from sentence pairs that are scaled like those
    experts: Experts
    shares: np.ndarray  # (features,) how common each is
    scalers: list[Scaler]  # one for each of TIERS
    evidence: np.ndarray  # (TIERS,) the median evidence of each tier's training texts
    weights: np.ndarray  # (TIERS, MODES, features, inputs)

    @cached_property
    def views(self) -> Views:
        return self.scalers[FULL].views(self.signals)

    @cached_property
    def kernels(self) -> Kernels:
        """Among the training texts."""
        return compare(self.views, self.views, signal_names(self.signals))

    def tier_of(self, evidence: int, is_bible: bool) -> int:
        """The tier whose texts are the nearest in usable size."""
        distances = np.abs(np.log((evidence + 1) / (self.evidence + 1)))
        return int(np.where([tier.is_bible == is_bible for tier in TIERS], distances, np.inf).argmin())

    def compare(self, signals: Signals, tier: int) -> tuple[Views, Kernels]:
        views = self.scalers[tier].views(signals)
        return views, compare(views, self.views, signal_names(signals))

    def combine(self, opinions: np.ndarray, neighbours: np.ndarray, tier: int, mode: str) -> np.ndarray:
        """(texts, features) probabilities from the opinions of the experts and of the neighbours."""
        inputs = design(np.concatenate([opinions, neighbours], axis=2), self.shares)
        return probabilities(inputs, self.weights[tier, MODES.index(mode)])

    def save(self, folder: Path) -> None:
        arrays = {name: getattr(self, name) for name in _PLAIN_FIELDS}
        arrays |= {f"experts_{field.name}": getattr(self.experts, field.name) for field in fields(Experts)}
        for name in ("experts_duals", "weights"):
            arrays[name] = arrays[name].astype(np.float16)
        arrays |= {f"names_{name}": np.array(names) for name, names in self.signals.names.items()}
        arrays["signal_evidence"] = self.signals.evidence
        for name, block in self.signals.blocks.items():
            arrays[f"block_{name}"], arrays[f"step_{name}"] = quantise(block)
            scalers = [(scaler.means[name], scaler.spreads[name]) for scaler in self.scalers]
            arrays[f"scalers_{name}"] = np.array(scalers, dtype=np.float32)
        PROFILE_FORMAT.write(folder / FILE_NAME, arrays)


_PLAIN_FIELDS = ("codes", "shares", "evidence", "weights")


@cache
def load_model(folder: Path = SHIPPED) -> Model:
    arrays = PROFILE_FORMAT.read(folder / FILE_NAME)
    blocks = {name: block * np.float32(arrays[f"step_{name}"]) for name, block in with_prefix(arrays, "block_").items()}
    names = {name: array.tolist() for name, array in with_prefix(arrays, "names_").items()}
    scalers = [Scaler({}, {}) for _ in TIERS]
    for name, stored in with_prefix(arrays, "scalers_").items():
        for scaler, (means, spreads) in zip(scalers, stored, strict=True):
            scaler.means[name], scaler.spreads[name] = means, spreads
    return Model(
        signals=Signals(blocks, names, arrays["signal_evidence"]),
        experts=Experts(**with_prefix(arrays, "experts_")),
        scalers=scalers,
        **{name: arrays[name] for name in _PLAIN_FIELDS},
    )
