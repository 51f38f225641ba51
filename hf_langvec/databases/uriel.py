"""URIEL's documented features: for each language, the mean over the databases that describe it.

The nine features for the place of obliques are faulty in URIEL, and hold WALS's values here.
"""

import difflib
from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from hf_crosslingual.errors import InputError, check_choice
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import load_twins
from hf_langvec.shipped_tables import TABLE_FORMAT, TABLES

PREFIXES = {"syntax": "S_", "phonology": "P_", "inventory": "INV_"}
GROUPS = tuple(PREFIXES)
SCALE = 10_000  # URIEL gives four decimals, so its values are stored exactly as integers
# Glottolog counts the members of Akan, Serbo-Croatian and Norwegian as dialects. WALS has one entry for Azerbaijani's.
_DESCRIBED_AS_ONE = ("aka", "hbs", "nor", "aze")


class Uriel:
    """`values` is (languages, features), from 0 to 1, and NaN where nothing is documented."""

    def __init__(self) -> None:
        self.path = TABLES / "uriel.npz"
        self.codes, self.features, self.sources, levels, self._cells = TABLE_FORMAT.read(
            self.path, "codes", "features", "sources", "levels", "average"
        ).values()
        # The means take a dozen distinct values, so a cell is one byte: a position in `levels`.
        self._levels = np.where(levels < 0, np.nan, levels / SCALE)

    @cached_property
    def values(self) -> np.ndarray:
        values = self._levels.astype(np.float32)[self._cells]
        values.flags.writeable = False
        return values

    def exact_values(self, rows: np.ndarray) -> np.ndarray:
        """Some rows of `values`, in float64 and without unpacking the others. A newer language's row is all NaN."""
        return self._unpacked(self._cells, rows)

    def values_with_loans(self, rows: np.ndarray) -> np.ndarray:
        """As `exact_values`, where a standard variety's gaps are filled from its macrolanguage. Not for evaluation."""
        values = self.exact_values(rows)
        return np.where(np.isnan(values), self._unpacked(self._lendable_cells, lender_rows()[rows]), values)

    def _unpacked(self, cells: np.ndarray, rows: np.ndarray) -> np.ndarray:
        is_listed = np.asarray(rows)[..., None] < len(self.codes)
        return np.where(is_listed, self._levels[cells.take(rows, axis=0, mode="clip")], np.nan)

    @cached_property
    def _lendable_cells(self) -> np.ndarray:
        """Without what a macrolanguage has from a member: the sounds of Egyptian Arabic are not Standard Arabic's."""
        table, cells = load_languages(), self._cells.copy()
        cover_of = {code: cover for code, cover in load_twins().cover_of.items() if cover not in _DESCRIBED_AS_ONE}
        for member, cover in zip(table.rows(cover_of), table.rows(cover_of.values()), strict=True):
            if self.describes(member):
                cells[cover, self._cells[member] > 0] = 0
        return cells

    def columns(self, group: str) -> slice:
        check_choice("feature group", group, GROUPS)
        found = [column for column, name in enumerate(self.features.tolist()) if name.startswith(PREFIXES[group])]
        return slice(found[0], found[-1] + 1)

    def column(self, feature: str) -> int:
        names = self.features.tolist()
        wanted = feature.strip().upper()
        if wanted not in names:
            nearest = ", ".join(difflib.get_close_matches(wanted, names, n=5, cutoff=0))
            raise InputError(f"Unknown feature '{feature}'. Nearest names: {nearest}.")
        return names.index(wanted)

    def labels(self, codes: Iterable[str]) -> np.ndarray:
        """(languages, features) of 0, 1 and NaN. A cell on which the databases split evenly has no label."""
        values = self.exact_values(load_languages().rows(codes)).astype(np.float32)
        return np.where(values == 0.5, np.nan, np.round(values))

    def describes(self, row: int) -> bool:
        """Whether any feature is documented. Level 0 stands for a gap."""
        return row < len(self.codes) and bool(self._cells[row].any())

    def documented_codes(self) -> list[str]:
        """The languages with at least one documented feature."""
        return self.codes[~np.isnan(self.values).all(axis=1)].tolist()

    @cached_property
    def source_masks(self) -> np.ndarray:
        """(languages, features), with one bit for each database that documents the cell."""
        return TABLE_FORMAT.read(self.path, "source_masks")["source_masks"]

    def source_names(self, mask: int) -> tuple[str, ...]:
        return tuple(source for bit, source in enumerate(self.sources.tolist()) if mask >> bit & 1)


@cache
def load_uriel() -> Uriel:
    return Uriel()


@cache
def lender_rows() -> np.ndarray:
    """For each row, that of the macrolanguage whose data it uses, or else its own."""
    table, lender_of = load_languages(), load_twins().lender_of
    rows = np.arange(len(table) + len(table.newer))
    rows[table.rows(lender_of)] = table.rows(lender_of.values())
    return rows


def feature_shares(labels: np.ndarray) -> np.ndarray:
    """How common each feature is. Smoothing gives a tie where there is no label, and never changes the majority."""
    return (np.nansum(labels, axis=0) + 0.5) / ((~np.isnan(labels)).sum(axis=0) + 1)
