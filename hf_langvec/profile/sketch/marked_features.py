"""Which morphemes bear out which of URIEL's features."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from hf_langvec.profile.evidence.records import FUSED, Marker, Marking

_AFFIX, _CLITIC = ("prefix", "suffix", "infix"), ("proclitic", "enclitic")
_WORD = ("word", *_CLITIC)  # the databases count a clitic as a word
PLACED = _AFFIX + _WORD  # a fused gloss does not tell what kind of marker the word has
_OBJECT, _AGENT = ("object", "accusative"), ("transitive subject", "ergative")


class MarkerKind(NamedTuple):
    """What a marker must be. An empty field allows anything."""

    category: str
    meanings: Collection[str] = ()
    places: Collection[str] = ()
    position: str = ""

    def concerns(self, marking: Marking) -> bool:
        return self.category in ("", marking.category) and (not self.meanings or marking.meaning in self.meanings)

    def markers(self, marking: Marking) -> list[Marker]:
        return [
            marker
            for marker in (marking.markers if self.concerns(marking) else [])
            if (not self.places or marker.place in self.places) and self.position in ("", marker.position)
        ]


MARKER_KINDS = {
    "S_PLURAL_PREFIX": MarkerKind("plural", places=["prefix"]),
    "S_PLURAL_SUFFIX": MarkerKind("plural", places=["suffix"]),
    "S_PLURAL_WORD": MarkerKind("plural", places=_WORD),
    "S_CASE_PREFIX": MarkerKind("case", places=["prefix"]),
    "S_CASE_SUFFIX": MarkerKind("case", places=["suffix"]),
    "S_CASE_PROCLITIC": MarkerKind("case", places=["proclitic"]),
    "S_CASE_ENCLITIC": MarkerKind("case", places=["enclitic"]),
    "S_CASE_MARK": MarkerKind("case", places=(*_AFFIX, *_CLITIC, FUSED)),
    "S_OBJECT_DEPMARK": MarkerKind("case", _OBJECT),
    "S_POSSESSIVE_DEPMARK": MarkerKind("case", ["possessor", "genitive"]),
    "S_NOMINATIVE_VS_ACCUSATIVE_MARK": MarkerKind("case", _OBJECT),
    "S_ERGATIVE_VS_ABSOLUTIVE_MARK": MarkerKind("case", _AGENT),
    "S_PAST_VS_PRESENT_MARK": MarkerKind("tense", ["past"]),
    "S_FUTURE_AFFIX": MarkerKind("tense", ["future"], _AFFIX),
    "S_TAM_PREFIX": MarkerKind("tense", places=["prefix"]),
    "S_TAM_SUFFIX": MarkerKind("tense", places=["suffix"]),
    "S_NEGATIVE_PREFIX": MarkerKind("negation", places=["prefix"]),
    "S_NEGATIVE_SUFFIX": MarkerKind("negation", places=["suffix"]),
    "S_NEGATIVE_AFFIX": MarkerKind("negation", places=_AFFIX),
    "S_NEGATIVE_WORD": MarkerKind("negation", places=_WORD),
    "S_DEFINITE_AFFIX": MarkerKind("article", ["definite"], _AFFIX),
    "S_DEFINITE_WORD": MarkerKind("article", ["definite"], _WORD),
    "S_INDEFINITE_AFFIX": MarkerKind("article", ["indefinite"], _AFFIX),
    "S_INDEFINITE_WORD": MarkerKind("article", ["indefinite"], _WORD),
    "S_POLARQ_WORD": MarkerKind("question", places=_WORD),
    "S_POLARQ_AFFIX": MarkerKind("question", places=_AFFIX),
    "S_POLARQ_MARK_INITIAL": MarkerKind("question", places=_WORD, position="first"),
    "S_POLARQ_MARK_SECOND": MarkerKind("question", position="second"),
    "S_POLARQ_MARK_FINAL": MarkerKind("question", position="last"),
    "S_TEND_PREFIX": MarkerKind("", places=["prefix"]),
    "S_TEND_SUFFIX": MarkerKind("", places=["suffix"]),
}


def count_markers(kind: MarkerKind, markings: Iterable[Marking]) -> int:
    return sum(marker.count for marking in markings for marker in kind.markers(marking))
