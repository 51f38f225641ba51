"""Read sentence pairs, for languages with no Bible: one table of two columns, or two files line by line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import Column, Table, TableOptions, read_table
from hf_crosslingual.tables.table import with_encoding
from hf_crosslingual.text import read_lines
from hf_langvec.texts.bibles.bible import MAX_VERSE_LENGTH, clean_verse

TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")
_SAMPLE_ROWS = 200
_IDENTIFIER = re.compile(r"[\W\d]+|[!-~]*\d[A-Za-z]?")  # such as 1276 or text-01.4a
_COLUMNS = (
    Column("english", aliases=("en", "eng", "x"), allow_empty=True, max_chars=MAX_VERSE_LENGTH),
    Column("translation", aliases=("text", "foreign", "vernacular", "y"), allow_empty=True, max_chars=MAX_VERSE_LENGTH),
)


def _columns_of_words(table: Table) -> tuple[int, ...]:
    """The positions, from 1, of the columns that mostly hold letters and vary: not IDs, and not language codes."""
    rows = [row.cells for row in islice(table, _SAMPLE_ROWS)]
    columns = zip_longest(*rows, fillvalue="")
    return tuple(
        position
        for position, cells in enumerate(columns, start=1)
        if 2 * sum(bool(_IDENTIFIER.fullmatch(cell.strip())) for cell in cells) < len(rows) and len(set(cells)) > 1
    )


def read_pair_table(path: str | Path, options: TableOptions) -> Iterator[tuple[str, str]]:
    """The columns `english` and `translation`, or else the first two that hold words, as in Tatoeba's exports."""
    options = with_encoding(path, options)
    table = read_table(path, _COLUMNS, options)
    if not options.columns:
        worded = _columns_of_words(table)
        if len(worded) >= len(_COLUMNS) and not {at + 1 for at in table.positions.values()} <= set(worded):
            table = read_table(path, _COLUMNS, replace(options, columns=worded[:2], header=table.header is not None))
    return ((row.values["english"], row.values["translation"]) for row in table)


def read_aligned_lines(english: str | Path, translation: str | Path, encoding: str | None) -> Iterator[tuple[str, str]]:
    """Line N of one file translates line N of the other. Empty lines at the end of either do not count."""
    lines = zip_longest(read_lines(english), read_lines(translation, encoding))
    for number, (left, right) in enumerate(lines, start=1):
        if left is not None and right is not None:
            yield clean_verse(left, f"{english}, line {number}"), clean_verse(right, f"{translation}, line {number}")
        elif (left or right or "").strip():
            shorter, longer = (english, translation) if left is None else (translation, english)
            raise InputError(
                f"{longer} has text on line {number:,}, after {shorter} has ended. "
                "Line N of one must translate line N of the other."
            )
