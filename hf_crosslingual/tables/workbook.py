"""Stream the rows of one sheet of an xlsx file. openpyxl parses its XML with defusedxml, so no entity is expanded."""

import datetime
import logging
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from ..errors import InputError
from ..files import MAX_UNPACKED_BYTES, MIB, StrPath, open_binary
from .delimited import Record

logger = logging.getLogger(__name__)

_MAX_ROWS = 1_048_576  # Excel's own limit
_CONTROL_CHARACTER = re.compile("_x(00[01][0-9A-F])_")  # as the format spells one
# openpyxl has no error of its own for a damaged file. RuntimeError is zipfile's, for an encrypted one.
_DAMAGE = (zipfile.BadZipFile, zlib.error, LookupError, ValueError, TypeError, SyntaxError, EOFError, RuntimeError)


class Sheet:
    """The sheet `name`, or else the first visible one with content. Iterating can be repeated, and warns only once."""

    def __init__(self, path: StrPath, name: str | None) -> None:
        self.path, self._name = path, name
        self._warned_of_formulas = False

    def __iter__(self) -> Iterator[Record]:
        with open_binary(self.path) as stream:
            try:
                yield from self._records(stream)
            except InputError:
                raise
            except _DAMAGE as error:
                reason = str(error.__cause__ or error).partition("\n")[0]
                raise InputError(f"{self.path} cannot be read as an xlsx file: {reason}. Save it again.") from error

    def _records(self, stream: IO[bytes]) -> Iterator[Record]:
        from openpyxl.cell.read_only import EMPTY_CELL

        if sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{self.path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB. Save it as CSV."
            )
        formula_rows = self._formula_rows()
        for number, row in enumerate(_quietly(self._open(stream, results=True).rows), 1):
            if number > _MAX_ROWS:
                raise InputError(f"{self.path} has more than the limit of {_MAX_ROWS:,} rows.")
            values = [cell.value for cell in row]
            # Scripts store a word such as `=1` as a formula with no result, which looks like a formatted empty cell.
            if any(cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n" for cell in row):
                written = next(cells for line, cells in formula_rows if line == number)
                for at, cell in enumerate(row):
                    if cell.value is None and cell.data_type == "n" and isinstance(written[at], str):
                        values[at] = written[at]
                        self._warn_of_formula(number)
            yield number, list(map(_text, values))

    def _formula_rows(self) -> Iterator[tuple[int, Any]]:
        with open_binary(self.path) as stream:
            yield from enumerate(_quietly(self._open(stream, results=False).values), 1)

    def _warn_of_formula(self, number: int) -> None:
        if not self._warned_of_formulas:
            logger.warning(
                "%s, line %d: a formula has no saved result, so its text is read. For results, save the file in a "
                "spreadsheet.",
                *(self.path, number),
            )
        self._warned_of_formulas = True

    def _open(self, stream: IO[bytes], results: bool) -> Any:
        import openpyxl

        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(stream, read_only=True, data_only=results).worksheets
        if not sheets:
            raise InputError(f"{self.path} has no sheet of cells.")
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs store a wrong size, which would cut rows off
        titles = ", ".join(sheet.title for sheet in sheets)
        if self._name is None:
            filled = [sheet for sheet in sheets if next(_quietly(sheet.values), None) is not None] or sheets
            self._name = min(filled, key=lambda sheet: sheet.sheet_state != "visible").title
            if len(filled) > 1:
                logger.warning(
                    "%s has the sheets %s. Reading %s; choose another with --sheet.", self.path, titles, self._name
                )
        for sheet in sheets:
            if sheet.title.casefold() == self._name.casefold():
                return sheet
        raise InputError(f"{self.path} has no sheet {self._name!r}. Its sheets are: {titles}.")


def _quietly(rows: Iterable[Any]) -> Iterator[Any]:
    """openpyxl warns of styles and drop-down lists that it would lose on saving. Nothing is saved here."""
    remaining = iter(rows)
    while True:
        with warnings.catch_warnings(action="ignore"):
            row = next(remaining, None)
        if row is None:
            return
        yield row


def _text(value: Any) -> str:
    if isinstance(value, str):
        return re.sub("\r\n?", "\n", _CONTROL_CHARACTER.sub(lambda match: chr(int(match[1], 16)), value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return "" if value is None else str(value)
