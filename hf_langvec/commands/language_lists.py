"""Read the languages that a command is given: as arguments, or as a list in a file."""

import argparse
import logging
from collections.abc import Sequence
from dataclasses import replace

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import Column, Row, Table, TableOptions, read_table
from hf_crosslingual.text import detect_encoding, plain_suffix, tidy
from hf_langvec.typology.resolve import find_code, resolve_code

logger = logging.getLogger(__name__)

# In order of preference: a code names one language, and a name may not.
_HEADINGS = (
    *("iso639-3", "iso639-3 code", "iso3", "iso code", "iso", "language code", "lang code", "code", "codes"),
    *("glottocode", "iso639-1", "language", "languages", "lang", "language name", "name"),
)
_COLUMNS = [Column("code or name", aliases=_HEADINGS, allow_empty=True)]


def given_languages(arguments: Sequence[str], args: argparse.Namespace, path: str | None) -> list[str]:
    """The languages of a command line, and then those of its file, which `args` says how to read."""
    return split_languages(arguments) + (read_language_list(path, TableOptions.from_arguments(args)) if path else [])


def split_languages(arguments: Sequence[str]) -> list[str]:
    """Languages may be separate arguments, or joined by commas. A name that holds a comma stays whole."""
    parts = (text.split(",") if "," in text and not find_code(text) else [text] for text in arguments)
    languages = [language for part in parts for language in part if language.strip() or len(part) == 1]
    if arguments and not languages:
        raise InputError("Found only commas. Expected a code or a name.")
    return languages


def read_language_list(path: str, options: TableOptions | None = None) -> list[str]:
    """The ISO 639-3 code of each row's language: from a column such as `code` or `language`, or else the first.

    A file of one row and no header is a list that runs across, such as `hin, urd, pan`.
    """
    options = options or TableOptions()
    table = _open(path, options)
    rows = []
    for row in table:
        if _filled(row)[0].startswith("#"):
            logger.warning("%s, line %d: skipped as a comment: %.60s", path, row.line, " ".join(_filled(row)))
        else:
            rows.append(row)
    if rows and options.header is None and " ".join(_filled(rows[0])).casefold() in _HEADINGS and not table.header:
        del rows[0]  # under several comments, the header of a single column looks like one more entry
    if not rows:
        raise InputError(f"{path} holds no language. List the languages, one a row.")
    entries = _chosen_cells(rows) if table.header or options.columns else _entries_without_header(rows, path)
    codes = []
    for line, language in entries:
        if not language:
            raise InputError(f"{path}, line {line}: the language's cell is empty. Fill it, or see --columns.")
        try:
            codes.append(resolve_code(language))
        except InputError as error:
            hint = " If this row is a title, put # before it." if not codes and not table.header else ""
            raise InputError(f"{path}, line {line}: {error}{hint}") from None
    return codes


def _open(path: str, options: TableOptions) -> Table:
    """In other tables a first row such as `English, Hindi` is a header. Here it is an entry."""
    if options.header is None and not options.columns:
        if plain_suffix(path) in ("", ".txt", ".csv", ".tsv"):  # so that a guessed encoding is reported once
            options = replace(options, encoding=options.encoding or detect_encoding(path))
        table = read_table(path, _COLUMNS, replace(options, header=False))
        first = _filled(next(iter(table)))
        if find_code(", ".join(first)) and len(first) > 1:
            return table
        if all(find_code(cell) and cell.casefold() not in _HEADINGS for cell in first):
            return table
    return read_table(path, _COLUMNS, options)


def _filled(row: Row) -> list[str]:
    return [cell for cell in map(tidy, row.cells) if cell]


def _chosen_cells(rows: list[Row]) -> list[tuple[int, str]]:
    return [(row.line, cell) for row in rows for cell in row.values.values()]


def _entries_without_header(rows: list[Row], path: str) -> list[tuple[int, str]]:
    cells = [_filled(row) for row in rows]
    if len({next(at for at, cell in enumerate(row.cells) if tidy(cell)) for row in rows}) > 1:
        return _chosen_cells(rows)  # a gap is an error, not a cue to read the next cell
    if all(len(row) > 1 and row[0].isdecimal() for row in cells):
        cells = [row[1:] for row in cells]  # row numbers
    cells = [[", ".join(row)] if find_code(", ".join(row)) else row for row in cells]  # Arabic, Egyptian
    codes = [list(map(find_code, row)) for row in cells]
    describes_one = any(row[0] and row[0] in row[1:] for row in codes)  # hin, Hindi
    if len(rows) == 1 and not (describes_one and len(cells[0]) == 2):
        return [(rows[0].line, cell) for cell in cells[0]]
    if not describes_one and all(map(all, codes)) and max(map(len, codes)) > 1:
        line = next(row.line for row, found in zip(rows, codes, strict=True) if len(found) > 1)
        raise InputError(
            f"{path}, line {line}: found several languages in one row. Put one in each row, or choose a column with "
            "--columns."
        )
    return [(row.line, found[0]) for row, found in zip(rows, cells, strict=True)]
