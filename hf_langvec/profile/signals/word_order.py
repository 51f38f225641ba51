"""Word-order signals: where the translation puts the two ends of each English relation."""

from typing import NamedTuple

import numpy as np

from hf_langvec.profile.english.grammar import Arcs, Grammar
from hf_langvec.profile.linking.alignment import Links
from hf_langvec.profile.linking.foreign_text import Translation

WINDOW = 8  # words; two ends further apart are seldom one phrase


class Projected(NamedTuple):
    """The arcs whose two ends both have a link."""

    dependents: np.ndarray  # English tokens
    heads: np.ndarray
    dependent_targets: np.ndarray  # foreign tokens
    head_targets: np.ndarray
    gaps: np.ndarray  # in words; negative where the dependent comes first, 0 inside one word
    sides: np.ndarray  # -1 or 1, also inside one word; 0 where both match the same letters
    weights: np.ndarray


def project(arcs: Arcs, links: Links, translation: Translation) -> Projected:
    linked = (links.targets[arcs[0], 0] >= 0) & (links.targets[arcs[1], 0] >= 0)
    dependents, heads = arcs[0][linked], arcs[1][linked]
    left, right = links.targets[dependents][:, :, None], links.targets[heads][:, None, :]
    costs = np.where((left < 0) | (right < 0), 1000, np.abs(left - right))  # (arcs, candidates, candidates)
    costs = costs + 3 * (translation.clauses[left] != translation.clauses[right])
    first, second = np.divmod(costs.reshape(len(heads), left.shape[1] ** 2).argmin(axis=1), left.shape[1])
    dependent_targets, head_targets = links.targets[dependents, first], links.targets[heads, second]
    gaps = dependent_targets - head_targets
    inside = (links.begins[dependents, first] > links.begins[heads, second]).astype(int)
    inside -= links.ends[dependents, first] < links.ends[heads, second]
    inside *= (links.begins[dependents, first] >= links.ends[heads, second] - 1) | (
        links.ends[dependents, first] <= links.begins[heads, second] + 1
    )
    weights = np.sqrt(links.strengths[dependents, first] * links.strengths[heads, second])
    weights = weights * np.where(translation.clauses[dependent_targets] == translation.clauses[head_targets], 1, 0.2)
    weights *= (np.abs(gaps) <= WINDOW) / np.sqrt(np.maximum(np.abs(gaps), 1))
    weights /= np.sqrt((links.targets[dependents] >= 0).sum(axis=1) * (links.targets[heads] >= 0).sum(axis=1))
    sides = np.where(gaps == 0, inside, np.sign(gaps))
    return Projected(dependents, heads, dependent_targets, head_targets, gaps, sides, weights)


def discount_repeats(arcs: Projected, lemmas: np.ndarray) -> np.ndarray:
    """Weights under which a fixed phrase ("Holy Spirit") cannot outvote all other pairs."""
    pairs = lemmas[arcs.dependents].astype(np.int64) << 32 | lemmas[arcs.heads]
    _, pair, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    return arcs.weights / counts[pair] ** 0.6


def order_signals(grammar: Grammar, links: Links, translation: Translation) -> dict[str, float]:
    """For each relation: its order from -1 (dependent first) to 1, and how tightly and how often it is expressed."""
    signals = {}
    for name, english_arcs in grammar.arcs.items():
        arcs = project(english_arcs, links, translation)
        weights = discount_repeats(arcs, grammar.english.lemmas)
        total = weights.sum() + 0.5  # draws the rates of rare relations towards 0
        separate, near = weights * (arcs.gaps != 0), weights * (np.abs(arcs.gaps) == 1)
        strengths = links.strengths[english_arcs[0], 0]
        words = translation.tokens[arcs.dependent_targets]
        matched = links.ends[arcs.dependents, 0] - links.begins[arcs.dependents, 0]
        values = {
            "order": separate @ arcs.sides / (separate.sum() + 0.5),
            "near_order": near @ arcs.sides / (near.sum() + 0.5),
            "just_before": weights @ (arcs.gaps == -1) / total,
            "just_after": weights @ (arcs.gaps == 1) / total,
            "prefix": np.sqrt(weights @ ((arcs.gaps == 0) & (arcs.sides < 0)) / total),
            "suffix": np.sqrt(weights @ ((arcs.gaps == 0) & (arcs.sides > 0)) / total),
            "free": weights @ (matched >= translation.lengths[words]) / total,
            "strength": strengths.sum() / (len(strengths) + 1),
        }
        signals.update({f"{name}.{key}": float(value) for key, value in values.items()})
    return signals


def neighbouring_pairs(grammar: Grammar) -> Arcs:
    """All English words within three places of each other, with no punctuation between them."""
    is_word = ~grammar.english.has_tag(",")
    first = second = np.flatnonzero(is_word)
    pairs = []
    for _ in range(3):
        second = grammar.following[second]
        first, second = first[grammar.at(is_word, second)], second[grammar.at(is_word, second)]
        pairs.append((first, second))
    return np.concatenate([pair[0] for pair in pairs]), np.concatenate([pair[1] for pair in pairs])


def pair_orders(grammar: Grammar, links: Links, translation: Translation, pairs: np.ndarray) -> np.ndarray:
    """The order, from -1 (as in English) to 1, of each of the given (pairs, 2) lemma numbers; -1 is no lemma."""
    lemmas = grammar.english.lemmas.astype(np.int64)
    keys = pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]
    order = np.argsort(keys)
    first, second = neighbouring_pairs(grammar)
    linked = (links.targets[first, 0] >= 0) & (links.targets[second, 0] >= 0)
    first, second = first[linked], second[linked]
    found = lemmas[first] << 32 | lemmas[second]
    listed = keys[order].take(np.searchsorted(keys[order], found), mode="clip") == found
    arcs = project((first[listed], second[listed]), links, translation)
    pair = order[np.searchsorted(keys[order], lemmas[arcs.dependents] << 32 | lemmas[arcs.heads])]
    weights = arcs.weights * (arcs.sides != 0)
    return np.bincount(pair, weights * arcs.sides, len(keys)) / (np.bincount(pair, weights, len(keys)) + 0.5)
