"""The grammatical labels that are understood: those of the Leipzig Glossing Rules, and others in wide use."""

import re


def _table(entries: str) -> dict[str, str]:
    """From `LABEL name other-spelling ...; ...`, the label of each spelling, in capitals."""
    return {spelling.upper(): entry.split()[0] for entry in entries.split(";") for spelling in entry.split()}


_CASES = _table(
    """NOM nominative; ACC accusative; ERG ergative; ABS absolutive; GEN genitive; DAT dative; LOC locative;
    ABL ablative; ALL allative; INS instrumental inst instr; COM comitative comit; OBL oblique; ILL illative;
    INE inessive iness; ELA elative elat; ADE adessive adess; ESS essive; LAT lative; VOC vocative; CASE"""
)
_TENSES = _table(
    """PST past pret preterite rempst recpst rpst; PRS present pres; FUT future; NPST nonpast nonpst;
    NFUT nonfuture nonfut"""
)
_ASPECTS_AND_MOODS = _table(
    """PFV perfective; IPFV imperfective imperfect impf impfv imperf ipf; PRF perfect perf; PROG progressive;
    HAB habitual; AOR aorist; COMPL completive cmpl cpl; INCOMPL incompletive icmpl icp; IMP imperative imper;
    IRR irrealis; SBJV subjunctive; COND conditional cnd; IND indicative; OPT optative; HORT hortative;
    PROH prohibitive prohib; POT potential"""
)
_VERB_FORMS = _table(
    """INF infinitive; PTCP participle ptp; CVB converb; PASS passive; ANTIP antipassive; CAUS causative;
    APPL applicative"""
)
_MARKERS = _table(
    """SG singular sing; PL plural plur plu; DU dual; NEG negation negative not; DEF definite;
    INDF indefinite indef ndef; ART article; DEM demonstrative; POSS possessive pos; SBJ subject subj; OBJ object;
    COP copula; AUX auxiliary; Q question interrogative qp qm pq ynq qst ques quest interr interrog"""
)
_CLASSES = _table("CLASS cl nc gender masculine m masc feminine f fem neuter neut i ii iii iv v vi vii viii")
# Known to be none of the above, so that a case under one of these is still the word's own.
_OTHERS = _table(
    """A; ADJ; ADV; AGR; ATTR; BEN; CLF; COMP; CONJ; DECL; DET; DIM; DIST; DISTR; DUR; EMPH; EXCL; FOC; INCL; INTR; N;
    NMLZ; ORD; P; PRED; PREP; PROX; PURP; QUOT; RECP; REDUP; REFL; REL; RES; S; TOP; TR"""
)
_ORDINALS = _table("1 first 1st; 2 second 2nd; 3 third 3rd")
_LOCAL_CASE = re.compile(r"(IN|AD|SUB|SUPER|POST|APUD|INTER|CONT)(ESSIVE|ELATIVE|DIRECTIVE)")

PERSONS = frozenset("123")
CASES, TENSES, ASPECTS_AND_MOODS = (frozenset(table.values()) for table in (_CASES, _TENSES, _ASPECTS_AND_MOODS))
VERBAL = TENSES | ASPECTS_AND_MOODS | frozenset(_VERB_FORMS.values())
# These are read in lower case too. The others are too often words.
COMMON_SPELLINGS = _CASES | _TENSES | _ASPECTS_AND_MOODS | _VERB_FORMS | _MARKERS
SPELLINGS = COMMON_SPELLINGS | _CLASSES | _OTHERS
UNDERSTOOD = PERSONS | frozenset(SPELLINGS.values())


def labels_named(meaning: str) -> frozenset[str]:
    """The labels in a description such as `remote past`, `3rd person plural` or `3.PL`."""
    meaning = re.sub(r"\b(not|all)\b", "", meaning)  # as in "past, not witnessed"
    words = re.findall(r"[^\W_]+", re.sub(r"\bNON[- ]", "NON", meaning.upper()))
    if {"PRONOUN", "WORD"} & set(words):  # an interrogative or indefinite one is no question marker and no article
        words = [word for word in words if word not in ("INTERROGATIVE", "QUESTION", "INDEFINITE")]
    known = COMMON_SPELLINGS | _CLASSES | _ORDINALS
    labels = {known.get(word) or "CASE" * bool(_LOCAL_CASE.fullmatch(word)) for word in words}
    return frozenset(labels - ({"", "CASE"} if labels & (CASES - {"CASE"}) else {""}))


_TAG_NAMES = {
    "PROPN": r"nprop|propn|prop|pn|name|proper noun",
    "PRON": r"pro|pron|prn|pers|pronoun|personal pronoun",
    "NUM": r"num|numeral|cardnum|card|cardinal numeral",
    "NOUN": r"n|noun|s|sust|subst",
    "AUX": r"aux|cop|auxiliary|copula",
    "VERB": r"v|verb|vt|vi|vtr|vintr|vitr|transitive verb|intransitive verb",
    "ADJ": r"adj|adjective",
    "ADV": r"adv|adverb",
    "ADP": r"adp|prep|post|postp|adposition|preposition|postposition",
    "DET": r"det|dem|art|demonstrative|article|determiner",
    "PART": r"part|prt|ptcl|particle|conj|conn|conjunction|interj|interjection",
}
_TAGS = {name: tag for tag, names in _TAG_NAMES.items() for name in names.split("|")}


def universal_tag(part_of_speech: str) -> str:
    """The tag of Universal Dependencies for a usual name such as `n`, `vt` or `v.intr`; empty for any other."""
    return _TAGS.get(re.split(r"[.:(]", part_of_speech.lower())[0].strip(), "")
