"""From the sums of a text to its vector. A model's `vector-space.npz` holds all that this needs."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from hf_crosslingual.arrays import ArrayFormat, with_prefix
from hf_crosslingual.unit_vectors import unit_length
from hf_langvec.fitted_parts import WORD_DIMENSIONS, join_parts
from hf_langvec.nmt.fitting.english import EnglishNetwork
from hf_langvec.nmt.fitting.grammar import Regression, regressions
from hf_langvec.nmt.fitting.spelling import Spelling, count_spelling, hashed
from hf_langvec.profile.linking.linked_text import ParallelText

SPACE_FORMAT = ArrayFormat(1, "space of fitted vectors", "Copy or download the model again.")
RIDGE = 200  # in the units of evidence: so much of it is assumed for the average language
HALF_LENGTH_EVIDENCE = 200  # gives a grammar part of half its full length
HALF_WEIGHT_LETTERS = 5000  # among several texts of a language


class TextSums(NamedTuple):
    """All that a vector takes from a text."""

    pairs: Regression
    words: Regression
    spelling: Spelling

    @classmethod
    def of(cls, text: ParallelText, network: EnglishNetwork) -> "TextSums":
        return cls(*regressions(text, network), count_spelling(text.translation))


class Prior(NamedTuple):
    """The average language's solution of a regression, and the directions in which a language may depart from it."""

    mean: np.ndarray  # (inputs, targets)
    basis: np.ndarray  # (inputs, directions)

    def fit(self, regression: Regression) -> np.ndarray:
        """One ridge step from the average language: (directions, targets)."""
        gram = self.basis.T @ regression.gram @ self.basis + RIDGE * np.eye(self.basis.shape[1])
        return np.linalg.solve(gram, self.basis.T @ (regression.moments - regression.gram @ self.mean))


def coefficients(sums: TextSums, pair_prior: Prior, word_prior: Prior) -> np.ndarray:
    """(directions, all targets)"""
    return np.hstack([pair_prior.fit(sums.pairs), word_prior.fit(sums.words)])


class FittedVector(NamedTuple):
    """`evidence` counts the pairs of English words whose order was seen, less for a doubtful or a repeated one."""

    vector: np.ndarray
    evidence: int


@dataclass(frozen=True)
class VectorSpace:
    """`projection` keeps what differs between languages, and drops what differs between the texts of one."""

    network: EnglishNetwork
    pair_prior: Prior
    word_prior: Prior
    centre: np.ndarray  # (coefficients,)
    projection: np.ndarray  # (coefficients, GRAMMAR_DIMENSIONS)
    common_grams: np.ndarray  # hashes, ascending
    gram_weights: np.ndarray  # theirs. All others weigh 1.

    @cached_property
    def name(self) -> str:
        """Vectors can be compared only if they were made in spaces of one name."""
        return hashlib.sha256(self.projection.tobytes() + self.gram_weights.tobytes()).hexdigest()[:16]

    def vector(self, texts: Sequence[TextSums]) -> FittedVector:
        """Of one language, from all its texts."""
        evidence = sum(text.pairs.weight for text in texts)
        grammar = unit_length(np.sum([text.pairs.weight * self._grammar(text) for text in texts], axis=0))
        words = unit_length(np.sum([self.words(text.spelling) for text in texts], axis=0))
        return FittedVector(join_parts(grammar * evidence / (evidence + HALF_LENGTH_EVIDENCE), words), round(evidence))

    def _grammar(self, text: TextSums) -> np.ndarray:
        return (coefficients(text, self.pair_prior, self.word_prior).ravel() - self.centre) @ self.projection

    def words(self, spelling: Spelling) -> np.ndarray:
        places = np.minimum(np.searchsorted(self.common_grams, spelling.hashes), len(self.common_grams) - 1)
        weights = np.where(self.common_grams[places] == spelling.hashes, self.gram_weights[places], 1)
        share = spelling.letters / (spelling.letters + HALF_WEIGHT_LETTERS)
        return share * unit_length(hashed(spelling, weights, WORD_DIMENSIONS))

    def save(self, path: Path) -> None:
        arrays = {f"network_{field.name}": getattr(self.network, field.name) for field in fields(self.network)}
        for name, prior in (("pair", self.pair_prior), ("word", self.word_prior)):
            arrays |= {f"{name}_{part}": array for part, array in prior._asdict().items()}
        SPACE_FORMAT.write(path, arrays | {name: getattr(self, name) for name in _OWN_ARRAYS})

    @classmethod
    def load(cls, file: Path | BinaryIO) -> "VectorSpace":
        arrays = SPACE_FORMAT.read(file)
        try:
            priors = Prior(**with_prefix(arrays, "pair_")), Prior(**with_prefix(arrays, "word_"))
            return cls(
                EnglishNetwork(**with_prefix(arrays, "network_")), *priors, *map(arrays.__getitem__, _OWN_ARRAYS)
            )
        except (KeyError, TypeError) as error:
            raise SPACE_FORMAT.refusal(file, error) from error


_OWN_ARRAYS = ("centre", "projection", "common_grams", "gram_weights")
