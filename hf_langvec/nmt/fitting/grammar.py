"""Sum up what a translation does with English words, as the normal equations of two regressions.

The network sees a pair of English words and a language's embedding, and tells whether the pair swaps places. So the
embedding of a new language is the solution of a regression on its pairs. The same inputs also tell how close the two
stay, and a single word's embedding tells where its translation stands and at which end it changes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hf_langvec.nmt.fitting.english import EnglishNetwork
from hf_langvec.profile.english.grammar import Arcs
from hf_langvec.profile.english.tagger import Tag
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.signals.word_order import project

WINDOW = 4  # English tokens, as in `AlignmentLoss`
SURE_PAIR = 1 / 3  # the weight that `project` gives to a well-linked pair, which counts as one
COMMON_WORD_SHARE = 0.02  # of a text's tokens; a word so common is surely a function word
PAIR_TARGETS = {"order": 1.0, "adjacent_order": 1.0, "affix_side": 0.5, "adjacent": 0.5, "one_word": 0.5}  # weights
WORD_TARGET_WEIGHT = 0.4


class Regression(NamedTuple):
    """XᵀWX and XᵀWy. The last input is the constant 1."""

    gram: np.ndarray  # (inputs, inputs)
    moments: np.ndarray  # (inputs, targets)

    @property
    def weight(self) -> float:
        return float(self.gram[-1, -1])


def regressions(text: ParallelText, network: EnglishNetwork) -> tuple[Regression, Regression]:
    """That on pairs of English words, and that on single ones."""
    linked = np.flatnonzero(text.links.best.targets >= 0)
    forms = np.unique(text.english.tokens[linked])
    rows = np.searchsorted(forms, text.english.tokens)  # right for the linked tokens
    embeddings = network.embed(text.english, forms)

    earlier, later, weights, targets = _pairs(text, linked)
    keys, weights, means = _by_key(rows[earlier] * len(forms) + rows[later], weights, targets)
    of_pairs = _regression(network.pair_inputs(embeddings, *np.divmod(keys, max(len(forms), 1))), weights, means)
    tokens, weights, targets = _words(text, linked)
    keys, weights, means = _by_key(rows[tokens], weights, targets)
    return of_pairs, _regression(embeddings[keys], weights, means)


def _by_key(keys: np.ndarray, weights: np.ndarray, targets: Sequence[np.ndarray]) -> tuple[np.ndarray, ...]:
    """The distinct keys, their weights and their mean targets. Repeats count for less, so that content cancels out."""
    distinct, groups = np.unique(keys, return_inverse=True)
    totals = np.bincount(groups, weights)
    sums = np.stack([np.bincount(groups, weights * target) for target in targets], axis=1)
    return distinct, totals / np.sqrt(1 + totals), sums / np.maximum(totals, 1e-9)[:, None]


def _regression(inputs: np.ndarray, weights: np.ndarray, targets: np.ndarray) -> Regression:
    roots = np.sqrt(weights, dtype=np.float32)[:, None]
    design = np.hstack([inputs * roots, roots])
    return Regression(design.T @ design, design.T @ (targets * roots).astype(np.float32))


def _pairs(text: ParallelText, linked: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[np.ndarray]]:
    """Linked English words that stand near each other in one clause, their weights and their PAIR_TARGETS."""
    clauses = np.cumsum(text.english.has_tag(Tag.PUNCTUATION)) + text.english.verses
    earlier = np.concatenate([linked[:-step] for step in range(1, WINDOW)])
    later = np.concatenate([linked[step:] for step in range(1, WINDOW)])
    near = (later - earlier <= WINDOW) & (clauses[earlier] == clauses[later])
    pairs = project(Arcs(earlier[near], later[near]), text)
    weights = pairs.weights / SURE_PAIR / np.sqrt(pairs.heads - pairs.dependents)
    is_adjacent, is_one_word = np.abs(pairs.gaps) == 1, pairs.gaps == 0
    targets = [pairs.sides, pairs.sides * is_adjacent, pairs.sides * is_one_word, is_adjacent, is_one_word]
    return pairs.dependents, pairs.heads, weights, targets


def _words(text: ParallelText, linked: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """The linked English tokens, their weights, and what their translations are like."""
    foreign, lemmas = text.translation, text.english.lemmas
    tokens = linked[np.argsort(lemmas[linked], kind="stable")]
    links = text.links.pick(tokens, 0)
    places, words = links.targets, foreign.tokens[links.targets]
    opening = np.searchsorted(foreign.clauses, foreign.clauses[places])
    closing = np.searchsorted(foreign.clauses, foreign.clauses[places], side="right") - 1
    before, after = (foreign.tokens.take(places + step, mode="clip") for step in (-1, 1))
    commonness = np.sqrt(np.minimum(foreign.counts / len(foreign.tokens) / COMMON_WORD_SHARE, 1))
    starts = np.unique([word[:2] for word in foreign.spellings], return_inverse=True)[1][words]
    ends = np.unique([word[-2:] for word in foreign.spellings], return_inverse=True)[1][words]
    # Each token is compared with one of the same lemma, half of the text away.
    first = np.searchsorted(lemmas[tokens], lemmas[tokens])
    count = np.searchsorted(lemmas[tokens], lemmas[tokens], side="right") - first
    other = first + (np.arange(len(tokens)) - first + count // 2) % count
    targets = [
        links.begins > 0,  # letters before the stem
        links.ends < foreign.lengths[words],  # and after it
        places == opening,
        places == closing,
        (places - opening + 0.5) / (closing - opening + 1),
        np.log(foreign.lengths[words] + 1),
        starts != starts[other],
        ends != ends[other],
        (before != before[other]) | (places == opening),
        (after != after[other]) | (places == closing),
        np.bincount(places)[places] > 1,  # one word for several English ones
        commonness[before] * (places > opening),
        commonness[after] * (places < closing),
    ]
    return tokens, links.strengths * (count > 1), targets
