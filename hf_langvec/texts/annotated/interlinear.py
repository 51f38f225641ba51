"""Pair a line of morphemes with its line of glosses, by the Leipzig Glossing Rules."""

import re
from collections.abc import Sequence
from itertools import pairwise

import regex

from hf_langvec.texts.annotated.glosses import parse_gloss
from hf_langvec.texts.annotated.sentences import Morph, Word

JOINTS = "-="
_CLINGING_WORDS = {"and", "also", "too", "or", "but", "even", "only"}  # often clitics, and never their hosts' stems
_JOINT = re.compile(r"([-=~]+)")
_INFIX = re.compile(r"<([^<>]+)>")
_EDGE_PUNCTUATION = regex.compile(r"^[^\p{L}\p{M}\p{N}'’∅]+|[^\p{L}\p{M}\p{N}'’∅]+$")


def bare(form: str) -> str:
    """A word or morpheme without the hyphens and punctuation around it."""
    return str(_EDGE_PUNCTUATION.sub("", form))


def _stem_position(forms: Sequence[str], glosses: Sequence[str]) -> int:
    """The longest morpheme with a lexical gloss, or failing that the longest of all."""

    def fitness(at: int) -> tuple[bool, bool, bool, int]:
        in_any_corpus, in_some = (parse_gloss(glosses[at], True, in_capitals).words for in_capitals in (False, True))
        return glosses[at] not in _CLINGING_WORDS, bool(in_any_corpus), bool(in_some), len(forms[at])

    return max(range(len(forms)), key=fitness)


def split_word(analysed: str, gloss: str, stem: int | None = None) -> tuple[Morph, ...]:
    """The morphemes of `kitab-ı` and `book-ACC`. If the two do not divide alike, the word stays whole."""
    infixes = list(zip(_INFIX.findall(analysed), _INFIX.findall(gloss), strict=False))
    if infixes:
        analysed, gloss = _INFIX.sub("", analysed), _INFIX.sub("", gloss)
    pieces = _JOINT.split(analysed.strip(JOINTS))
    forms, joints = [bare(form) for form in pieces[::2]], pieces[1::2]
    glosses = _JOINT.split(gloss.strip(JOINTS))[::2]
    if not gloss.strip(JOINTS + "*?"):  # Toolbox writes *** for what its lexicon lacks
        return ()
    if len(forms) != len(glosses):
        return (Morph("".join(forms), gloss),)
    stem = _stem_position(forms, glosses) if stem is None or stem >= len(forms) else stem
    morphs = []
    for at, (form, meaning) in enumerate(zip(forms, glosses, strict=True)):
        if at < stem:
            kind = "proclitic" if "=" in "".join(joints[at:stem]) else "prefix"
        else:
            kind = "stem" if at == stem else "enclitic" if "=" in "".join(joints[stem:at]) else "suffix"
        morphs.append(Morph(form, meaning, kind))
    return (*morphs, *(Morph(form, meaning, "infix") for form, meaning in infixes))


def _word_runs(tokens: Sequence[str]) -> list[slice]:
    """Toolbox sets morphemes apart, as in `kitab -ı`. The hyphens tell which tokens make one word."""
    starts = [
        at for at, token in enumerate(tokens) if not at or not (token[0] in JOINTS or tokens[at - 1][-1] in JOINTS)
    ]
    return [slice(start, stop) for start, stop in pairwise([*starts, len(tokens)])]


def _joined_word(tokens: Sequence[str], glosses: Sequence[str], tags: Sequence[str]) -> Word:
    """One word from its tokens, each of which has a gloss, with or without the hyphen."""
    filled = [at for at, token in enumerate(tokens) if token.strip(JOINTS)]
    # A hyphen inside the gloss of a single morpheme is no boundary.
    meanings = [glosses[at].strip(JOINTS) for at in filled]
    if len(filled) > 1:
        meanings = [
            meaning if _JOINT.search(tokens[at].strip(JOINTS)) else _JOINT.sub(".", meaning)
            for at, meaning in zip(filled, meanings, strict=True)
        ]
    free = [place for place, at in enumerate(filled) if tokens[at] == tokens[at].strip(JOINTS)]
    is_marked = len(filled) > 1 and len(free) == 1 and not any(_JOINT.search(bare(tokens[at])) for at in filled)
    analysed = "".join(tokens)
    morphs = split_word(analysed, "-".join(meanings), free[0] if is_marked else None)
    # The tag of an affix names what it attaches to, if anything, so that of the stem comes first.
    part_of_speech = "-".join([tags[filled[free[0]]], *tags] if is_marked else tags).strip(JOINTS)
    return Word(re.sub(r"[-=~<>∅]", "", analysed) or analysed, morphs, part_of_speech=part_of_speech)


def glossed_words(tokens: Sequence[str], glosses: Sequence[str], tags: Sequence[str] = ()) -> list[Word] | None:
    """Words from the tokens of the lines, or None if they do not line up. Punctuation needs no gloss."""
    if len(tokens) != len(glosses):
        tokens, glosses, tags = (
            ["".join(line[run]) for run in _word_runs(line) if bare("".join(line[run])) or "*" in line[run][0]]
            for line in (tokens, glosses, tags)
        )
    if len(tokens) != len(glosses):
        return None
    tags = tags if len(tags) == len(tokens) else [""] * len(tokens)
    return [_joined_word(tokens[run], glosses[run], tags[run]) for run in _word_runs(tokens)]


def as_written(words: Sequence[Word], text: str) -> tuple[Word, ...]:
    """Give the words their spelling in the text, where it has as many. Morphemes are often underlying forms."""
    written: list[str] = []
    for token in text.split():
        if written and not (bare(token) and bare(written[-1])):
            written[-1] += token
        else:
            written.append(token)
    kept = [word for word in words if bare(word.form)]
    if len(written) != len(kept):
        return tuple(words)
    return tuple(word._replace(form=form) for word, form in zip(kept, written, strict=True))
