"""What a text's glosses and trees say outright, and how far that is to be trusted over the model's guess."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hf_langvec.databases.word_orders import ORDERS
from hf_langvec.profile.evidence.gathering import TextEvidence
from hf_langvec.profile.evidence.records import FUSED
from hf_langvec.profile.sketch.marked_features import MARKER_KINDS, PLACED, count_markers

MIN_ORDER_CASES, MIN_MARKERS, MIN_MARKERS_TO_DENY = 5, 3, 20
USUAL_SHARE = 1 / 3  # an order that is rarer is less than half as common as its opposite
MIN_MARKER_SHARE = 0.15  # of the markers of its meaning
_PRIOR_CASES = 2  # imagined on either side, since the cases of one text are not independent
_SUREST = 0.99
RELIABILITY_FILE = Path(__file__).with_name("reliability.json")  # benchmarks/measurements/annotated_claims.py writes it


class Reliability(NamedTuple):
    """Measured against WALS and Grambank. The percentages are of languages that `trust` never saw."""

    trust: float  # the weight of the count in a probability; the model's guess has the rest
    accuracy: float
    majority_accuracy: float


@cache
def reliability() -> Reliability:
    return Reliability(**json.loads(RELIABILITY_FILE.read_text(encoding="utf-8")))


def _chance_above(share: float, cases: int, limit: float) -> float:
    """That the language's own share is above `limit`."""
    from scipy.special import betainc

    chance = 1 - betainc(share * cases + _PRIOR_CASES, (1 - share) * cases + _PRIOR_CASES, limit)
    return min(max(float(chance), 1 - _SUREST), _SUREST)


def counted_orders(evidence: TextEvidence) -> tuple[dict[str, float], dict[str, float]]:
    """By name in ORDERS, the chance that the dependent usually comes first; and the probabilities of its features."""
    dominance, features = {}, {}
    for name, order in ORDERS.items():
        finding = evidence.order_of(order.relations)
        if finding and finding.source != "links" and finding.cases >= MIN_ORDER_CASES:
            dominance[name] = _chance_above(finding.share_before, finding.cases, 1 / 2)
            features[order.before] = _chance_above(finding.share_before, finding.cases, USUAL_SHARE)
            features[order.after] = _chance_above(1 - finding.share_before, finding.cases, USUAL_SHARE)
    return dominance, features


def counted_markings(evidence: TextEvidence) -> dict[str, float]:
    """The probabilities of the features that the annotated morphemes prove, or that many of them leave no room for."""
    markings = [marking for marking in evidence.markings if marking.source != "links"]
    features = {}
    for feature, kind in MARKER_KINDS.items():
        if not kind.category or kind.position:
            continue
        count, total = count_markers(kind, markings), count_markers(kind._replace(places=PLACED), markings)
        is_segmented = total >= max(MIN_MARKERS_TO_DENY, count_markers(kind._replace(places=[FUSED]), markings))
        if count >= max(MIN_MARKERS, MIN_MARKER_SHARE * total):
            features[feature] = min(1 - 0.5 / (count + _PRIOR_CASES), _SUREST)
        elif not count and is_segmented and kind.category != "case":  # trees write clitics as words
            features[feature] = max(1 / (total + _PRIOR_CASES), 1 - _SUREST)
    return features
