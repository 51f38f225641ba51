"""Write rows as TSV, CSV or xlsx, so that a spreadsheet keeps words as text."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from hf_crosslingual.errors import InputError
from hf_lexrel.data.termbases.xml_files import NOT_IN_XML

TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")
XLSX_MAX_ROWS, XLSX_MAX_CELL = 1_048_576, 32_767

_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"\s*[+-]?[0-9]+([.,][0-9]+)?\s*")
RowWriter = Callable[[Sequence[Any]], object]


def as_text(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running `=cmd()` or `-ing` as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def open_rows(
    path: Path, suffix: str, title: str, verbatim: bool = False, format_sheet: Callable[[Any], object] | None = None
) -> AbstractContextManager[RowWriter]:
    """Write rows in the format that `suffix` names. With `verbatim`, TSV and CSV cells get no protecting apostrophe.

    In xlsx, `title` names the sheet, and `format_sheet` is given it before the first row.
    """
    return _workbook_rows(path, title, format_sheet) if suffix == ".xlsx" else _delimited_rows(path, suffix, verbatim)


@contextmanager
def _delimited_rows(path: Path, suffix: str, verbatim: bool) -> Iterator[RowWriter]:
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    delimiter, encoding = (",", "utf-8-sig") if suffix == ".csv" else ("\t", "utf-8")
    with open(path, "w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        yield writer.writerow if verbatim else lambda row: writer.writerow(map(as_text, row))


@contextmanager
def _workbook_rows(path: Path, title: str, format_sheet: Callable[[Any], object] | None) -> Iterator[RowWriter]:
    from openpyxl import Workbook
    from openpyxl.cell.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    if format_sheet:
        format_sheet(sheet)

    def make_cell(value: Any) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if len(value) > XLSX_MAX_CELL:
            raise InputError(f"{path.name}: the cell {value[:30]!r}... is too long for xlsx. Write CSV instead.")
        # `_x0007_` is how the format spells a control character.
        cell = WriteOnlyCell(sheet, NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", value))
        cell.data_type = "s"  # openpyxl would store `=A1` as a formula
        cell.number_format = "@"
        return cell

    try:
        yield lambda row: sheet.append(list(map(make_cell, row)))
    except BaseException:
        sheet.close()
        raise
    workbook.save(path)
