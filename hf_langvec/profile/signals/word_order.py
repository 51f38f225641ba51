"""Word-order signals: where the translation puts the two ends of each English relation."""

from typing import NamedTuple

import numpy as np

from hf_langvec.profile.english.grammar import Arcs, Grammar, at
from hf_langvec.profile.english.tagger import Tag
from hf_langvec.profile.linking.alignment import CANDIDATES, disjoint
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.ragged import pair_keys

WINDOW = 8  # words; two ends further apart are seldom one phrase
NO_CANDIDATE_GAP, CROSS_CLAUSE_GAP = 1000, 3  # in words, when choosing the closest candidates
CROSS_CLAUSE_WEIGHT = 0.2  # of an arc with punctuation between its ends
REPEAT_DISCOUNT = 0.6  # each of n arcs between the same two lemmas counts n ** -0.6
PRIOR_WEIGHT = 0.5  # draws the rates of rare relations towards 0
PAIR_REACH = 3  # English words


class Projected(NamedTuple):
    """The arcs whose two ends both have a link."""

    dependents: np.ndarray  # English tokens
    heads: np.ndarray
    dependent_targets: np.ndarray  # foreign tokens
    head_targets: np.ndarray
    gaps: np.ndarray  # in words; negative where the dependent comes first, 0 inside one word
    sides: np.ndarray  # -1 or 1, also inside one word; 0 where both match the same letters
    weights: np.ndarray


def project(arcs: Arcs, text: ParallelText) -> Projected:
    """Carry English arcs over to the translation. Of the candidates for the two ends, the closest pair is taken."""
    links, clauses = text.links, text.translation.clauses
    linked = (links.best.targets[arcs.dependents] >= 0) & (links.best.targets[arcs.heads] >= 0)
    dependents, heads = arcs.dependents[linked], arcs.heads[linked]
    left, right = links.targets[dependents][:, :, None], links.targets[heads][:, None, :]
    costs = np.where((left < 0) | (right < 0), NO_CANDIDATE_GAP, np.abs(left - right))  # (arcs, candidates, candidates)
    costs = costs + CROSS_CLAUSE_GAP * (clauses[left] != clauses[right])
    dependent_ranks, head_ranks = np.divmod(costs.reshape(len(heads), CANDIDATES**2).argmin(axis=1), CANDIDATES)
    dependent, head = links.pick(dependents, dependent_ranks), links.pick(heads, head_ranks)

    gaps = dependent.targets - head.targets
    side_in_word = (dependent.begins > head.begins).astype(int) - (dependent.ends < head.ends)
    sides = np.where(gaps == 0, side_in_word * disjoint(dependent, head), np.sign(gaps))
    # Strong links, close ends and few rival candidates make an arc count for more.
    weights = np.sqrt(dependent.strengths * head.strengths)
    weights = weights * np.where(clauses[dependent.targets] == clauses[head.targets], 1, CROSS_CLAUSE_WEIGHT)
    weights *= (np.abs(gaps) <= WINDOW) / np.sqrt(np.maximum(np.abs(gaps), 1))
    weights /= np.sqrt((links.targets[dependents] >= 0).sum(axis=1) * (links.targets[heads] >= 0).sum(axis=1))
    is_copied = [text.is_copied[text.translation.tokens[end.targets]] for end in (dependent, head)]
    weights *= ~(is_copied[0] & is_copied[1])  # "White House" keeps its English order
    return Projected(dependents, heads, dependent.targets, head.targets, gaps, sides, weights)


def discount_repeats(arcs: Projected, lemmas: np.ndarray) -> np.ndarray:
    """Weights under which a fixed phrase ("Holy Spirit") cannot outvote all other pairs."""
    pairs = pair_keys(lemmas[arcs.dependents], lemmas[arcs.heads])
    _, pair, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    return arcs.weights / counts[pair] ** REPEAT_DISCOUNT


def order_signals(text: ParallelText) -> dict[str, float]:
    """For each relation: its order from -1 (dependent first) to 1, and how tightly and how often it is expressed."""
    best, translation = text.links.best, text.translation
    signals = {}
    for name, english_arcs in text.grammar.arcs.items():
        arcs = project(english_arcs, text)
        weights = discount_repeats(arcs, text.english.lemmas)
        total = weights.sum() + PRIOR_WEIGHT
        separate, near = weights * (arcs.gaps != 0), weights * (np.abs(arcs.gaps) == 1)
        strengths = best.strengths[english_arcs.dependents]
        words = translation.tokens[arcs.dependent_targets]
        matched = best.ends[arcs.dependents] - best.begins[arcs.dependents]
        values = {
            "order": separate @ arcs.sides / (separate.sum() + PRIOR_WEIGHT),
            "near_order": near @ arcs.sides / (near.sum() + PRIOR_WEIGHT),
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
    """All English words within PAIR_REACH places of each other, with no punctuation between them."""
    is_word = ~grammar.english.has_tag(Tag.PUNCTUATION)
    first = second = np.flatnonzero(is_word)
    pairs = []
    for _ in range(PAIR_REACH):
        second = grammar.following[second]
        first, second = first[at(is_word, second)], second[at(is_word, second)]
        pairs.append((first, second))
    return Arcs(*np.hstack(pairs))


def pair_orders(text: ParallelText, pairs: np.ndarray) -> np.ndarray:
    """The order, from -1 (as in English) to 1, of each of the given (pairs, 2) lemma numbers; -1 is no lemma."""
    lemmas, keys = text.english.lemmas, pair_keys(*pairs.T)
    first, second = neighbouring_pairs(text.grammar)
    order, found = np.argsort(keys), pair_keys(lemmas[first], lemmas[second])
    listed = keys[order].take(np.searchsorted(keys[order], found), mode="clip") == found  # faster than np.isin
    arcs = project(Arcs(first[listed], second[listed]), text)
    pair = order[np.searchsorted(keys[order], pair_keys(lemmas[arcs.dependents], lemmas[arcs.heads]))]
    weights = arcs.weights * (arcs.sides != 0)
    return np.bincount(pair, weights * arcs.sides, len(keys)) / (np.bincount(pair, weights, len(keys)) + PRIOR_WEIGHT)
