"""Read the glosses of a whole corpus: by its own use of capitals, and by the user's table of its abbreviations."""

import logging
import re
from collections.abc import Mapping, Sequence
from functools import cache

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.files import StrPath
from hf_crosslingual.tables import Column, Table
from hf_langvec.texts.annotated.glosses import parse_gloss, uses_capitals
from hf_langvec.texts.annotated.labels import labels_named, universal_tag
from hf_langvec.texts.annotated.sentences import Morph, Sentence, Word

logger = logging.getLogger(__name__)

Abbreviations = StrPath | Mapping[str, str]  # a table, or the meaning of each abbreviation
_COLUMNS = (
    Column("abbreviation", ("abbreviations", "abbr", "label", "gloss"), holds_words=False),
    Column("meaning", ("meanings", "description", "definition", "name"), holds_words=False),
)


def read_abbreviations(source: Abbreviations) -> dict[str, str]:
    if isinstance(source, Mapping):
        return dict(source)
    meanings: dict[str, str] = {}
    for row in Table(source, _COLUMNS):
        abbreviation, meaning = row.values["abbreviation"].strip("-=."), row.values["meaning"]
        if meanings.setdefault(abbreviation, meaning) != meaning:
            raise InputError(
                f"{source}, line {row.line}: {abbreviation} means {meaning!r} here, and {meanings[abbreviation]!r} "
                "above. Keep one of them."
            )
    if unused := [name for name, meaning in meanings.items() if not (labels_named(meaning) or universal_tag(meaning))]:
        logger.info("%s: a profile makes no use of what these mean: %s.", source, first_few(unused, 10))
    return meanings


def _with_lexical_stem(morphs: tuple[Morph, ...]) -> tuple[Morph, ...]:
    """A declared label in lower case looks like a word, and so may have been taken for the stem."""
    lexical = [at for at, morph in enumerate(morphs) if morph.words]
    if not lexical or any(morphs[at].kind == "stem" for at in lexical):
        return morphs
    stem = max(lexical, key=lambda at: len(morphs[at].form))
    kinds = ["prefix"] * stem + ["stem"] + ["suffix"] * (len(morphs) - stem - 1)
    return tuple(
        morph if morph.kind.endswith(("clitic", "infix")) and kind != "stem" else morph._replace(kind=kind)
        for morph, kind in zip(morphs, kinds, strict=True)
    )


def interpreted(sentences: Sequence[Sentence], meanings: Mapping[str, str]) -> list[Sentence]:
    """Fill in the labels and words of each morpheme, and the tag of each word that has a part of speech."""
    in_capitals = uses_capitals(
        morph.gloss for sentence in sentences for word in sentence.words for morph in word.morphs
    )
    declared = frozenset((name, labels_named(meaning)) for name, meaning in meanings.items())

    @cache
    def read_morphs(morphs: tuple[Morph, ...]) -> tuple[Morph, ...]:
        read = tuple(
            Morph(form, gloss, kind, *parse_gloss(gloss, kind != "stem", in_capitals, declared))
            for form, gloss, kind, *_ in morphs
        )
        is_mistaken = any(kind == "stem" and gloss in meanings and gloss.islower() for _, gloss, kind, *_ in morphs)
        return _with_lexical_stem(read) if is_mistaken else read

    @cache
    def read_tag(part_of_speech: str) -> str:
        tags = (universal_tag(meanings.get(part, part)) for part in re.split(r"[-=~]+", part_of_speech))
        return next(filter(None, tags), "")

    def read_word(word: Word) -> Word:
        if not (word.morphs or word.part_of_speech):
            return word
        return word._replace(morphs=read_morphs(word.morphs), tag=word.tag or read_tag(word.part_of_speech))

    return [sentence._replace(words=tuple(map(read_word, sentence.words))) for sentence in sentences]
