"""What a gloss says: its grammatical labels, under their Leipzig names, and the words of its lexical meaning."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from hf_langvec.texts.annotated.labels import COMMON_SPELLINGS, SPELLINGS

Declared = frozenset[tuple[str, frozenset[str]]]  # a user's abbreviations, each with its labels
# Labels that are English words too, besides those of more than five letters.
_ALSO_WORDS = frozenset(
    {"all", "art", "case", "cop", "dual", "ill", "imp", "opt", "pass", "past", "pot", "quest", "sing"}
)
_PART = re.compile(r"[^\W_]+")
# 3sg and 3PLERG; E3S and A1P in Mayan languages.
_PERSON = re.compile(r"[abe]?([123])(sg|pl|du|s|p|d)?([a-z]{0,4})", re.IGNORECASE)
_NUMBERS = {"s": "SG", "p": "PL", "d": "DU"}
_CLASS_AND_NUMBER = re.compile(r"[IV]+(SG|PL)")
_NUMBERED = re.compile(r"([A-Z]{2,})\d+[a-z]?")  # GEN2, CL7


class Gloss(NamedTuple):
    labels: frozenset[str]
    words: tuple[str, ...]  # in lower case


def uses_capitals(glosses: Iterable[str]) -> bool:
    """Whether a corpus writes most of its labels in capitals."""
    parts = (part for gloss in glosses for part in _PART.findall(gloss))
    cases = Counter(part.isupper() for part in parts if part.upper() in COMMON_SPELLINGS and not _is_english(part))
    return cases[True] > cases[False]


def _is_english(part: str) -> bool:
    return not part.isupper() and (part.lower() in _ALSO_WORDS or len(part) > 5)


def _labels(part: str, may_be_english: bool, is_bound: bool) -> set[str] | None:
    """None for a word. A label that is not known stays as it is written."""
    if person := _PERSON.fullmatch(part):
        rest = person[3].upper()
        return {person[1], _NUMBERS.get((person[2] or " ")[0].lower(), ""), SPELLINGS.get(rest, "")} - {""}
    if joined := _CLASS_AND_NUMBER.fullmatch(part):
        return {"CLASS", joined[1]}
    if numbered := _NUMBERED.fullmatch(part):
        return {SPELLINGS.get(numbered[1], part)}
    if part.isupper():
        return None if part == "I" and not is_bound else {SPELLINGS.get(part, part)}
    label = (SPELLINGS if is_bound and not may_be_english else COMMON_SPELLINGS).get(part.upper())
    return {label} if label and not (may_be_english and _is_english(part)) else None


@lru_cache(maxsize=1 << 16)
def parse_gloss(
    gloss: str, is_bound: bool = False, in_capitals: bool = False, declared: Declared = frozenset()
) -> Gloss:
    """`go.PST.3sg` has the word `go`, and the labels PST, 3 and SG.

    `all` and `past` are words on a stem, and anywhere in a corpus that writes its labels `in_capitals`.
    """
    own = dict(declared)
    if gloss in own:
        return Gloss(own[gloss], ())
    if in_capitals and not is_bound and gloss.isalpha() and gloss.islower() and gloss != "not":
        return Gloss(frozenset(), (gloss,))  # such as French `nom` and Portuguese `com`
    labels: set[str] = set()
    words: list[str] = []
    for part in _PART.findall(gloss):
        may_be_english = in_capitals or not (is_bound or words)
        found = own[part] if part in own else _labels(part, may_be_english, is_bound)
        if found is None:
            words.append(part.lower())
        else:
            labels |= found
    return Gloss(frozenset(labels), tuple(words))
