"""Read files of word pairs, with or without labels."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import Column, TableOptions, read_table
from hf_crosslingual.text import clean_term
from hf_lexrel.data.labels import normalize_label

_WORD_COLUMNS = [Column("x"), Column("y")]
_LABEL_COLUMN = Column("label", aliases=("relation",))


class Pair(NamedTuple):
    """Two terms. `candidates` are the translations of `y` into the other language."""

    x: str
    y: str
    label: str | None = None
    candidates: tuple[str, ...] = ()


def read_pairs(path: str | Path, options: TableOptions | None = None) -> Iterator[Pair]:
    """Stream the columns `x` and `y`, found by those headers or else as the first two."""
    for _, values in _read_rows(path, _WORD_COLUMNS, options):
        yield Pair(values["x"], values["y"])


def read_labelled_pairs(
    path: str | Path,
    options: TableOptions | None = None,
    labels: Sequence[str] | None = None,
) -> list[Pair]:
    """Read the columns `x`, `y` and `label`. Each label must spell one of `labels`, if those are given."""
    return [
        Pair(
            values["x"],
            values["y"],
            normalize_label(values["label"], labels, where) if labels else values["label"],
        )
        for where, values in _read_rows(path, [*_WORD_COLUMNS, _LABEL_COLUMN], options)
    ]


def _read_rows(
    path: str | Path, columns: list[Column], options: TableOptions | None
) -> Iterator[tuple[str, dict[str, str]]]:
    found = False
    for row in read_table(path, columns, options or TableOptions()):
        where = f"{path}, line {row.line}"
        values = {column.name: clean_term(row.values.get(column.name, ""), where) for column in columns}
        for name, value in values.items():
            if not value:
                raise InputError(f"{where}: the column {name} is empty. Fill it in, or remove the row.")
        found = True
        yield where, values
    if not found:
        raise InputError(f"{path}: found no word pairs. Expected rows of {', '.join(c.name for c in columns)}.")
