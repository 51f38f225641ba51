"""Read the languages that a command is given: as arguments, or as a list in a file."""

import argparse
import logging
from collections.abc import Sequence

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import Column, Row, TableOptions, read_table
from hf_crosslingual.tables.layout import is_comment
from hf_crosslingual.text import tidy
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
    table = read_table(path, _COLUMNS, options, _is_entry)
    rows = []
    for row in table:
        if is_comment(row.cells):
            logger.warning("%s, line %d: skipped as a comment: %.60s", path, row.line, " ".join(_filled(row)))
        else:
            rows.append(row)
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


def _is_entry(cells: list[str]) -> bool:
    """In other tables a first row such as `English, Hindi` is a header. Here it is an entry."""
    filled = [cell for cell in cells if cell]
    is_inverted_name = len(filled) > 1 and find_code(", ".join(filled)) is not None  # Arabic, Egyptian
    return is_inverted_name or all(find_code(cell) and cell.casefold() not in _HEADINGS for cell in filled)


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
