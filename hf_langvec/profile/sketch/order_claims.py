"""The dominant word orders, each stated once, and never against what was counted in the text."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hf_langvec.databases.descriptions import ROLES, describe_feature, section
from hf_langvec.databases.word_orders import CLAUSES, OBLIQUE_CLAUSES, ORDERS, implied_orders
from hf_langvec.profile.evidence.gathering import TextEvidence
from hf_langvec.profile.evidence.records import OrderFinding
from hf_langvec.profile.prediction import Prediction
from hf_langvec.profile.sketch.claims import Claim, is_likely

MIN_CASES, MIN_OPPOSING_CASES = 20, 5  # to report a count by itself, and for one to stop a claim
DOMINANT_SHARE = 2 / 3  # twice as common as its opposite, as in WALS
CLEAR_SHARE = 0.8  # of links, some of which are wrong
_CLAUSE, _OBLIQUE = "Subject, object and verb", "Obliques"
_WHOLES = {_CLAUSE: CLAUSES, _OBLIQUE: OBLIQUE_CLAUSES}
ORDER_TOPICS = {
    "subject": _CLAUSE,
    "object": _CLAUSE,
    "oblique": _OBLIQUE,
    "adposition": "Adpositions",
    "genitive": "Possessors",
    "adjective": "Adjectives",
    "demonstrative": "Demonstratives",
    "numeral": "Numerals",
    "relative_clause": "Relative clauses",
    "degree": "Degree words",
    "article": "Place of the article",
    "negation": "Place of the negative word",
    "subordinator": "Subordinators",
}
_NEED_WORDS = ("article", "negation")  # categories of markers too: only a marker that is a word has an order
_ORDER_OF_FEATURE = {feature: name for name, order in ORDERS.items() for feature in (order.before, order.after)}


def _finding(feature: str, evidence: TextEvidence) -> OrderFinding | None:
    return evidence.order_of(ORDERS[_ORDER_OF_FEATURE[feature]].relations)


def _share(feature: str, finding: OrderFinding) -> float:
    return finding.share_before if "BEFORE" in feature else 1 - finding.share_before


def _is_opposed(feature: str, evidence: TextEvidence) -> bool:
    """Whether the counts favour the opposite order, or, being sure, show neither as dominant."""
    finding = _finding(feature, evidence)
    if finding is None or finding.cases < MIN_OPPOSING_CASES:
        return False
    return _share(feature, finding) < (0.5 if finding.source == "links" else DOMINANT_SHARE)


def _at_most(dominant: Prediction, feature: Prediction) -> Prediction:
    """An order is no likelier to be the usual one than to occur at all."""
    return replace(dominant, probability=round(min(dominant.probability, feature.probability), 4))


def _counted(feature: str, finding: OrderFinding) -> str:
    side = "before" if "BEFORE" in feature else "after"
    return f"{finding.dependent} {side} {finding.head} in {_share(feature, finding):.0%} of {finding.cases:,} cases"


def _claim(
    topic: str, statement: str, feature: str, prediction: Prediction | None, parts: list[str], evidence: TextEvidence
) -> Claim:
    """`parts` are the features of two words whose counts bear it out."""
    claim = Claim(
        section(feature), topic, statement, feature, prediction, implies=tuple(dict.fromkeys([feature, *parts]))
    )
    findings = {part: found for part in parts if (found := _finding(part, evidence)) and _share(part, found) > 0.5}
    if not findings:
        return claim
    summary = "; ".join(_counted(*item) for item in findings.items())
    return replace(claim, evidence=tuple(finding.key for finding in findings.values()), summary=summary)


def _clause_claim(
    topic: str, features: Mapping[str, Prediction], orders: Mapping[str, Prediction], evidence: TextEvidence
) -> Claim | None:
    clause = max(_WHOLES[topic], key=lambda clause: orders[clause].probability)
    parts, prediction = implied_orders(clause), orders[clause]
    prediction = _at_most(prediction, features.get(f"S_{clause}", prediction))  # URIEL has no VXO
    if not is_likely(prediction) or any(_is_opposed(part, evidence) for part in parts):
        return None
    statement = "The usual order is " + ", ".join(ROLES[letter] for letter in clause)
    if topic == _OBLIQUE:  # the order of object and verb is stated with the subject's
        places = ("before the {} and the {}", "between the {} and the {}", "after the {} and the {}")
        statement = "The oblique comes " + places[clause.index("X")].format(*map(ROLES.get, clause.replace("X", "")))
        parts = [part for part in parts if "OBLIQUE" in part]
    return _claim(
        topic, statement, f"S_{clause}" if f"S_{clause}" in features else parts[0], prediction, parts, evidence
    )


def _seen_claim(name: str, finding: OrderFinding, evidence: TextEvidence) -> Claim | None:
    """What the counts show, where the model is not sure."""
    order = ORDERS[name]
    feature = order.before if finding.share_before > 0.5 else order.after
    share = _share(feature, finding)
    if share >= (CLEAR_SHARE if finding.source == "links" else DOMINANT_SHARE):
        return _claim(ORDER_TOPICS[name], describe_feature(feature), feature, None, [feature], evidence)
    if share >= DOMINANT_SHARE:
        return None
    statement = f"The {finding.dependent} stands on either side of the {finding.head}"
    summary = _counted(feature, finding)
    if name == "adjective":
        summary += f"; {finding.words_after} of {finding.words} different adjectives mostly follow"
    claim = Claim(section(feature), ORDER_TOPICS[name], statement, evidence=(finding.key,), summary=summary)
    return replace(claim, implies=(order.before, order.after))


def _pair_claim(
    name: str, features: Mapping[str, Prediction], dominant: Prediction, evidence: TextEvidence
) -> Claim | None:
    order = ORDERS[name]
    if name in _NEED_WORDS and not evidence.has_word_marker(name):
        return None
    feature = order.before if dominant.probability > 0.5 else order.after
    prediction = _at_most(
        replace(dominant, probability=max(dominant.probability, 1 - dominant.probability)), features[feature]
    )
    if is_likely(prediction) and not _is_opposed(feature, evidence):
        return _claim(ORDER_TOPICS[name], describe_feature(feature), feature, prediction, [feature], evidence)
    finding = evidence.order_of(order.relations)
    # Links to a word that the language may lack often land on some other word.
    if finding and finding.cases >= MIN_CASES and not (order.is_optional and finding.source == "links"):
        return _seen_claim(name, finding, evidence)
    return None


def leaning(name: str, orders: Mapping[str, Prediction], evidence: TextEvidence) -> str | None:
    """The feature of the likelier side: by the counts if they could stop a claim, or else by the model if it knows."""
    order, finding = ORDERS[name], evidence.order_of(ORDERS[name].relations)
    if finding and finding.cases >= MIN_OPPOSING_CASES and finding.share_before != 0.5:
        return order.before if finding.share_before > 0.5 else order.after
    if orders[name].informative:
        return order.before if orders[name].probability > 0.5 else order.after
    return None


def order_claims(
    features: Mapping[str, Prediction], orders: Mapping[str, Prediction], evidence: TextEvidence
) -> Iterator[Claim]:
    """The order of three parts where it is sure, and otherwise those of two."""
    for topic in dict.fromkeys(ORDER_TOPICS.values()):
        if topic in _WHOLES and (whole := _clause_claim(topic, features, orders, evidence)):
            yield whole
        else:
            names = (name for name in ORDER_TOPICS if ORDER_TOPICS[name] == topic)
            yield from filter(None, (_pair_claim(name, features, orders[name], evidence) for name in names))
