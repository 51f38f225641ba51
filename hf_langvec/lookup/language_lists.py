"""Read the languages that a command is given: as arguments, or as a list in a file."""

import argparse
from collections.abc import Sequence

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import Column, TableOptions, read_table

from ..typology.resolve import find_code, resolve_language

_HEADINGS = ("code", "iso", "iso639-3", "iso code", "language code", "glottocode", "lang", "languages", "codes", "name")


def given_languages(arguments: Sequence[str], args: argparse.Namespace, path: str | None) -> list[str]:
    """The languages of a command line, and then those of its file, which `args` says how to read."""
    return split_languages(arguments) + (read_language_list(path, TableOptions.from_arguments(args)) if path else [])


def split_languages(arguments: Sequence[str]) -> list[str]:
    """Languages may be separate arguments, or joined by commas. A name that holds a comma stays whole."""
    parts = (text.split(",") if "," in text and not find_code(text) else [text] for text in arguments)
    return [language for part in parts for language in part if language.strip() or len(part) == 1]


def read_language_list(path: str, options: TableOptions | None = None) -> list[str]:
    """The ISO 639-3 code of each row's language: from a column such as `language` or `code`, or else the first.

    A file of one row and no header is a list that runs across, such as `hin, urd, pan`.
    """
    table = read_table(path, [Column("language", aliases=_HEADINGS)], options)
    rows = list(table)
    entries = [(row.line, row.values["language"]) for row in rows]
    if len(rows) == 1 and table.header is None and not (options and options.columns):
        entries = [(rows[0].line, cell) for cell in rows[0].cells if cell.strip()]
    codes = []
    for line, language in entries:
        try:
            codes.append(resolve_language(language, warn=False).code)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
    return codes
