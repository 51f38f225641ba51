"""The features of WALS and Grambank that a text shows: where its evidence lies, and what its annotation settles."""

from collections.abc import Iterator, Mapping

import numpy as np

from hf_langvec.databases.word_orders import CLAUSES, ORDERS
from hf_langvec.profile.prediction import ANNOTATED
from hf_langvec.profile.predictor.orders import with_clauses
from hf_langvec.profile.result import Profile
from hf_langvec.profile.sketch.annotation import counted_markings, counted_orders
from hf_langvec.profile.sketch.marked_features import MARKER_KINDS, MarkerKind

Shares = dict[str, float]  # by value
# The order of two words, and the values for "dependent first", "dependent last" and "neither is dominant".
PAIRS = {
    "82A": ("subject", "123"),
    "83A": ("object", "123"),
    "85A": ("adposition", "214"),
    "86A": ("genitive", "123"),
    "87A": ("adjective", "123"),
    "88A": ("demonstrative", "126"),
    "89A": ("numeral", "123"),
    "90A": ("relative_clause", "217"),
    "91A": ("degree", "123"),
    "94A": ("subordinator", "125"),
    "GB024": ("numeral", "123"),
    "GB025": ("demonstrative", "123"),
    "GB065": ("genitive", "123"),
    "GB130": ("subject", "123"),
    "GB193": ("adjective", "123"),
}
# The orders of three parts, from the value 1 on. The next value says that none is dominant.
TRIPLES = {
    "81A": (("subject", "object"), ("SOV", "SVO", "VSO", "VOS", "OVS", "OSV")),
    "84A": (("oblique", "object"), ("VOX", "XVO", "XOV", "OXV", "OVX")),
}
VERB_PLACES = {"GB131": 0, "GB132": 1, "GB133": 2}
# The URIEL feature that proves a value. Its absence from one text proves nothing.
PROOFS = {
    "33A": {"1": "S_PLURAL_PREFIX", "2": "S_PLURAL_SUFFIX", "7": "S_PLURAL_WORD"},
    "37A": {"1": "S_DEFINITE_WORD", "3": "S_DEFINITE_AFFIX"},
    "51A": {"1": "S_CASE_SUFFIX", "2": "S_CASE_PREFIX", "6": "S_CASE_ENCLITIC", "7": "S_CASE_PROCLITIC"},
    "67A": {"1": "S_FUTURE_AFFIX"},
    "69A": {"1": "S_TAM_PREFIX", "2": "S_TAM_SUFFIX"},
    "98A": {"2": "S_NOMINATIVE_VS_ACCUSATIVE_MARK", "4": "S_ERGATIVE_VS_ABSOLUTIVE_MARK"},
    "112A": {"1": "S_NEGATIVE_AFFIX", "2": "S_NEGATIVE_WORD"},
    "116A": {"1": "S_POLARQ_WORD", "2": "S_POLARQ_AFFIX"},
    "GB020": {"1": "S_DEFINITE_WORD S_DEFINITE_AFFIX"},
    "GB021": {"1": "S_INDEFINITE_WORD S_INDEFINITE_AFFIX"},
    "GB044": {"1": "S_PLURAL_PREFIX S_PLURAL_SUFFIX"},
    "GB074": {"1": "S_ADPOSITION_BEFORE_NOUN"},
    "GB075": {"1": "S_ADPOSITION_AFTER_NOUN"},
    "GB084": {"1": "S_FUTURE_AFFIX"},
    "GB107": {"1": "S_NEGATIVE_AFFIX"},
    "GB318": {"1": "S_PLURAL_WORD"},
    "GB327": {"1": "S_RELATIVE_AFTER_NOUN"},
    "GB328": {"1": "S_RELATIVE_BEFORE_NOUN"},
    "GB409": {"1": "S_ERGATIVE_VS_ABSOLUTIVE_MARK"},
}
# Morphemes that bear on other features, without settling them.
_AFFIXES = ("prefix", "suffix")
_HINTS = {
    "34A": MarkerKind("plural"),
    **dict.fromkeys(("49A", "GB072"), MarkerKind("case", places=_AFFIXES)),
    "GB070": MarkerKind("case", ("object", "accusative", "transitive subject", "ergative")),
    "GB408": MARKER_KINDS["S_NOMINATIVE_VS_ACCUSATIVE_MARK"],
    **dict.fromkeys(("66A", "GB083"), MARKER_KINDS["S_PAST_VS_PRESENT_MARK"]),
    "38A": MarkerKind("article", ["indefinite"]),
    **dict.fromkeys(("GB022", "GB023"), MarkerKind("article")),
    **dict.fromkeys(("143A", "143E", "143F", "144A", "GB298", "GB299"), MarkerKind("negation")),
    **dict.fromkeys(("92A", "GB262", "GB263", "GB264", "GB286"), MarkerKind("question")),
}


def annotated_shares(profile: Profile) -> dict[str, Shares]:
    """The probabilities that glosses or trees, taken at their word, give to some of each feature's values."""
    if not profile.text.annotation:
        return {}
    pairs, features = counted_orders(profile.evidence)
    orders = [*_pair_shares(features), *_clause_shares(profile, pairs, features), *_proven_shares(features)]
    return dict([*orders, *_proven_shares(counted_markings(profile.evidence))])


def _dominance(features: Mapping[str, float], name: str) -> list[float] | None:
    """First, last or neither. As in WALS, an order is dominant if its opposite is less than half as common."""
    if ORDERS[name].before not in features:
        return None
    before, after = features[ORDERS[name].before], features[ORDERS[name].after]
    chances = [1 - after, 1 - before, max(before + after - 1, 0)]
    return [chance / sum(chances) for chance in chances]


def _pair_shares(features: Mapping[str, float]) -> Iterator[tuple[str, Shares]]:
    for feature, (name, values) in PAIRS.items():
        if chances := _dominance(features, name):
            yield feature, dict(zip(values, chances, strict=True))


def _clause_shares(
    profile: Profile, pairs: Mapping[str, float], features: Mapping[str, float]
) -> Iterator[tuple[str, Shares]]:
    joint = with_clauses({name: np.array(pairs.get(name, profile.orders[name].probability)) for name in ORDERS})
    counted = {name: float(joint[name]) for name, order in profile.orders.items() if order.source == ANNOTATED}
    for feature, (names, clauses) in TRIPLES.items():
        if clauses[0] in counted:
            mixed = max(chances[2] for name in names if (chances := _dominance(features, name)))
            shares = [*(counted[clause] * (1 - mixed) for clause in clauses), mixed]
            yield feature, {str(value): share for value, share in enumerate(shares, 1)}
    for feature, place in VERB_PLACES.items() if CLAUSES[0] in counted else ():
        chance = min(sum(counted[clause] for clause in CLAUSES if clause[place] == "V"), 1)
        yield feature, {"1": chance, "0": 1 - chance}


def _proven_shares(features: Mapping[str, float]) -> Iterator[tuple[str, Shares]]:
    for feature, proofs in PROOFS.items():
        chances = {value: max(features.get(name, 0) for name in names.split()) for value, names in proofs.items()}
        if len(proven := {value: chance for value, chance in chances.items() if chance > 0.5}) == 1:
            yield feature, proven


def evidence_key(profile: Profile, feature: str) -> str | None:
    """The key of the counts or the morphemes that bear on a feature, for or against, if the text has any."""
    proofs = " ".join(PROOFS.get(feature, {}).values()).split()
    names = [name for name, order in ORDERS.items() if order.before in proofs or order.after in proofs]
    if feature in PAIRS:
        names = [PAIRS[feature][0]]
    elif feature in TRIPLES or feature in VERB_PLACES:
        names = ["oblique" if feature == "84A" else "object"]
    if names and (finding := profile.evidence.order_of(ORDERS[names[0]].relations)):
        return finding.key
    kinds = [MARKER_KINDS[name] for name in proofs if name in MARKER_KINDS]
    kinds += [_HINTS[feature]] if feature in _HINTS else []
    return next((marking.key for marking in profile.markings for kind in kinds if kind.markers(marking)), None)
