"""The claims of both kinds, in the order of the sections."""

from collections.abc import Mapping
from dataclasses import replace

from hf_langvec.databases.descriptions import SECTIONS
from hf_langvec.databases.feature_rules import IMPLICATIONS
from hf_langvec.profile.evidence.gathering import TextEvidence
from hf_langvec.profile.prediction import Prediction
from hf_langvec.profile.sketch.claims import Claim
from hf_langvec.profile.sketch.feature_claims import feature_claims
from hf_langvec.profile.sketch.order_claims import order_claims

# The least confidence for a line with no evidence, and for a marker or a mixed order that only links suggest.
# They were chosen on the news and everyday sentences of languages that are not kept for tests.
UNBACKED_PERCENT, MARKER_PERCENT, MIXED_ORDER_PERCENT = 98, 35, 65


def _with_denials(claim: Claim, features: Mapping[str, Prediction]) -> Claim:
    names = dict.fromkeys([*claim.implies, *(wide for narrow, wide in IMPLICATIONS if narrow in claim.implies)])
    denied = (name for name in names if name in features and features[name].documented_verdict == "no")
    return replace(claim, denied=tuple(denied))


def _is_doubtful(claim: Claim, features: Mapping[str, Prediction], evidence: TextEvidence) -> bool:
    """A guess with no evidence must be very sure. A marker or mixed order from links alone must be plausible."""
    if not claim.evidence:
        return claim.prediction is not None and claim.prediction.percent < UNBACKED_PERCENT
    if claim.feature is not None:
        return False
    lowest = min((features[name].percent for name in claim.implies if name in features), default=100)
    orders = {finding.key for finding in evidence.orders.values() if finding.source == "links"}
    if orders.issuperset(claim.evidence):  # wrong links make a fixed order look mixed
        return lowest < MIXED_ORDER_PERCENT
    markers = {marking.key for marking in evidence.markings if marking.source == "links"}
    return markers.issuperset(claim.evidence) and lowest < MARKER_PERCENT


def make_claims(
    features: Mapping[str, Prediction], orders: Mapping[str, Prediction], evidence: TextEvidence
) -> list[Claim]:
    claims = [*order_claims(features, orders, evidence), *feature_claims(features, evidence)]
    claims = [claim for claim in claims if not _is_doubtful(claim, features, evidence)]
    return [_with_denials(claim, features) for title in SECTIONS for claim in claims if claim.section == title]
