"""Stream the rows of one sheet of an xlsx file. openpyxl parses its XML with defusedxml, so no entity is expanded."""

import logging
import zipfile
from collections.abc import Iterator
from typing import Any

from ..errors import InputError
from ..files import MAX_UNPACKED_BYTES, MIB, StrPath, open_binary
from .delimited import Record

logger = logging.getLogger(__name__)

_MAX_ROWS = 1_048_576  # Excel's own limit


def workbook_records(path: StrPath, sheet_name: str | None) -> Iterator[Record]:
    import openpyxl

    with open_binary(path) as stream:
        try:
            if sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB. Save it as CSV."
                )
            workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            for number, row in enumerate(_choose_sheet(workbook, sheet_name, path).values, 1):
                if number > _MAX_ROWS:
                    raise InputError(f"{path} has more than the limit of {_MAX_ROWS:,} rows.")
                yield number, ["" if value is None else str(value) for value in row]
        except InputError:
            raise
        except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, EOFError) as error:
            reason = str(error.__cause__ or error).partition("\n")[0]
            raise InputError(f"{path} cannot be read as an xlsx file: {reason}") from error


def _choose_sheet(workbook: Any, name: str | None, path: StrPath) -> Any:
    sheets = workbook.worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs store a wrong size, which would cut rows off
    titles = ", ".join(sheet.title for sheet in sheets)
    if name is not None:
        named = [sheet for sheet in sheets if sheet.title.casefold() == name.casefold()]
        if not named:
            raise InputError(f"{path} has no sheet {name!r}. Its sheets are: {titles}.")
        return named[0]
    filled = [sheet for sheet in sheets if next(sheet.values, None) is not None] or sheets
    if len(filled) > 1:
        logger.warning("%s has the sheets %s. Reading %s; choose another with --sheet.", path, titles, filled[0].title)
    return filled[0]
