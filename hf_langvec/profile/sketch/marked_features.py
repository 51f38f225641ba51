"""Which morphemes bear out which of URIEL's features."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from hf_langvec.profile.evidence.records import Marker, Marking

_AFFIX, _CLITIC = ("prefix", "suffix", "infix"), ("proclitic", "enclitic")
_WORD = ("word", *_CLITIC)  # the databases count a clitic as a word
_OBJECT, _AGENT = ("object", "accusative"), ("transitive subject", "ergative")


class Sign(NamedTuple):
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


SIGNS = {
    "S_PLURAL_PREFIX": Sign("plural", places=["prefix"]),
    "S_PLURAL_SUFFIX": Sign("plural", places=["suffix"]),
    "S_PLURAL_WORD": Sign("plural", places=_WORD),
    "S_CASE_PREFIX": Sign("case", places=["prefix"]),
    "S_CASE_SUFFIX": Sign("case", places=["suffix"]),
    "S_CASE_PROCLITIC": Sign("case", places=["proclitic"]),
    "S_CASE_ENCLITIC": Sign("case", places=["enclitic"]),
    "S_CASE_MARK": Sign("case", places=_AFFIX + _CLITIC),
    "S_OBJECT_DEPMARK": Sign("case", _OBJECT),
    "S_POSSESSIVE_DEPMARK": Sign("case", ["possessor", "genitive"]),
    "S_NOMINATIVE_VS_ACCUSATIVE_MARK": Sign("case", _OBJECT),
    "S_ERGATIVE_VS_ABSOLUTIVE_MARK": Sign("case", _AGENT),
    "S_PAST_VS_PRESENT_MARK": Sign("tense", ["past"]),
    "S_FUTURE_AFFIX": Sign("tense", ["future"], _AFFIX),
    "S_TAM_PREFIX": Sign("tense", places=["prefix"]),
    "S_TAM_SUFFIX": Sign("tense", places=["suffix"]),
    "S_NEGATIVE_PREFIX": Sign("negation", places=["prefix"]),
    "S_NEGATIVE_SUFFIX": Sign("negation", places=["suffix"]),
    "S_NEGATIVE_AFFIX": Sign("negation", places=_AFFIX),
    "S_NEGATIVE_WORD": Sign("negation", places=_WORD),
    "S_DEFINITE_AFFIX": Sign("article", ["definite"], _AFFIX),
    "S_DEFINITE_WORD": Sign("article", ["definite"], _WORD),
    "S_INDEFINITE_AFFIX": Sign("article", ["indefinite"], _AFFIX),
    "S_INDEFINITE_WORD": Sign("article", ["indefinite"], _WORD),
    "S_POLARQ_WORD": Sign("question", places=_WORD),
    "S_POLARQ_AFFIX": Sign("question", places=_AFFIX),
    "S_POLARQ_MARK_INITIAL": Sign("question", places=_WORD, position="first"),
    "S_POLARQ_MARK_SECOND": Sign("question", position="second"),
    "S_POLARQ_MARK_FINAL": Sign("question", position="last"),
    "S_TEND_PREFIX": Sign("", places=["prefix"]),
    "S_TEND_SUFFIX": Sign("", places=["suffix"]),
}


def count_markers(sign: Sign, markings: Iterable[Marking]) -> int:
    return sum(marker.count for marking in markings for marker in sign.markers(marking))
