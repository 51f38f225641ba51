"""Gather all evidence of a text. What an annotation says outright replaces what links to English suggest."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hf_langvec.profile.evidence.annotated_orders import find_annotated_orders
from hf_langvec.profile.evidence.inflections import find_inflections
from hf_langvec.profile.evidence.letters import find_spellings
from hf_langvec.profile.evidence.linked_markers import find_linked_markings
from hf_langvec.profile.evidence.linked_orders import RELATIONS, find_word_orders
from hf_langvec.profile.evidence.named_markers import find_function_words, find_glossed_markings
from hf_langvec.profile.evidence.records import CATEGORIES, FUSED, Marker, Marking, OrderFinding, Spelling
from hf_langvec.profile.linking.linked_text import ParallelText

MIN_TREEBANK_SHARE = 0.03
ENOUGH_CASES = 20


@dataclass(frozen=True)
class TextEvidence:
    orders: dict[str, OrderFinding]  # by relation
    markings: list[Marking]
    spellings: dict[str, Spelling]  # by feature

    def order_of(self, relations: Iterable[str]) -> OrderFinding | None:
        """Of the findings for these relations, an annotated one, and then the one with the most cases."""
        findings = (self.orders[relation] for relation in relations if relation in self.orders)
        return max(findings, key=lambda finding: (finding.source != "links", finding.cases), default=None)

    def has_word_marker(self, category: str) -> bool:
        own = (marking for marking in self.markings if marking.category == category)
        return any(marker.place == "word" for marking in own for marker in marking.markers)


def _is_surer(by_labels: OrderFinding, by_english: OrderFinding) -> bool:
    """Cases show a noun's role better than its English does. The English shows better which noun a word modifies."""
    surer, other = (by_labels, by_english) if by_labels.head in ("verb", "object") else (by_english, by_labels)
    return (surer if surer.cases >= min(other.cases, ENOUGH_CASES) else other) is by_labels


def _orders(text: ParallelText) -> dict[str, OrderFinding]:
    orders = {finding.relation: finding for finding in find_word_orders(text)}
    for finding in find_annotated_orders(text.annotation) if text.annotation else []:
        linked = orders.get(finding.relation)
        if finding.source == "trees" or not linked or linked.source == "links" or _is_surer(finding, linked):
            orders[finding.relation] = finding
    return {relation: orders[relation] for relation in RELATIONS if relation in orders}


def _treebank_markings(text: ParallelText) -> list[Marking]:
    """One for each meaning, though a treebank may mark it both on a word and by a word."""
    assert text.annotation is not None
    markings = {marking.meaning: marking for marking in find_inflections(text.annotation)}
    for words in find_function_words(text.annotation):
        inflected = markings.get(words.meaning)
        if inflected and inflected.markers:
            # Where the same letters are more often a word, the treebank has only left some of them joined.
            free = {marker.letters: marker.count for marker in words.markers}
            affixes = [marker for marker in inflected.markers if marker.count > free.get(marker.letters, 0)]
            markers = sorted(affixes + words.markers, key=lambda marker: -marker.count)
            words = replace(inflected, cases=inflected.cases + words.cases, markers=markers)
        markings[words.meaning] = words
    return [replace(marking, markers=_without_strays(marking.markers)) for marking in markings.values()]


def _without_strays(markers: list[Marker]) -> list[Marker]:
    """A large treebank has a few foreign words and mistakes under every label."""
    total = sum(marker.count for marker in markers)
    return [marker for marker in markers if marker.count >= max(2, MIN_TREEBANK_SHARE * total)]


def _places(markings: list[Marking]) -> set[str]:
    return {marker.place for marking in markings for marker in marking.markers}


def _markings(text: ParallelText) -> list[Marking]:
    """For each category, those of the most direct source that shows any marker."""
    sources = []
    if text.annotation:
        sources += [find_glossed_markings(text.annotation), _treebank_markings(text)]
    if text.has_english:
        sources.append(list(find_linked_markings(text)))
    markings = []
    for category in CATEGORIES:
        found = [[marking for marking in source if marking.category == category] for source in sources]
        if text.annotation and not _places(found[0]) - {FUSED} and _places(found[1]):
            del found[0]  # the trees show the letters that the glosses leave in the stem
        with_markers = (own for own in found if _places(own))
        markings += next(with_markers, found[-1] if found else [])
    return markings


def gather_evidence(text: ParallelText) -> TextEvidence:
    return TextEvidence(_orders(text), _markings(text), find_spellings(text))
