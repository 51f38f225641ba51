"""Read a CLDF StructureDataset.

pycldf reads the metadata. The rows are read as text, since a declared datatype would respell `01`, and a declared
null would turn `N/A` into a gap.
"""

import csv
import json
import warnings
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import COMPRESSIONS, MAX_UNPACKED_BYTES, MIB
from hf_crosslingual.tables.formulas import unescape_formula
from hf_crosslingual.text import read_lines, read_text
from hf_langvec.fill.dataset import TypologyDataset
from hf_langvec.fill.long_tables import Component, gather

_COMPONENTS = {  # each with its usual file
    "ValueTable": "values.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
    "CodeTable": "codes.csv",
}
# pycldf has no error of its own.
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, AssertionError, RecursionError)


def read_cldf(path: Path, encoding: str | None = None, missing: Collection[str] = ()) -> TypologyDataset:
    described = _read_metadata(path)
    tables = {name: described[name] for name in _COMPONENTS if name in described.components}
    if "ValueTable" not in tables:
        raise InputError(f"{path} describes no ValueTable. Expected the metadata of a CLDF StructureDataset.")
    citation = described.properties.get("dc:bibliographicCitation") or described.properties.get("dc:title") or ""
    with TemporaryDirectory() as scratch:
        components = {
            name: _component(path, table, table.dialect or described.tablegroup.dialect, encoding, Path(scratch))
            for name, table in tables.items()
        }
        return gather(TypologyDataset(path, [path], str(citation), missing=missing, has_metadata=True), components)


def read_without_metadata(values: Path, encoding: str | None = None, missing: Collection[str] = ()) -> TypologyDataset:
    """`values` is a values.csv, with other tables beside it under their usual names."""
    components = {}
    with TemporaryDirectory() as scratch:
        for name, file in _COMPONENTS.items():
            if path := find_table(values.with_name(file)):
                records = _records(_unzipped(path, Path(scratch)), None, encoding)
                components[name] = Component(path, next(records, (0, []))[1], records)
        return gather(TypologyDataset(values, missing=missing), components)


def find_table(path: Path) -> Path | None:
    """The file itself, or a compressed copy under its name."""
    candidates = (path.with_name(path.name + suffix) for suffix in ("", ".zip", *COMPRESSIONS))
    return next((candidate for candidate in candidates if candidate.is_file()), None)


def _read_metadata(path: Path) -> Any:
    import pycldf

    text = read_text(path)
    try:
        metadata = json.loads(text)
        # csvw would fetch a schema or a dialect that is given as an address.
        parts = [metadata, *metadata["tables"]]
        if any(isinstance(part.get(key), str) for part in parts for key in ("tableSchema", "dialect")):
            raise ValueError("a schema or dialect stands in another file")
        with warnings.catch_warnings(action="ignore"):
            described = pycldf.Dataset(pycldf.dataset.TableGroup.fromvalue(metadata))
            _ = described.components
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Mend it there.") from None
    except _DAMAGE as error:
        raise InputError(f"{path} is not CLDF metadata ({error}). Check it with `cldf validate`.") from error
    return described


def _component(metadata: Path, table: Any, dialect: Any, encoding: str | None, scratch: Path) -> Component:
    path = find_table(metadata.parent / str(table.url))
    if path is None:
        raise InputError(f"{metadata} names the table {table.url}, which is not beside it. Copy the whole data set.")
    columns = [column for column in table.tableSchema.columns if not column.virtual]
    terms = {str(column.propertyUrl).rpartition("#")[2]: column.header for column in columns if column.propertyUrl}
    if encoding is None and dialect and not dialect.encoding.lower().startswith("utf-8"):
        encoding = dialect.encoding
    records = _records(_unzipped(path, scratch), dialect, encoding)
    if dialect and not dialect.header:
        return Component(path, [column.header for column in columns], records, terms)
    return Component(path, next(records, (0, []))[1], records, terms)


def _unzipped(path: Path, scratch: Path) -> Path:
    if path.suffix != ".zip":
        return path
    try:
        with zipfile.ZipFile(path) as archive:
            member = next(entry for entry in archive.infolist() if entry.filename.endswith(path.stem))
            if member.file_size > MAX_UNPACKED_BYTES:
                raise InputError(f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB.")
            return Path(archive.extract(member, scratch))
    except (zipfile.BadZipFile, StopIteration, RuntimeError) as error:
        raise InputError(f"{path} holds no readable {path.stem}. Unpack it yourself first.") from error


def _records(path: Path, dialect: Any, encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    """Not the reader of users' tables: CLDF states its dialect, and a description may run over hundreds of lines."""
    layout = dialect.as_python_formatting_parameters() if dialect else {}
    reader = csv.reader((f"{line}\n" for line in read_lines(path, encoding)), **layout | {"strict": True})
    skipped, comment = (dialect.skipRows, dialect.commentPrefix) if dialect else (0, None)
    try:
        for cells in reader:
            if reader.line_num > skipped and any(cells) and not (comment and cells[0].startswith(comment)):
                yield reader.line_num, [unescape_formula(cell).strip() for cell in cells]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: not valid CSV ({error}). Check its quotes.") from None
