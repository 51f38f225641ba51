"""The claims about marking and sounds, with the morphemes and letters behind them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from hf_langvec.databases.descriptions import describe_feature, section
from hf_langvec.databases.feature_rules import IMPLICATIONS
from hf_langvec.profile.evidence.gathering import TextEvidence
from hf_langvec.profile.evidence.records import CATEGORIES, Marker, Marking, as_rate, with_base
from hf_langvec.profile.prediction import Prediction
from hf_langvec.profile.sketch.annotation import MIN_MARKERS
from hf_langvec.profile.sketch.claims import Claim, is_likely
from hf_langvec.profile.sketch.marked_features import MARKER_KINDS, PLACED, count_markers
from hf_langvec.profile.sketch.order_claims import MIN_CASES

MARKING_SECTION = section("S_PLURAL_SUFFIX")
MAX_LISTED_FORMS, MAX_LISTED_MEANINGS = 3, 4
# Word order has its own claims, and single sounds are too many for a sketch.
_NOT_CLAIMED = re.compile(r"INV_|S_[SVOX]{3}$|S_.*_(BEFORE|AFTER|AROUND)_|S_NEGATIVE_WORD_")
_ALTERNATIVES = (
    ("S_TEND_PREFIX", "S_TEND_SUFFIX"),
    ("S_TEND_HEADMARK", "S_TEND_DEPMARK"),
    ("S_POLARQ_MARK_INITIAL", "S_POLARQ_MARK_SECOND", "S_POLARQ_MARK_FINAL"),
)
_SEEN = {
    "plural": "The plural is marked",
    "case": "These roles are marked: {}",
    "tense": "These tenses and aspects are marked: {}",
    "negation": "Negation is marked",
    "article": "Nouns are marked as {}",
    "question": "Yes-no questions are marked",
}
_OFTEN_MISLINKED = ("object", "indefinite")  # about half are wrong: see docs/results/profiles.md
MarkersByMeaning = list[tuple[Marking, list[Marker]]]


def _forms(markers: list[Marker]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for marker in markers:
        counts[with_base(marker.form)] += marker.count
    return dict(counts.most_common(MAX_LISTED_FORMS))


def _summary(found: MarkersByMeaning) -> str:
    if len(found) == 1:
        [(marking, markers)] = found
        rates = ", ".join(f"{form} in {as_rate(count, marking.cases)}" for form, count in _forms(markers).items())
        return f"{marking.meaning}: {rates} of {marking.cases:,} cases"
    parts = [f"{marking.meaning}: {', '.join(_forms(markers))}" for marking, markers in found]
    return "; ".join(parts[:MAX_LISTED_MEANINGS]) + "; …" * (len(parts) > MAX_LISTED_MEANINGS)


def _is_gainsaid(feature: str, evidence: TextEvidence) -> bool:
    """Whether the text marks this meaning only, or for a tendency mostly, in some other way."""
    if (kind := MARKER_KINDS.get(feature)) is None:
        return False
    count = count_markers(kind, evidence.markings)
    if not kind.category:
        return 2 * count < count_markers(kind._replace(places=("prefix", "suffix")), evidence.markings)
    # Adpositions are listed with the cases, and say nothing against them.
    alternatives = kind._replace(places=("prefix", "suffix") if kind.category == "case" else PLACED)
    return not count and not kind.position and count_markers(alternatives, evidence.markings) > 0


def _claimed(features: Mapping[str, Prediction], evidence: TextEvidence) -> list[str]:
    """The likely features, less those that the text or a likelier rival speaks against, or that another entails."""
    names = [name for name, feature in features.items() if is_likely(feature) and not _NOT_CLAIMED.match(name)]
    names = [name for name in names if not _is_gainsaid(name, evidence)]
    dropped = {wide for narrow, wide in IMPLICATIONS if narrow in names}
    for alternatives in _ALTERNATIVES:
        dropped.update(
            sorted((name for name in alternatives if name in names), key=lambda name: features[name].probability)[:-1]
        )
    return [name for name in names if name not in dropped]


def _claim(name: str, prediction: Prediction, evidence: TextEvidence) -> Claim:
    claim = Claim(section(name), describe_feature(name), describe_feature(name), name, prediction, implies=(name,))
    if spelling := evidence.spellings.get(name):
        letters = ", ".join(with_base(letter) for letter, _ in spelling.letters[: 2 * MAX_LISTED_FORMS])
        return replace(claim, evidence=(spelling.key,), summary=f"spelt {letters}")
    if (kind := MARKER_KINDS.get(name)) is None:
        return claim
    claim = replace(claim, section=MARKING_SECTION, topic=CATEGORIES.get(kind.category, "Affixes"))
    found = [(marking, markers) for marking in evidence.markings if (markers := kind.markers(marking))]
    return (
        replace(claim, evidence=tuple(marking.key for marking, _ in found), summary=_summary(found)) if found else claim
    )


def _shown_features(markings: list[Marking]) -> tuple[str, ...]:
    """Those that the commonest marker of each meaning bears out."""
    commonest = [replace(marking, markers=marking.markers[:1]) for marking in markings]
    return tuple(name for name, kind in MARKER_KINDS.items() if kind.category and count_markers(kind, commonest))


def _stands_alone(marking: Marking) -> bool:
    """Whether its markers are worth a line that no prediction backs."""
    is_doubtful = marking.source == "links" and (marking.meaning in _OFTEN_MISLINKED or marking.cases < MIN_CASES)
    return bool(marking.markers) and marking.cases >= MIN_MARKERS and not is_doubtful


def _seen_claim(category: str, stated: set[str], evidence: TextEvidence) -> Iterator[Claim]:
    """The markers that no claim of the model shows."""
    found = [
        (marking, marking.markers)
        for marking in evidence.markings
        if marking.category == category and marking.key not in stated and _stands_alone(marking)
    ]
    if found:
        meanings = ", ".join(marking.meaning for marking, _ in found)
        keys = tuple(marking.key for marking, _ in found)
        statement = _SEEN[category].format(meanings)
        claim = Claim(MARKING_SECTION, CATEGORIES[category], statement, evidence=keys, summary=_summary(found))
        yield replace(claim, implies=_shown_features([marking for marking, _ in found]))


def feature_claims(features: Mapping[str, Prediction], evidence: TextEvidence) -> Iterator[Claim]:
    claims = [_claim(name, features[name], evidence) for name in _claimed(features, evidence)]
    for category, title in CATEGORIES.items():
        own = [claim for claim in claims if claim.topic == title]
        yield from own
        yield from _seen_claim(category, {key for claim in own for key in claim.evidence}, evidence)
    yield from sorted(
        (claim for claim in claims if claim.topic not in CATEGORIES.values()), key=lambda claim: not claim.evidence
    )
