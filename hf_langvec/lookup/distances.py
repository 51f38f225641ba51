"""Six distances between languages, each from 0 to 1 and each with a count of the documented facts under it.

Lack of data never gives 0. A predicted feature adds its uncertainty, and a distance with nothing to rest on is NaN.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from hf_crosslingual.errors import InputError
from hf_langvec.lookup.features import load_filled
from hf_langvec.lookup.kinds import DISTANCE_KINDS, GROUP_OF_DISTANCE
from hf_langvec.lookup.vectors import learned_vectors
from hf_langvec.typology.languages import load_languages
from hf_langvec.typology.neighbours import as_languages, genetic_distances, geographic_distances
from hf_langvec.typology.resolve import resolve_codes

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Distances:
    """`values` and `documented` are (rows, columns). `documented` counts what is documented for both languages."""

    kind: str
    rows: list[str]
    columns: list[str]
    values: np.ndarray
    documented: np.ndarray

    def record(self, row: int, column: int) -> dict[str, float | None]:
        value = float(self.values[row, column])
        distance = None if math.isnan(value) else round(value, 6)
        return {"distance": distance, "documented": int(self.documented[row, column])}

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.values, pd.Index(self.rows, name="language"), self.columns)


def get_distances(
    languages: str | Iterable[str],
    others: str | Iterable[str] | None = None,
    kind: str = "syntactic",
    documented_only: bool = False,
    vectors: str = "mtboth",
) -> Distances:
    """The distances from `languages` to `others`, or among `languages`.

    `documented_only` compares only the features that both languages document. `vectors` chooses the learned vectors.
    """
    rows = resolve_codes(languages)
    columns = rows if others is None else resolve_codes(others)
    return distances_between(rows, columns, kind, documented_only, vectors)


def distances_between(rows: list[str], columns: list[str], kind: str, documented_only: bool, vectors: str) -> Distances:
    """As `get_distances`, for ISO 639-3 codes that are already resolved."""
    if kind in GROUP_OF_DISTANCE:
        values, documented = _typological(rows, columns, GROUP_OF_DISTANCE[kind], documented_only)
    elif kind == "genetic":
        values = genetic_distances(rows, columns)
        documented = np.minimum.outer(_levels(rows), _levels(columns))
    elif kind == "geographic":
        values = geographic_distances(rows, columns)
        documented = np.where(np.isnan(values), 0, 2)  # latitude and longitude
    elif kind == "learned":
        values = (1 - np.clip(_directions(rows, vectors) @ _directions(columns, vectors).T, -1, 1)) / 2
        documented = np.zeros(values.shape, dtype=int)
    else:
        raise InputError(f"Unknown distance '{kind}'. Expected one of {', '.join(DISTANCE_KINDS)}.")
    table = load_languages()
    values[(table.rows(rows)[:, None] == table.rows(columns)) & ~np.isnan(values)] = 0
    return Distances(kind, rows, columns, values, documented.astype(np.int16))


def _typological(rows: list[str], columns: list[str], group: str, documented_only: bool) -> tuple[np.ndarray, ...]:
    """The expected share of features on which two languages differ: the mean of p(1 - q) + q(1 - p)."""
    table, filled = load_languages(), load_filled()
    features = filled.uriel.columns(group)
    sides = []
    for positions in table.rows(rows), table.rows(columns):
        known = filled.documented(positions)[:, features].astype(np.float64)
        present = filled.probabilities(positions)[:, features]
        weight = known if documented_only else 1
        sides.append((known, present * weight, (1 - present) * weight))
    (row_known, row_present, row_absent), (column_known, column_present, column_absent) = sides
    documented = row_known @ column_known.T
    differences = np.hstack([row_present, row_absent]) @ np.hstack([column_absent, column_present]).T
    differences /= np.where(documented > 0, documented, np.nan) if documented_only else row_known.shape[1]
    return differences, documented


def _levels(codes: list[str]) -> np.ndarray:
    """How many levels of the family tree are known above each language. An isolate has one: its own family."""
    return np.array([max(len(language.lineage), 1) * language.is_classified for language in as_languages(codes)])


def _directions(codes: list[str], kind: str) -> np.ndarray:
    """Standardised vectors of unit length, so that no part of a joined vector dominates. NaN without a vector."""
    rows, table = learned_vectors(kind)
    chosen = table[[rows.get(code, 0) for code in codes]].astype(np.float64)
    standardised = (chosen - table.mean(axis=0)) / (table.std(axis=0) + 1e-12)
    standardised[[code not in rows for code in codes]] = np.nan
    return standardised / np.linalg.norm(standardised, axis=1, keepdims=True)
