"""Fit the space to the texts of many languages. It sees no typological feature, so scores on those stay honest."""

from collections.abc import Sequence

import numpy as np

from hf_crosslingual.errors import InputError
from hf_langvec.fitted_parts import GRAMMAR_DIMENSIONS
from hf_langvec.nmt.fitting.english import EnglishNetwork
from hf_langvec.nmt.fitting.grammar import PAIR_TARGETS, WORD_TARGET_WEIGHT, Regression
from hf_langvec.nmt.fitting.space import Prior, TextSums, VectorSpace, coefficients
from hf_langvec.nmt.fitting.spelling import Spelling
from hf_langvec.rebuild.vectors.sums import Source

DIRECTIONS = 64  # of each regression
MIN_EVIDENCE = 300  # a text with less shows little but noise, and so does the UDHR
NOISE_FLOOR = 0.01  # a direction is shrunk if it holds more than this share of the variance within languages
COMMON_GRAMS = 50_000
USUAL_RATE = 1 / 5000  # a sequence that is rarer in a text counts only in part as one that the text has


def fit_space(network: EnglishNetwork, texts: Sequence[tuple[Source, TextSums]]) -> VectorSpace:
    gospels = [sums for source, sums in texts if source.collection == "gospels"]
    ample = [(each, sums) for each, sums in texts if sums.pairs.weight > MIN_EVIDENCE and each.collection != "udhr"]
    languages = np.array([source.language for source, _ in ample])
    if not gospels or len(set(languages)) < 3:
        raise InputError("Found too little to fit a space to. Give the Gospels in many languages, at least 3 of them.")
    priors = _prior([sums.pairs for sums in gospels]), _prior([sums.words for sums in gospels])

    found = np.stack([coefficients(sums, *priors) for _, sums in ample])  # (texts, directions, targets)
    weights = np.full(found.shape[2], WORD_TARGET_WEIGHT)
    weights[: len(PAIR_TARGETS)] = list(PAIR_TARGETS.values())
    spread = np.sqrt(np.stack([coefficients(sums, *priors) for sums in gospels]).var(axis=0).sum(axis=0))
    scale = np.tile(weights / np.maximum(spread, 1e-6), found.shape[1])
    centre, axes = _discriminants(found.reshape(len(found), -1) * scale, languages)
    projection = scale[:, None] * axes
    grams = _gram_weights([sums.spelling for source, sums in texts if source.collection != "john"])
    projection = (projection / np.abs(projection).max()).astype(np.float16)
    return VectorSpace(network, *priors, (centre / scale).astype(np.float32), projection, *grams)


def _prior(regressions: Sequence[Regression]) -> Prior:
    """The directions are those in which the inputs vary most, each scaled to a mean square of 1."""
    gram, moments = (np.array(part, np.float64).mean(axis=0) for part in zip(*regressions, strict=True))
    mean = np.linalg.solve(gram + 1e-3 * gram.diagonal().mean() * np.eye(len(gram)), moments)
    variances, axes = np.linalg.eigh(gram / gram[-1, -1])
    basis = (axes / np.sqrt(np.maximum(variances, 1e-6 * variances[-1])))[:, -DIRECTIONS:]
    return Prior(mean.astype(np.float32), basis.astype(np.float32))


def _discriminants(rows: np.ndarray, languages: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean language, and the axes of a regularised linear discriminant analysis."""
    _, groups, counts = np.unique(languages, return_inverse=True, return_counts=True)
    means = np.eye(len(counts))[groups].T @ rows / counts[:, None]
    residuals = (rows - means[groups]) * np.sqrt(counts / np.maximum(counts - 1, 1))[groups, None]
    _, sizes, noisy = np.linalg.svd(residuals, full_matrices=False)
    shares = sizes**2 / max(np.sum(sizes**2), 1e-12)
    whitening = np.eye(rows.shape[1]) - noisy.T * (1 - 1 / np.sqrt(1 + shares / NOISE_FLOOR)) @ noisy
    centre = means.mean(axis=0)
    axes = np.linalg.svd((means - centre) @ whitening, full_matrices=False)[2][:GRAMMAR_DIMENSIONS].T
    return centre, np.pad(whitening @ axes, ((0, 0), (0, GRAMMAR_DIMENSIONS - axes.shape[1])))


def _gram_weights(spellings: Sequence[Spelling]) -> tuple[np.ndarray, np.ndarray]:
    """The inverse document frequencies of the commonest sequences, as shares of that of any other."""
    hashes, groups = np.unique(np.concatenate([each.hashes for each in spellings]), return_inverse=True)
    holders = np.bincount(groups, np.minimum(np.concatenate([each.rates for each in spellings]) / USUAL_RATE, 1))
    common = np.sort(np.argsort(-holders, kind="stable")[:COMMON_GRAMS])
    weights = np.log((len(spellings) + 2) / (holders[common] + 1))
    return hashes[common], (np.ceil(32 * weights / weights.max()) / 32).astype(np.float16)  # few values pack well
