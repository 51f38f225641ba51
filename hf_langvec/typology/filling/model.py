"""Predict missing cells from neighbours, from the language's other features, and from its text.

A logistic regression merges the neighbours' votes. Gradient-boosted trees, shared by all features, then weigh that
against the other two kinds of evidence. No input of a training cell depends on that cell's own label.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from hf_langvec.typology.filling.implications import condition, residual_correlations
from hf_langvec.typology.filling.surroundings import WORLD_VOTE, Surroundings
from hf_langvec.typology.logistic import fit_logistic, logit, sigmoid

_CORRELATION_FOLDS = 8
_VARIANCE_FLOOR = 0.02  # keeps a residual bounded where the neighbours are sure
_WITHOUT_FEATURES = 0.3  # most languages document no feature, so this share of training cells is shown no other
_WHOLE_BLOCK_HIDDEN = 0.75  # for this share of training languages only, since real gaps can lie inside a block


def fill(
    codes: Sequence[str],
    labels: np.ndarray,
    text: np.ndarray,
    blocks: np.ndarray,
    wanted: np.ndarray,
    seed: int = 0,
    twins_vote: bool = False,
) -> np.ndarray:
    """The probability of each `wanted` cell, and NaN elsewhere.

    `labels`, `wanted` and `text` are (languages, features). `text` is NaN for a language that has none, and must
    itself have been predicted without that language's labels. `twins_vote` is for filling real gaps, never for a test.
    """
    generator = np.random.default_rng(seed)
    known = ~np.isnan(labels)
    described = known.any(axis=1)
    votes, weights = Surroundings(codes, np.array(codes)[described].tolist(), twins_vote).votes(labels[described])
    merger = fit_logistic(votes[known], labels[known][:, None], c=1.0, tolerance=1e-7)
    neighbours = merger.logits(votes).squeeze(axis=-1)
    expected = sigmoid(neighbours)
    deviation = np.sqrt(expected * (1 - expected) + _VARIANCE_FLOOR)
    implied = _implications((labels - expected) / deviation, blocks, generator)
    text_skill = _skill(text, labels)

    def inputs(cells: np.ndarray, with_features: np.ndarray | bool) -> np.ndarray:
        shift, explained = implied[cells].T * with_features
        adjusted = expected[cells] + shift * deviation[cells]
        columns = np.nonzero(cells)[1]
        from_text = logit(text[cells])
        return np.column_stack(
            [
                *(neighbours[cells], votes[cells], weights[cells]),
                *(shift, explained, adjusted),
                *(from_text, text_skill[columns], from_text + logit(adjusted), from_text - votes[cells, WORLD_VOTE]),
                columns.astype(np.float32),  # the feature's number, which also tells syntax from sounds
            ]
        )

    with_features = generator.random(known.sum()) > _WITHOUT_FEATURES
    trees = HistGradientBoostingClassifier(
        max_iter=120,
        learning_rate=0.1,
        max_leaf_nodes=31,
        min_samples_leaf=100,
        early_stopping=False,
        random_state=seed,
    ).fit(inputs(known, with_features), labels[known])
    probabilities = np.full(labels.shape, np.nan, dtype=np.float32)
    probabilities[wanted] = trees.predict_proba(inputs(wanted, True))[:, 1]
    return probabilities


def _implications(residuals: np.ndarray, blocks: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """`condition` for each language, as (languages, features, 2), with correlations measured on other languages."""
    implied = np.zeros((*residuals.shape, 2), dtype=np.float32)
    described = np.flatnonzero(~np.isnan(residuals).all(axis=1))
    folds = generator.integers(_CORRELATION_FOLDS, size=len(described))
    for fold in range(_CORRELATION_FOLDS):
        correlations = residual_correlations(residuals[described[folds != fold]])
        for row in described[folds == fold]:
            hidden_together = blocks if generator.random() < _WHOLE_BLOCK_HIDDEN else np.arange(len(blocks))
            implied[row] = condition(correlations, residuals[row], hidden_together)
    return implied


def _skill(text: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each feature, the share of the labels' variance that the text explains."""
    both = ~np.isnan(text + labels)
    counts = both.sum(axis=0)
    share = np.where(both, labels, 0).sum(axis=0) / np.maximum(counts, 1)
    errors = np.where(both, np.square(text - labels), 0).sum(axis=0)
    return (1 - (errors + 1) / (counts * share * (1 - share) + 1)).astype(np.float32)
