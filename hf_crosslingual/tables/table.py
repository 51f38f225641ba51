"""A table that streams its rows. Every line is a row, is empty, or is reported as a title or a header."""

import itertools
import logging
import os
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..files import StrPath, plain_suffix
from ..options import table_option
from ..text import detect_encoding, read_lines, tidy
from .delimited import Record, choose_delimiter, split_records
from .formulas import unescape_formula
from .header_row import term_columns
from .layout import TermFinder, find_layout, is_comment
from .named_records import Dataset, NamedRecords, TableSource, has_named_columns
from .options import Column, TableOptions
from .other_formats import check_beginning, check_suffix
from .workbook import Sheet

logger = logging.getLogger(__name__)

_HEAD_ROWS = 200
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
NOT_TEXT_SUFFIXES = (*WORKBOOK_SUFFIXES, ".numbers", ".docx", ".pdf", ".parquet")
EntryTest = Callable[[list[str]], bool]


class Row(NamedTuple):
    line: int
    values: dict[str, str]  # the wanted columns that the file has, tidied
    cells: list[str]  # every cell, untidied


class _Records:
    """The cells of each row that is not empty, from any kind of table. `path` names it in messages."""

    def __init__(self, source: TableSource, options: TableOptions | None, needed: int) -> None:
        self.has_names = has_named_columns(source)
        if not isinstance(source, str | os.PathLike | Dataset):
            raise InputError(
                f"Found a {type(source).__name__}. Expected a file's path or a `datasets.Dataset`, which "
                "`Dataset.from_pandas` and `Dataset.from_list` make."
            )
        self.path = source_name(source)
        self.options = with_encoding(source, options)
        self.delimiter: str | None = None
        self.unread_sheets: list[str] = []
        self._parsed: Iterable[Record] = ()
        if self.has_names:
            self._parsed = NamedRecords(source, self.options.encoding)
        elif plain_suffix(self.path) in WORKBOOK_SUFFIXES:
            self._parsed = sheet = Sheet(self.path, self.options.sheet)
            self.unread_sheets = sheet.unread
        else:
            check_suffix(self.path)
            self.delimiter = self.options.delimiter_character or self._find_delimiter(needed)

    def _find_delimiter(self, needed: int) -> str:
        lines = (line for line in read_lines(self.path, self.options.encoding) if line.strip())
        head = list(itertools.islice(lines, _HEAD_ROWS))
        check_beginning(self.path, head)
        return choose_delimiter(head, needed, self.path)

    def __iter__(self) -> Iterator[Record]:
        records = self._parsed
        if self.delimiter:
            split = split_records(read_lines(self.path, self.options.encoding), self.delimiter, self.path)
            records = ((line, list(map(unescape_formula, cells))) for line, cells in split)
        return (record for record in records if any(map(tidy, record[1])))


class Table:
    """`header` is the header row, if there is one. `positions` maps each column found to its place, from 0.

    Unlike `read_table`, this does not report the columns, which suits files whose columns are fixed.
    `ragged` lets the rows of a file with no header differ in length, for a caller that reads all of their `cells`.
    """

    def __init__(
        self,
        source: TableSource,
        columns: Sequence[Column],
        options: TableOptions | None = None,
        is_entry: EntryTest | None = None,
        find_terms: TermFinder = term_columns,
        ragged: bool = False,
    ) -> None:
        self._ragged = ragged
        self._records = _Records(source, options, needed=sum(column.required for column in columns))
        self.path = path = self._records.path
        self.delimiter, self.unread_sheets = self._records.delimiter, self._records.unread_sheets
        options = self._records.options
        head = [(line, list(map(tidy, cells))) for line, cells in itertools.islice(self._records, _HEAD_ROWS)]
        if not head:
            raise InputError(f"{path} is empty.")
        if self._records.has_names:
            options = replace(options, header=True)
        elif is_entry and options.header is None and not options.columns and is_entry(head[0][1]):
            options = replace(options, header=False)
        layout = find_layout(head, columns, options, path, find_terms, self._records.has_names)
        self._layout = layout
        self.header = layout.header[1] if layout.header else None
        self.headings, self.positions = layout.headings, layout.positions
        self._columns = [column for column in columns if column.name in self.positions]
        self._skipped = layout.start
        if self._skipped == len(head):
            raise InputError(
                f"{path} has a header and no rows. If that line is an entry, pass {table_option('header', False)}."
            )
        self._first_row = head[self._skipped][1]
        widths = [len(cells) for _, cells in head[self._skipped :]]
        usual = min(widths) if self.delimiter == " " else statistics.median_low(widths)  # a term may hold spaces
        self._width = len(self.header) if self.header else max(usual, len(self._columns[:2]))
        if self.delimiter == " " and not (self.header or options.delimiter or options.columns):
            self._check_spaces(head[self._skipped][0])
        for line, cells in layout.title:
            logger.warning("%s, line %d: skipped as a title: %.60s", path, line, " ".join(cells).strip())

    def doubtful_titles(self) -> list[int]:
        """The lines that were skipped as a title and may be rows: no header follows, or they fill the columns."""

        def fills_the_columns(cells: list[str]) -> bool:
            return all(at < len(cells) and cells[at] for at in self.positions.values())

        titles = ((line, cells) for line, cells in self._layout.title if not is_comment(cells))
        return [line for line, cells in titles if not self.header or fills_the_columns(cells)]

    def report_columns(self, positions: Iterable[tuple[str, int]]) -> None:
        """Say what is read from which column, with its heading or its first cell."""
        labels = dict(enumerate(self.header or self._first_row))
        read = ", ".join(f"{name} = column {at + 1} ({labels.get(at, '')[:40]})" for name, at in positions)
        if self._records.has_names:
            logger.info("%s: %s.", self.path, read)
        elif header := self._layout.header:
            logger.warning(
                "%s, line %d: read as a header; %s. See %s and %s.",
                self.path,
                header[0],
                read,
                table_option("columns"),
                table_option("header", False),
            )
        elif len(labels) > 1:
            logger.warning(
                "%s: found no header; %s. See %s and %s.",
                self.path,
                read,
                table_option("columns"),
                table_option("header", True),
            )

    def __iter__(self) -> Iterator[Row]:
        for line, cells in itertools.islice(self._records, self._skipped, None):
            if len(cells) > self._width:
                self._check_extra_cells(line, cells)
            yield Row(line, {column.name: self._value(column, line, cells) for column in self._columns}, cells)

    def _value(self, column: Column, line: int, cells: list[str]) -> str:
        at = self.positions[column.name]
        value = tidy(cells[at]) if at < len(cells) else ""
        if len(value) > column.max_chars:
            raise InputError(
                f"{self.path}, line {line}: column {at + 1} ({column.name}) has {len(value):,} characters; "
                f"the limit is {column.max_chars:,}."
            )
        if not value and column.required and not column.allow_empty:
            raise InputError(
                f"{self.path}, line {line}: column {at + 1} ({column.name}) is empty. Fill it or remove the row."
            )
        return value

    def _check_spaces(self, line: int) -> None:
        """In `ice cream helado`, the first two words are not the entry."""
        if self._width > max(self.positions.values()) + 1:
            raise InputError(
                f"{self.path}, line {line}: only spaces part these {self._width} words, so the columns are unclear. "
                f"Put tabs between them, name the separator with {table_option('delimiter')}, or choose words with "
                f"{table_option('columns')}."
            )

    def _check_extra_cells(self, line: int, cells: list[str]) -> None:
        """A delimiter inside a term would shift or cut it. Tabs and spreadsheet cells cannot have that fault."""
        if self.delimiter in (None, "\t") or not any(cells[self._width :]):
            return
        if self.header or self.delimiter == " " or not self._ragged:
            raise InputError(
                f"{self.path}, line {line}: found {len(cells)} columns where other rows have {self._width}. "
                f"Put quotes around a term that holds {self.delimiter!r}, or name the separator with "
                f"{table_option('delimiter')}. If it is a further column, add it to every row."
            )


def source_name(source: TableSource) -> StrPath:
    return "The data set" if isinstance(source, Dataset) else source


def with_encoding(source: TableSource, options: TableOptions | None) -> TableOptions:
    """Settle the encoding once, since the file is read several times and a guess comes with a warning."""
    options = options or TableOptions()
    if options.encoding or isinstance(source, Dataset) or plain_suffix(source) in NOT_TEXT_SUFFIXES:
        return options
    return replace(options, encoding=detect_encoding(source))


def read_header(path: StrPath) -> list[str]:
    """The first row, by which an earlier output is known. No output has two sheets, so such a workbook has none."""
    records = _Records(path, TableOptions(encoding="utf-8"), needed=2)
    return [] if records.unread_sheets else next((cells for _, cells in records), [])


def read_table(
    source: TableSource,
    columns: Sequence[Column],
    options: TableOptions | None = None,
    is_entry: EntryTest | None = None,
    ragged: bool = False,
) -> Table:
    """Open a table, find `columns` in it, and say so. Iterating over the result streams its rows, and can be repeated.

    Where the options leave it open, a first row whose cells pass `is_entry` means that there is no header.
    """
    table = Table(source, columns, options, is_entry, ragged=ragged)
    table.report_columns(sorted(table.positions.items(), key=lambda item: item[1]))
    return table
