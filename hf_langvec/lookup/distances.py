"""Eight distances between languages, each from 0 to 1 and each with a count of the documented facts under it.

Lack of data never gives 0. A predicted feature counts by how sure it is, and a distance with nothing to rest on is NaN.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from hf_crosslingual.errors import InputError
from hf_crosslingual.unit_vectors import standardised_directions, unit_length
from hf_langvec.estimators.neighbours import as_languages, genetic_distances, geographic_distances
from hf_langvec.languages.resolve import NamedLanguage, Queries, resolve_named
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.features import load_filled
from hf_langvec.lookup.kinds import DISTANCE_KINDS, GROUP_OF_DISTANCE
from hf_langvec.lookup.lexical import lexical_distances
from hf_langvec.lookup.scripts import script_distances
from hf_langvec.lookup.vectors import learned_vectors

if TYPE_CHECKING:
    import pandas as pd

BLOCK_CELLS = 250_000


@dataclass(frozen=True)
class Distances:
    """`values` and `documented` are (rows, columns). `documented` counts what is documented for both languages.

    `given_rows` and `given_columns` hold the languages as they were named.
    """

    kind: str
    rows: list[str]
    columns: list[str]
    values: np.ndarray
    documented: np.ndarray
    given_rows: list[str] = field(default_factory=list)
    given_columns: list[str] = field(default_factory=list)

    def record(self, row: int, column: int) -> dict[str, float | None]:
        value = float(self.values[row, column])
        distance = None if math.isnan(value) else round(value, 6)
        return {"distance": distance, "documented": int(self.documented[row, column])}

    def to_frame(self, by_given: bool = False) -> "pd.DataFrame":
        import pandas as pd

        if by_given:
            index = pd.Index(self.given_rows or self.rows, name="given")
            return pd.DataFrame(self.values, index, self.given_columns or self.columns)
        return pd.DataFrame(self.values, pd.Index(self.rows, name="language"), self.columns)


def get_distances(
    languages: Queries,
    others: Queries | None = None,
    kind: str = "syntactic",
    documented_only: bool = False,
    vectors: str = "fitted",
) -> Distances:
    """The distances from `languages` to `others`, or among `languages`.

    `documented_only` compares only the features that both languages document. `vectors` chooses the learned vectors.
    """
    rows = resolve_named(languages)
    columns = rows if others is None else resolve_named(others)
    return distances_between(rows, columns, kind, documented_only, vectors)


def distance_blocks(
    languages: Sequence[NamedLanguage], kinds: Sequence[str], documented_only: bool, vectors: str
) -> Iterator[tuple[int, list[Distances]]]:
    """The distances among many languages, a few rows at a time: the first row's number, and a block for each kind."""
    height = max(BLOCK_CELLS // len(languages), 1)
    for start in range(0, len(languages), height):
        rows = languages[start : start + height]
        yield start, [distances_between(rows, languages, kind, documented_only, vectors) for kind in kinds]


def distances_between(
    rows: Sequence[NamedLanguage], columns: Sequence[NamedLanguage], kind: str, documented_only: bool, vectors: str
) -> Distances:
    """As `get_distances`, for languages that are already resolved."""
    sides = rows, columns
    row_codes, column_codes = ([language.code for language in side] for side in sides)
    given_rows, given_columns = ([language.given for language in side] for side in sides)
    if kind == "script":
        values = script_distances(*sides)
        documented = ~np.isnan(values)
    else:
        values, documented = _between_codes(row_codes, column_codes, kind, documented_only, vectors)
    return Distances(kind, row_codes, column_codes, values, documented.astype(np.int16), given_rows, given_columns)


def _between_codes(
    rows: list[str], columns: list[str], kind: str, documented_only: bool, vectors: str
) -> tuple[np.ndarray, np.ndarray]:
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
    elif kind == "lexical":
        values, documented = lexical_distances(rows, columns)
    else:
        raise InputError(f"Unknown distance '{kind}'. Expected one of {', '.join(DISTANCE_KINDS)}.")
    table = load_languages()
    values[(table.rows(rows)[:, None] == table.rows(columns)) & ~np.isnan(values)] = 0
    return values, documented


def _typological(rows: list[str], columns: list[str], group: str, documented_only: bool) -> tuple[np.ndarray, ...]:
    """The expected share of features on which two languages differ: the mean of p(1 - q) + q(1 - p).

    A feature weighs |2p - 1| |2q - 1|. In a plain mean, the toss-ups of a little-described language would put it far
    from everything, even from its twin. A language without predictions can be compared only by `documented_only`.
    """
    table, filled = load_languages(), load_filled()
    features = filled.uriel.columns(group)
    sides = []
    for positions in table.rows(rows), table.rows(columns):
        known = filled.documented(positions)[:, features].astype(np.float64)
        present = np.nan_to_num(filled.probabilities(positions)[:, features])
        weight = known if documented_only else np.abs(2 * present - 1) * filled.is_predicted(positions)[:, None]
        sides.append((known, weight, present * weight, (1 - present) * weight))
    row_known, row_weight, row_present, row_absent = sides[0]
    column_known, column_weight, column_present, column_absent = sides[1]
    documented = row_known @ column_known.T
    differences = np.hstack([row_present, row_absent]) @ np.hstack([column_absent, column_present]).T
    weights = row_weight @ column_weight.T
    return differences / np.where(weights > 0, weights, np.nan), documented


def _levels(codes: list[str]) -> np.ndarray:
    """How many levels of the family tree are known above each language. An isolate has one: its own family."""
    return np.array([max(len(language.lineage), 1) * language.is_classified for language in as_languages(codes)])


def _directions(codes: list[str], kind: str) -> np.ndarray:
    """NaN for a language without a learned vector."""
    rows, table = learned_vectors(kind)
    twins = {standard_code(code): row for code, row in rows.items()}
    positions = [rows.get(code, twins.get(standard_code(code), -1)) for code in codes]
    directions = unit_length(table.astype(np.float64)) if kind == "fitted" else standardised_directions(table)
    return np.vstack([directions, np.full(table.shape[1], np.nan)])[positions]
