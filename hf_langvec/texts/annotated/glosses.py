"""What a gloss says: its grammatical labels, under their Leipzig names, and the words of its lexical meaning."""

import re
from functools import lru_cache
from typing import NamedTuple

PERSONS = frozenset("123")
CASES = frozenset({"NOM", "ACC", "ERG", "ABS", "GEN", "DAT", "LOC", "ABL", "ALL", "INS", "COM", "OBL", "ILL", "INE"})
TENSES = frozenset({"PST", "PRS", "FUT", "NPST", "NFUT"})
ASPECTS_AND_MOODS = frozenset({"PFV", "IPFV", "PRF", "PROG", "HAB", "AOR", "IMP", "IRR", "SBJV", "COND"})
_OTHERS = frozenset({"SG", "PL", "DU", "NEG", "DEF", "INDF", "ART", "DEM", "POSS", "Q", "SBJ", "OBJ", "COP", "AUX"})
_KNOWN = CASES | TENSES | ASPECTS_AND_MOODS | _OTHERS
_OTHER_SPELLINGS = {
    "PST": "PAST PRET REMPST RECPST RPST",
    "PRS": "PRES",
    "FUT": "FUTURE",
    "NPST": "NONPAST NONPST NPAST",
    "NFUT": "NONFUT",
    "IPFV": "IMPF IMPFV IPF",
    "PRF": "PERF",
    "SG": "SING",
    "PL": "PLUR PLURAL PLU",
    "NEG": "NEGATIVE NEGATION NOT",
    "INDF": "INDEF NDEF",
    "Q": "QP QM PQ YNQ QST QUES QUEST INTERR INTERROG",
    "INS": "INST INSTR",
    "INE": "INESS",
    "POSS": "POS",
    "SBJ": "SUBJ",
}
_LEIPZIG_NAMES = {other: name for name, others in _OTHER_SPELLINGS.items() for other in others.split()}
# In lower case these are labels only on an affix: on a stem they are English.
_ALSO_WORDS = frozenset({"all", "art", "cop", "future", "ill", "imp", "past", "quest", "sing"})
_PART = re.compile(r"[^\W_]+")
_PERSON = re.compile(r"([123])(sg|pl|du|s|p|d)?([a-z]{0,4})", re.IGNORECASE)
_NUMBERS = {"s": "SG", "p": "PL", "d": "DU"}


class Gloss(NamedTuple):
    labels: frozenset[str]
    words: tuple[str, ...]  # in lower case


@lru_cache(maxsize=1 << 16)
def parse_gloss(gloss: str, is_bound: bool = False) -> Gloss:
    """`go.PST.3sg` has the word `go`, and the labels PST, 3 and SG."""
    labels, words = set(), []
    for part in _PART.findall(gloss):
        name = _LEIPZIG_NAMES.get(part.upper(), part.upper())
        if person := _PERSON.fullmatch(part):
            labels |= {person[1], _NUMBERS.get((person[2] or " ")[0].lower(), ""), person[3].upper()} - {""}
        elif (part.isupper() and part != "I") or (name in _KNOWN and (is_bound or part.lower() not in _ALSO_WORDS)):
            labels.add(name)
        else:
            words.append(part.lower())
    return Gloss(frozenset(labels), tuple(words))


_TAG_PATTERNS = {
    "PROPN": r"nprop|propn|prop|pn|name|proper noun",
    "PRON": r"pro|pron|prn|pers|pronoun|personal pronoun",
    "NUM": r"num|numeral|cardnum|card|cardinal numeral",
    "NOUN": r"n|noun",
    "AUX": r"aux|cop|auxiliary|copula",
    "VERB": r"v|verb|vt|vi|vtr|vintr|vitr|transitive verb|intransitive verb",
    "ADJ": r"adj|adjective",
    "ADP": r"adp|prep|post|postp|adposition|preposition|postposition",
    "DET": r"det|dem|art|demonstrative|article|determiner",
}


@lru_cache(maxsize=1 << 12)
def universal_tag(part_of_speech: str) -> str:
    """The tag of Universal Dependencies for a usual name such as `n`, `vt` or `v.intr`; empty for any other."""
    name = re.split(r"[.:(]", part_of_speech.lower())[0].strip()
    return next((tag for tag, pattern in _TAG_PATTERNS.items() if re.fullmatch(pattern, name)), "")
