"""WALS and Grambank side by side, with a row for each language."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from hf_langvec.databases.applicability import always_applies
from hf_langvec.databases.columns import MISSING, Columns
from hf_langvec.databases.exclusions import find_exclusions
from hf_langvec.databases.uriel import feature_shares
from hf_langvec.databases.wals_grambank import NO_ROW, TITLES, load_database
from hf_langvec.languages.glottolog import NO_LANGUOID, load_glottolog
from hf_langvec.languages.table import Language
from hf_langvec.profile.databases.topics import stand_in
from hf_langvec.profile.predictor.model import load_model
from hf_langvec.profile.predictor.neighbour_opinions import neighbour_weights


@dataclass(frozen=True)
class Pool:
    """The languages that either database documents or that have a text. `values` has WALS's features first."""

    languoids: np.ndarray  # sorted
    values: np.ndarray
    columns: Columns
    feature_ids: list[str]
    hidden_rows: Sequence[int] = ()  # in a test, these languages have no values, and their texts point to no one

    @cached_property
    def labels(self) -> np.ndarray:
        return self.columns.labels(self.values)

    @cached_property
    def shares(self) -> np.ndarray:
        return feature_shares(self.labels).astype(np.float32)

    @cached_property
    def exclusions(self) -> np.ndarray:
        """(all values, all values). A feature that may not apply to the language excludes nothing."""
        always = np.array(list(map(always_applies, self.feature_ids)))[self.columns.feature_of_value]
        return find_exclusions(self.values, self.columns) & always[:, None]

    @cached_property
    def languages(self) -> list[Language]:
        return list(map(load_glottolog().language, self.languoids.tolist()))

    @cached_property
    def text_rows(self) -> np.ndarray:
        """Those of the profile model's training languages."""
        return self.rows(load_model().codes.tolist())

    @cached_property
    def stand_ins(self) -> np.ndarray:
        """For each column, the URIEL feature of its topic."""
        return np.array(list(map(stand_in, self.feature_ids)))[self.columns.features]

    def rows(self, codes: Sequence[str]) -> np.ndarray:
        """The row of each code's language, or NO_ROW."""
        languoids = np.array(_languoids(codes))
        return np.where(np.isin(languoids, self.languoids), self.languoids.searchsorted(languoids), NO_ROW)

    def values_of(self, rows: np.ndarray) -> np.ndarray:
        return np.where(rows[:, None] == NO_ROW, MISSING, self.values[rows])

    def without(self, hidden: np.ndarray) -> "Pool":
        return replace(
            self, values=np.where(hidden[:, None], MISSING, self.values), hidden_rows=np.flatnonzero(hidden).tolist()
        )

    def neighbour_weights(self, languages: Sequence[Language], own_rows: np.ndarray) -> np.ndarray:
        """As for URIEL. A variety gets no vote from its own language either."""
        return neighbour_weights(languages, self.languages) * (own_rows[:, None] != np.arange(len(self.values)))


def _languoids(codes: Sequence[str]) -> list[int]:
    glottolog = load_glottolog()
    return [glottolog.language_of(glottolog.find(code)) for code in codes]


@cache
def load_pool() -> Pool:
    glottolog, databases = load_glottolog(), list(map(load_database, TITLES))
    entries = [row for database in databases for row in database.languoids[: len(database.values)].tolist()]
    languoids = sorted({*map(glottolog.language_of, entries), *_languoids(load_model().codes.tolist())} - {NO_LANGUOID})
    codes = [glottolog.glottocodes[languoid] for languoid in languoids]
    return Pool(
        np.array(languoids),
        np.hstack([database.values_of(codes) for database in databases]),
        Columns(np.concatenate([database.columns.sizes for database in databases])),
        [feature.id for database in databases for feature in database.features],
    )
