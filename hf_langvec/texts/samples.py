"""Read the sentences of one language from whatever holds them: a Bible, sentence pairs or plain text."""

import contextlib
import os
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, cast

import regex

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import plain_suffix
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions, TableSource
from hf_crosslingual.tables.named_records import has_named_columns
from hf_crosslingual.tables.table import WORKBOOK_SUFFIXES
from hf_crosslingual.text import read_lines
from hf_langvec.texts.annotated import ANNOTATED_FORMATS
from hf_langvec.texts.bibles import Bible, read_bible
from hf_langvec.texts.bibles.reading import UnknownFormatError
from hf_langvec.texts.sentence_pairs import TABLE_SUFFIXES, read_pair_table
from hf_langvec.texts.text_columns import TextColumns

TextSource = TableSource | Iterable[str] | Iterable[tuple[str, str]]

MAX_SENTENCE_CHARS = 300  # a long verse; over longer stretches, an LSTM's cells drift from what training saw
# A full stop ends a sentence only before a space. The marks of scripts without spaces always do.
_SENTENCE_END = regex.compile(r"(?<=\p{Sentence_Terminal})\s+|(?<=[。！？])")
_ENGLISH_WORDS = regex.compile(r"\b(?:the|and|of|that|with|you|was|is|are|this)\b", regex.IGNORECASE)


def split_sentences(lines: Iterable[str]) -> Iterator[str]:
    """Cut lines into sentences, and long sentences into parts. What has no letter is left out."""
    for line in lines:
        for sentence in _SENTENCE_END.split(" ".join(line.split())):
            yield from (part for part in textwrap.wrap(sentence, MAX_SENTENCE_CHARS) if any(map(str.isalpha, part)))


def read_sample(
    source: TextSource, format: str | None = None, options: TableOptions | None = None
) -> Bible | list[str]:
    """A Bible, or else sentences. `format` is a Bible's, "pairs" or "text", where the content does not tell."""
    options = options or TableOptions()
    if format in ANNOTATED_FORMATS:
        raise InputError(f"{option('format', format)} needs {option('kind', 'fitted')}.")
    if has_named_columns(source):
        table = TextColumns(cast(TableSource, source), options)
        is_paired = format == "pairs" or len(table.chosen) == 2
        return _sentences(foreign_side(list(table.pairs())) if is_paired else table.lines(), table.name)
    if not isinstance(source, str | os.PathLike):
        return _sentences(_lines_in_memory(list(cast(Iterable[object], source))), "The text")
    if format not in ("pairs", "text") and plain_suffix(source) not in WORKBOOK_SUFFIXES:
        with contextlib.suppress(UnknownFormatError):
            return read_bible(source, options.encoding, format)
    if format == "pairs" or (format is None and (plain_suffix(source) in TABLE_SUFFIXES or options.columns)):
        return _sentences(foreign_side(list(read_pair_table(source, options))), source)
    lines = [line for line in read_lines(source, options.encoding) if line.strip()]
    if format is None and 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        raise InputError(
            f"{source}: most lines hold a tab. Pass {option('format', 'pairs')} for two columns, or "
            f"{option('format', 'text')}."
        )
    return _sentences(lines, source)


def _lines_in_memory(items: list[Any]) -> list[str]:
    if all(isinstance(item, str) for item in items):
        return [line for item in items for line in item.splitlines()]
    if all(isinstance(item, tuple | list) and [isinstance(side, str) for side in item] == [True] * 2 for item in items):
        return foreign_side(items)
    raise InputError("Expected a path, a data set, a list of sentences, or a list of (English, translation) pairs.")


def _sentences(lines: Iterable[str], name: object) -> list[str]:
    if not (sentences := list(split_sentences(unicodedata.normalize("NFC", line) for line in lines))):
        raise InputError(f"{name}: found no words. Give a Bible, sentence pairs or plain text.")
    return sentences


def foreign_side(pairs: list[tuple[str, str]]) -> list[str]:
    """The translations, which come second unless that side is plainly the English one."""
    first, second = ([pair[side] for pair in pairs] for side in (0, 1))
    in_first, in_second = (len(_ENGLISH_WORDS.findall(" ".join(side))) for side in (first, second))
    return first if in_second > 2 * in_first else second
