"""Read the languages that a command is given: as arguments, or as a list in a file."""

import argparse
import logging
from collections.abc import Sequence

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import Column, Row, TableOptions, read_table
from hf_crosslingual.tables.layout import is_comment
from hf_crosslingual.text import tidy
from hf_langvec.languages.columns import LANGUAGE_HEADINGS
from hf_langvec.languages.resolve import Beyond, NamedLanguage, find_code, name_languages, warn_of_clashes

logger = logging.getLogger(__name__)

_COLUMNS = [Column("code or name", aliases=LANGUAGE_HEADINGS, allow_empty=True)]


def given_languages(
    arguments: Sequence[str], args: argparse.Namespace, path: str | None, beyond: Beyond | None = None
) -> list[NamedLanguage]:
    """The languages of a command line, and then those of its file, which `args` says how to read."""
    return name_entries(given_entries(arguments, args, path), args, beyond)


def given_entries(arguments: Sequence[str], args: argparse.Namespace, path: str | None) -> list[tuple[str, str]]:
    """The same as they are written, each after its place."""
    entries = [("", language) for language in split_languages(arguments)]
    return entries + (_listed(path, TableOptions.from_arguments(args)) if path else [])


def candidate_languages(args: argparse.Namespace) -> list[NamedLanguage] | None:
    """Those of --among and --among-file, if either is given."""
    return given_languages(args.among or [], args, args.among_file) if args.among or args.among_file else None


def name_entries(
    entries: Sequence[tuple[str, str]], args: argparse.Namespace, beyond: Beyond | None = None
) -> list[NamedLanguage]:
    """Resolve (place, language) pairs as --scheme and --skip-unknown ask."""
    places, languages = [place for place, _ in entries], [language for _, language in entries]
    named = name_languages(languages, args.scheme, args.skip_unknown, places, beyond)
    if args.scheme is None:
        warn_of_clashes(named)
    return named


def split_languages(arguments: Sequence[str]) -> list[str]:
    """Languages may be separate arguments, or joined by commas. A name that holds a comma stays whole."""
    parts = (text.split(",") if "," in text and not find_code(text) else [text] for text in arguments)
    languages = [language for part in parts for language in part if language.strip() or len(part) == 1]
    if arguments and not languages:
        raise InputError("Found only commas. Expected a code or a name.")
    return languages


def _listed(path: str, options: TableOptions) -> list[tuple[str, str]]:
    """The place and the language of each row: from a column such as `code` or `language`, or else the first.

    A file of one row and no header is a list that runs across, such as `hin, urd, pan`.
    """
    table = read_table(path, _COLUMNS, options, _is_entry, ragged=True)
    rows = []
    for row in table:
        if is_comment(row.cells):
            logger.warning("%s, line %d: skipped as a comment: %.60s", path, row.line, " ".join(_filled(row)))
        else:
            rows.append(row)
    if not rows:
        raise InputError(f"{path} holds no language. List the languages, one a row.")
    entries = _chosen_cells(rows) if table.header or options.columns else _entries_without_header(rows, path)
    for line, language in entries:
        if not language:
            raise InputError(f"{path}, line {line}: the language's cell is empty. Fill it, or see --columns.")
    places = [f"{path}, line {line}" for line, _ in entries]
    if not table.header and not find_code(entries[0][1]):
        places[0] += " (if this row is a title, put # before it)"
    return [(place, language) for place, (_, language) in zip(places, entries, strict=True)]


def _is_entry(cells: list[str]) -> bool:
    """In other tables a first row such as `English, Hindi` is a header. Here it is an entry."""
    filled = [cell for cell in cells if cell]
    is_inverted_name = len(filled) > 1 and find_code(", ".join(filled)) is not None  # Arabic, Egyptian
    return is_inverted_name or all(find_code(cell) and cell.casefold() not in LANGUAGE_HEADINGS for cell in filled)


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
