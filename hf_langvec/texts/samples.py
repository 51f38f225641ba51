"""Read the sentences of one language from whatever holds them: a Bible, sentence pairs or plain text."""

import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_crosslingual.tables.table import WORKBOOK_SUFFIXES
from hf_crosslingual.text import plain_suffix, read_lines
from hf_langvec.texts.bibles import Bible, read_bible
from hf_langvec.texts.bibles.reading import UnknownFormatError
from hf_langvec.texts.sentence_pairs import TABLE_SUFFIXES, read_pair_table

MAX_SENTENCE_CHARS = 300  # a long verse; over longer stretches, an LSTM's cells drift from what training saw
# A full stop ends a sentence only before a space. The marks of scripts without spaces always do.
_SENTENCE_END = regex.compile(r"(?<=\p{Sentence_Terminal})\s+|(?<=[。！？])")
_ENGLISH_WORDS = regex.compile(r"\b(?:the|and|of|that|with|you|was|is|are|this)\b", regex.IGNORECASE)


def split_sentences(lines: Iterable[str]) -> Iterator[str]:
    """Cut lines into sentences, and long sentences into parts. What has no letter is left out."""
    for line in lines:
        for sentence in _SENTENCE_END.split(" ".join(line.split())):
            yield from (part for part in textwrap.wrap(sentence, MAX_SENTENCE_CHARS) if any(map(str.isalpha, part)))


def read_sample(path: Path, format: str | None = None, options: TableOptions | None = None) -> Bible | list[str]:
    """A Bible, or else sentences. `format` is a Bible's, "pairs" or "text", where the content does not tell."""
    options = options or TableOptions()
    if format not in ("pairs", "text") and plain_suffix(path) not in WORKBOOK_SUFFIXES:
        try:
            return read_bible(path, options.encoding, format)
        except UnknownFormatError:
            pass
    if format == "pairs" or (format is None and (plain_suffix(path) in TABLE_SUFFIXES or options.columns)):
        lines = _foreign_side(list(read_pair_table(path, options)))
    else:
        lines = [line for line in read_lines(path, options.encoding) if line.strip()]
        if format is None and 2 * sum("\t" in line.strip() for line in lines) > len(lines):
            raise InputError(f"{path}: most lines hold a tab. Pass --format pairs for two columns, or --format text.")
    if not (sentences := list(split_sentences(lines))):
        raise InputError(f"{path}: found no words. Give a Bible, sentence pairs or plain text.")
    return sentences


def _foreign_side(pairs: list[tuple[str, str]]) -> list[str]:
    """The translations, which come second unless that side is plainly the English one."""
    first, second = ([pair[side] for pair in pairs] for side in (0, 1))
    in_first, in_second = (len(_ENGLISH_WORDS.findall(" ".join(side))) for side in (first, second))
    return first if in_second > 2 * in_first else second
