"""The development and test languages, and the paired bootstrap test."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from hf_langvec.databases.uriel import GROUPS, PREFIXES
from hf_langvec.estimators.evaluation import METHODS, Evaluation, cross_validate
from hf_langvec.texts.reserved import is_development

LANGUAGE_SETS = ("test", "development", "all")
RESAMPLES = 2000


def evaluate_on(
    codes: Iterable[str],
    vectors: np.ndarray,
    languages: str,
    split: str = "language",
    groups: Sequence[str] = GROUPS,
    methods: Sequence[str] = METHODS,
) -> Evaluation:
    """Cross-validate, and score one of `LANGUAGE_SETS`.

    The classifiers for `development` never see a test language. Those for `test` may train on development languages.
    """
    codes = list(codes)
    kept = list(filter(is_development, codes)) if languages == "development" else None
    result = cross_validate(codes, vectors, split, languages=kept, groups=groups, methods=methods)
    if languages != "test":
        return result
    unscored = np.array([is_development(code) for code in result.codes])
    return dataclasses.replace(result, labels=np.where(unscored[:, None], np.nan, result.labels))


@dataclass(frozen=True)
class Gain:
    """Points of accuracy, with a 95% interval. `p` is the share of resamples that show no gain."""

    gain: float
    low: float
    high: float
    p: float


def paired_bootstrap(result: Evaluation, method: str, baseline: str, group: str, seed: int = 0) -> Gain:
    """Resample languages, not cells: the features of one language are far from independent."""
    columns = np.char.startswith(result.features, PREFIXES[group])
    differences = (result.correct(method) - result.correct(baseline))[:, columns]
    differences = differences[~np.isnan(differences).all(axis=1)]
    count = len(differences)
    resamples = np.random.default_rng(seed).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    weights = np.vstack([np.ones(count), resamples])  # the first row is the sample itself
    cells = weights @ ~np.isnan(differences)  # (resamples, features)
    gains = 100 * np.nanmean(weights @ np.nan_to_num(differences) / np.where(cells > 0, cells, np.nan), axis=1)
    low, high = np.percentile(gains[1:], [2.5, 97.5])
    return Gain(float(gains[0]), float(low), float(high), float(((gains[1:] <= 0).sum() + 1) / (RESAMPLES + 1)))
