"""Read files of word pairs, with or without labels."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.tables import Column, Row, TableOptions, read_table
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
    for row in read_table(path, _WORD_COLUMNS, options):
        yield Pair(row.values["x"], row.values["y"])


def read_labelled_rows(path: str | Path, options: TableOptions | None = None) -> list[Row]:
    return list(read_table(path, [*_WORD_COLUMNS, _LABEL_COLUMN], options))


def labelled_pairs(rows: Iterable[Row], path: str | Path, labels: Sequence[str] | None = None) -> list[Pair]:
    return [
        Pair(
            values["x"],
            values["y"],
            normalize_label(values["label"], labels, f"{path}, line {line}") if labels else values["label"],
        )
        for line, values, _ in rows
    ]


def read_labelled_pairs(
    path: str | Path, options: TableOptions | None = None, labels: Sequence[str] | None = None
) -> list[Pair]:
    """Read the columns `x`, `y` and `label`. Each label must spell one of `labels`, if those are given."""
    return labelled_pairs(read_labelled_rows(path, options), path, labels)
