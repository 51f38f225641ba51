"""Write findings beside the glossary's own columns, as TSV, CSV, xlsx or JSON lines. Words stay text."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.errors import InputError
from hf_lexrel.audit.auditor import Survey
from hf_lexrel.audit.findings import PLAIN_WORDS, Finding, is_identical

SUFFIXES = (".tsv", ".csv", ".xlsx", ".jsonl")
ADDED_COLUMNS = ("verdict", "relation", "suspicion", "flagged", "identical", *(f"p_{name}" for name in PLAIN_WORDS))
XLSX_MAX_ROWS, XLSX_MAX_CELL = 1_048_576, 32_767

_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"\s*[+-]?[0-9]+([.,][0-9]+)?\s*")
RowWriter = Callable[[Sequence[Any]], object]


def _distinct(names: Sequence[str], prefix: str) -> list[str]:
    """Prefix any name that an earlier column has, as happens when an audit's output is audited again."""
    taken: dict[str, str] = {}
    for name in names:
        while name.casefold() in taken:
            name = prefix + name
        taken[name.casefold()] = name
    return list(taken.values())


def _added_cells(finding: Finding) -> list[Any]:
    probabilities = [round(finding.probabilities[name], 4) if finding.probabilities else "" for name in PLAIN_WORDS]
    marks = ["yes" if mark else "no" for mark in (finding.flagged, is_identical(finding.entry))]
    return [finding.verdict, finding.relation or "", round(finding.suspicion, 4), *marks, *probabilities]


def as_text(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running `=cmd()` or `-ing` as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


@contextmanager
def _delimited_rows(path: Path, suffix: str, verbatim: bool) -> Iterator[RowWriter]:
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    delimiter, encoding = (",", "utf-8-sig") if suffix == ".csv" else ("\t", "utf-8")
    with open(path, "w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        yield writer.writerow if verbatim else lambda row: writer.writerow(map(as_text, row))


@contextmanager
def _workbook_rows(path: Path) -> Iterator[RowWriter]:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Audit")
    sheet.freeze_panes = "A2"

    def make_cell(value: Any) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if len(value) > XLSX_MAX_CELL:
            raise InputError(f"{path.name}: the cell {value[:30]!r}... is too long for xlsx. Write CSV instead.")
        # `_x0007_` is how the format spells a control character.
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(lambda match: f"_x{ord(match[0]):04X}_", value))
        cell.data_type = "s"  # openpyxl would store `=A1` as a formula
        cell.number_format = "@"
        return cell

    try:
        yield lambda row: sheet.append(list(map(make_cell, row)))
    except BaseException:
        sheet.close()
        raise
    workbook.save(path)


@contextmanager
def open_output(path: str | Path, survey: Survey, verbatim: bool = False) -> Iterator[Callable[[Finding], object]]:
    """Yield a function that writes one finding. With `verbatim`, TSV and CSV cells get no protecting apostrophe."""
    suffix, width = Path(path).suffix.lower(), len(survey.header)
    if suffix not in SUFFIXES:
        raise InputError(f"{path}: cannot tell the format from this name. End it with {', '.join(SUFFIXES)}.")
    if suffix == ".xlsx" and survey.entries >= XLSX_MAX_ROWS:
        raise InputError(f"{path}: {survey.entries:,} entries are more than an xlsx sheet holds. Write CSV instead.")
    header = _distinct([*survey.header, *ADDED_COLUMNS], "new_")

    def cells(finding: Finding) -> list[str]:
        return finding.entry.cells + [""] * (width - len(finding.entry.cells))

    def json_line(finding: Finding) -> str:
        record = {**finding.as_json(), "columns": dict(zip(header, cells(finding), strict=False))}
        return json.dumps(record, ensure_ascii=False) + "\n"

    with atomic_file(path) as temporary:
        if suffix == ".jsonl":
            with open(temporary, "w", encoding="utf-8", newline="\n") as file:
                yield lambda finding: file.write(json_line(finding))
            return
        rows = _workbook_rows(temporary) if suffix == ".xlsx" else _delimited_rows(temporary, suffix, verbatim)
        with rows as write_row:
            write_row(header)
            yield lambda finding: write_row(cells(finding) + _added_cells(finding))
