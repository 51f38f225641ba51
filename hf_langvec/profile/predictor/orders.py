"""Which of two orders is the dominant one, and one distribution over the orders of the whole clause.

URIEL asks of each order whether it occurs at all, so two opposite ones can both be true. A sketch needs the usual one.
"""

import numpy as np

from hf_langvec.databases.word_orders import (
    CLAUSES,
    OBLIQUE_CLAUSES,
    OBLIQUE_ORDERS,
    ORDERS,
    PAIRS,
    comes_first,
    implied_orders,
)
from hf_langvec.estimators.logistic import logit
from hf_langvec.profile.signals.measure import Signals

_SIGNAL_SCALE = 3  # makes an order from -1 to 1 about as wide as log odds
Dominance = dict[str, np.ndarray]  # each (texts,): by ORDERS, that the dependent comes first; and by clause


def _lead_in_clauses(name: str, odds: dict[str, np.ndarray]) -> np.ndarray:
    """How much likelier the likeliest order of subject, object and verb is with this dependent first than last."""
    sides = [
        [odds[f"S_{clause}"] for clause in CLAUSES if feature in implied_orders(clause)]
        for feature in (ORDERS[name].before, ORDERS[name].after)
    ]
    return (np.max(sides[0], axis=0) - np.max(sides[1], axis=0)) / 2 if sides[0] else np.zeros_like(odds["S_SOV"])


def order_inputs(probabilities: np.ndarray, features: list[str], signals: Signals) -> np.ndarray:
    """(ORDERS, texts, inputs): each order's own features and counts, and those of the orders that others follow."""
    odds = dict(zip(features, logit(probabilities).T, strict=True))
    counted = dict(zip(signals.names["order"], -_SIGNAL_SCALE * signals.blocks["order"].T, strict=True))
    leads = [(odds[ORDERS[name].before] - odds[ORDERS[name].after]) / 4 for name in ("object", "adposition")]
    inputs = []
    for name, order in ORDERS.items():
        own = [odds[order.before], odds[order.after]]
        for kind in ("order", "near_order"):
            keys = (f"{relation}.{kind}" for relation in order.relations)
            own.append(np.mean([counted[key] for key in keys if key in counted], axis=0))
        # Subjects of intransitive verbs often follow where those of transitive ones do not.
        transitive = counted["transitive_subject.order"] * (name == "subject")
        inputs.append(
            np.column_stack([*own, _lead_in_clauses(name, odds), transitive, *leads, np.ones(len(transitive))])
        )
    return np.array(inputs, dtype=np.float32)


def _likelihood(clause: str, pairs: Dominance, names: tuple[str, ...]) -> np.ndarray:
    return np.prod([pairs[name] if comes_first(clause, PAIRS[name]) else 1 - pairs[name] for name in names], axis=0)


def with_clauses(pairs: Dominance) -> Dominance:
    """Add the orders of three parts, and make those of two agree with them: no pairs can then form a circle."""
    core = ("subject", "object", "subject_object")
    joint = {clause: _likelihood(clause, pairs, core) for clause in CLAUSES}
    total = sum(joint.values())
    joint = {clause: likelihood / total for clause, likelihood in joint.items()}
    # The oblique takes one of three places around the object and the verb, whichever way round those are.
    for is_object_first in (True, False):
        share = sum(joint[clause] for clause in CLAUSES if comes_first(clause, "OV") == is_object_first)
        places = [clause for clause in OBLIQUE_CLAUSES if comes_first(clause, "OV") == is_object_first]
        likelihoods = {clause: _likelihood(clause, pairs, OBLIQUE_ORDERS) for clause in places}
        joint |= {clause: share * likelihood / sum(likelihoods.values()) for clause, likelihood in likelihoods.items()}
    agreed = {
        name: np.sum(
            [joint[clause] for clause in (CLAUSES if name in core else OBLIQUE_CLAUSES) if comes_first(clause, pair)],
            axis=0,
        )
        for name, pair in PAIRS.items()
    }
    return pairs | joint | agreed
