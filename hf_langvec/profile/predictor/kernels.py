"""How alike two texts are, in each respect: the kernels that the regressions rest on."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from hf_langvec.profile.predictor.topics import TOPICS
from hf_langvec.profile.signals.measure import Signals

NAMED_BLOCKS = ("order", "markers", "inflection", "letters")
SIMILARITY_BLOCKS = ("order", "markers", "ngrams", "vocabulary")
# These use the order of word pairs from the Bible, of which other text has too few.
BIBLE_KERNELS = ("pairs", "grammar", "everything")
SPELLING_KERNELS = ("letters", "ngrams", "vocabulary", "general", "kinship", "everything")  # in part or whole
KERNELS = ("order", "morphology", "letters", "ngrams", "vocabulary", "general", "kinship", *BIBLE_KERNELS)
MAX_Z_SCORE = 4
Views = dict[str, np.ndarray]


@dataclass(frozen=True)
class Scaler:
    """The mean and spread of each signal in texts of one size. Short texts give weaker and noisier signals."""

    means: dict[str, np.ndarray]
    spreads: dict[str, np.ndarray]

    @classmethod
    def fit(cls, signals: Signals) -> "Scaler":
        means = {name: block.mean(axis=0) for name, block in signals.blocks.items()}
        spreads = {name: block.std(axis=0) for name, block in signals.blocks.items()}
        # Each spread is averaged with its block's mean spread, or scaling would blow up a signal that hardly varies.
        return cls(means, {name: (spread + spread.mean()) / 2 + 1e-6 for name, spread in spreads.items()})

    def views(self, signals: Signals) -> Views:
        """Standardised signals, and under "named" all those with names, side by side."""
        views = {
            name: ((block - self.means[name]) / self.spreads[name]).clip(-MAX_Z_SCORE, MAX_Z_SCORE).astype(np.float32)
            for name, block in signals.blocks.items()
        }
        return views | {"named": np.hstack([views[name] for name in NAMED_BLOCKS])}


def signal_names(signals: Signals) -> tuple[str, ...]:
    return tuple(f"{block}:{name}" for block in NAMED_BLOCKS for name in signals.names[block])


@cache
def _columns(pattern: str, names: tuple[str, ...]) -> list[int]:
    matches = re.compile(pattern).match
    return [column for column, name in enumerate(names) if matches(name)]


def _cosine(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    first_norms, second_norms = (np.sqrt(np.einsum("ij,ij->i", side, side)) + 1e-6 for side in (first, second))
    return first @ second.T / first_norms[:, None] / second_norms


def _smooth(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """A linear kernel for trends, plus a Gaussian one for clusters such as the word-order types."""
    products = first @ second.T / first.shape[1]
    distances = (first**2).mean(axis=1)[:, None] + (second**2).mean(axis=1) - 2 * products
    return 0.25 * products + np.exp(-0.5 * distances)


def _similarity(cosines: dict[str, np.ndarray]) -> np.ndarray:
    return (np.mean([cosines[name] for name in ("order", "markers", "ngrams")], axis=0) + 3 * cosines["vocabulary"]) / 4


def similarities(first: Views, second: Views, spelling_share: float) -> np.ndarray:
    """How alike two texts' languages look. A short text has few of the basic words, and its spelling tells more."""
    cosines = {name: _cosine(first[name], second[name]) for name in SIMILARITY_BLOCKS}
    return (1 - spelling_share) * _similarity(cosines) + spelling_share * cosines["ngrams"]


def compare(first: Views, second: Views, names: tuple[str, ...]) -> dict[str | int, np.ndarray]:
    """Each kernel between two sets of texts, under its name, or for a topic under its place in TOPICS."""

    def over(pattern: str) -> np.ndarray:
        columns = _columns(pattern, names)
        return _smooth(first["named"][:, columns], second["named"][:, columns])

    cosines = {name: _cosine(first[name], second[name]) for name in first if name != "named"}
    kernels: dict[str | int, np.ndarray] = {
        "order": over(r"order:.*order$"),
        "morphology": (cosines["markers"] + cosines["inflection"] + cosines["order"]) / 3,
        "letters": cosines["letters"] * (1 + cosines["letters"]) / 2,
        "ngrams": cosines["ngrams"],
        "vocabulary": cosines["vocabulary"],
        "pairs": cosines["pairs"],
    }
    sounds = (kernels["letters"] + kernels["ngrams"] + kernels["vocabulary"]) / 3
    kernels["grammar"] = (kernels["order"] + 2 * kernels["morphology"] + kernels["pairs"] + cosines["strengths"]) / 5
    kernels["general"] = (kernels["order"] + kernels["morphology"] + 2 * sounds) / 4
    kernels["everything"] = (kernels["grammar"] + sounds + 2 * kernels["grammar"] * sounds) / 3
    kernels["similarity"] = _similarity(cosines)
    kernels["kinship"] = 1.5 * (kernels["similarity"] + kernels["general"]) ** 2  # the square singles out close kin
    return kernels | {number: over(topic.signals) for number, topic in enumerate(TOPICS)}
