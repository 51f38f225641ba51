"""The candidates for a broader or a narrower match, for the concepts that may have no exact one."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from hf_lexrel.search.alignment.choices import Choice, tempered
from hf_lexrel.search.alignment.comparison import Comparison
from hf_lexrel.search.alignment.hierarchies import Hierarchies, saturated

BY_MEANING, BY_HIERARCHY, BY_LEXICON = 16, 3, 3
SHARPNESS = 12  # the log-weight of a neighbour's vote, for each unit of cosine
MOST_CHILDREN = 10
SURELY_BROADER = 0.8


def _best(weights: Mapping[int, float], count: int) -> list[int]:
    return sorted(weights, key=weights.__getitem__, reverse=True)[:count]


def _votes(comparison: Comparison, x: int) -> Counter:
    """A concept's nearest neighbours are often its siblings, so each votes for its parents."""
    weights = np.exp(SHARPNESS * comparison.forward.similarities[x])
    votes: Counter = Counter()
    for y, weight in zip(comparison.forward.indices[x], weights / weights.sum(), strict=True):
        votes.update(dict.fromkeys(comparison.target.parents[y], weight))
    return votes


def broader_look(comparison: Comparison, hierarchies: Hierarchies, xs: Sequence[int]) -> Choice:
    """Which target concept is the nearest one above each of `xs`."""
    source, target = comparison.source, comparison.target
    above = {x: hierarchies.ancestors_matches(x) for x in xs}
    votes = {x: _votes(comparison, x) for x in xs}
    pairs = []
    for x in xs:
        ys = comparison.forward.indices[x, :BY_MEANING].tolist()
        ys += comparison.linked(x, "forward_entailment", BY_LEXICON)
        ys += [y for weights in (above[x], votes[x]) for y in _best(weights, BY_HIERARCHY)]
        ys += [y for parent in source.parents[x][:BY_HIERARCHY] for y in _best(hierarchies.children_under[parent], 2)]
        pairs += [(x, y) for y in dict.fromkeys(ys)]
    measures = comparison.measures(pairs) | comparison.word_measures(pairs)
    measures["target_density"] = comparison.target_density[[y for _, y in pairs]]
    measures["holds_the_neighbours"] = np.sqrt([votes[x].get(y, 0) for x, y in pairs])
    # The target may have a concept between x and the match of its parent.
    ancestors = [
        max(above[x].get(each, 0) for each in ([y, *target.parents[y]] if is_sure else [y]))
        for (x, y), is_sure in zip(pairs, (measures["broader"] > np.log(SURELY_BROADER)).tolist(), strict=True)
    ]
    measures, offset = tempered(measures, "broader", len(target))
    has_hierarchy = any(target.parents)
    measures |= {
        "context": comparison.context_agreement(pairs),
        "matches_an_ancestor": np.sqrt(ancestors),
        "holds_the_siblings": saturated([hierarchies.siblings_under(x, y) for x, y in pairs]),
        "has_no_children": np.array([has_hierarchy and not target.children[y] for _, y in pairs]),
    }
    return Choice(pairs, measures, offset)


def narrower_look(comparison: Comparison, hierarchies: Hierarchies, xs: Sequence[int]) -> Choice:
    """Which target concepts lie below each of `xs`."""
    below = {x: hierarchies.childrens_matches(x) for x in xs}
    pairs = []
    for x in xs:
        ys = comparison.forward.indices[x, :BY_MEANING].tolist() + _best(below[x], MOST_CHILDREN)
        pairs += [(x, y) for y in dict.fromkeys(ys + comparison.linked(x, "backward_entailment", BY_LEXICON))]
    has_hierarchy = any(comparison.source.parents)
    measures = comparison.measures(pairs)
    measures["adds_words"] &= measures["target_is_longer"] > 0  # `budget` is not narrower than `budget deficit`
    measures, offset = tempered(measures, "narrower", len(comparison.target))
    measures |= {
        "matches_a_child": np.sqrt([below[x].get(y, 0) for x, y in pairs]),
        "has_no_children": np.array([has_hierarchy and not comparison.source.children[x] for x, _ in pairs]),
    }
    return Choice(pairs, measures, offset, one_at_most=False)
