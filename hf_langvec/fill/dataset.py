"""A user's database in memory, whichever format it came in."""

import logging
import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from hf_crosslingual.errors import InputError
from hf_langvec.typology.answers import Feature

logger = logging.getLogger(__name__)

MISSING_MARKS = ("", "?")
MAX_LANGUAGES, MAX_FEATURES, MAX_CELLS = 5_000, 3_000, 2_000_000
_SHOWN = 5


@dataclass(frozen=True)
class Entry:
    """A language as the database describes it. `groups` runs from the family down."""

    id: str
    name: str = ""
    glottocode: str = ""
    iso: str = ""
    groups: tuple[str, ...] = ()
    macroarea: str = ""
    latitude: float = math.nan
    longitude: float = math.nan


@dataclass
class Dataset:
    """`cells` holds, by language and feature, each documented value with its weight. Most cells have one value."""

    path: Path
    files: list[Path] = field(default_factory=list)  # all that were read
    citation: str = ""
    entries: dict[str, Entry] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # of the features
    labels: dict[tuple[str, str], str] = field(default_factory=dict)  # by feature and value
    cells: dict[tuple[str, str], dict[str, float]] = field(default_factory=dict)
    references: dict[tuple[str, str], str] = field(default_factory=dict)  # what the database cites for a cell

    def add_entry(self, entry: Entry, place: str) -> None:
        if not entry.id:
            raise InputError(f"{place}: the language's ID is empty. Fill it, or remove the row.")
        if entry.id in self.entries:
            raise InputError(f"{place}: the language {entry.id!r} stands twice. Give each row an ID of its own.")
        self.entries[entry.id] = entry
        self._check_size()

    def add_feature(self, feature: str, name: str = "") -> None:
        self.names[feature] = name or feature
        self._check_size()

    def add_value(self, language: str, feature: str, value: str, weight: float = 1.0) -> None:
        if value not in MISSING_MARKS:
            self.cells.setdefault((language, feature), {})[value] = weight

    def features(self) -> list[Feature]:
        """Each with the values that occur, in natural order."""
        values: dict[str, set[str]] = {feature: set() for feature in self.names}
        for (_, feature), cell in self.cells.items():
            values[feature].update(cell)
        return [
            Feature(
                feature,
                name,
                {value: self.labels.get((feature, value), value) for value in sorted(values[feature], key=_natural)},
            )
            for feature, name in self.names.items()
        ]

    def warn_of_oddities(self) -> None:
        features = self.features()
        if empty := [feature.id for feature in features if not feature.labels]:
            logger.warning("No language has a value for %s, so nothing is predicted there.", listing(empty))
        if several := sum(len(cell) > 1 for cell in self.cells.values()):
            logger.warning(
                "%d cells hold several values. The model learns from the most frequent, or else the first.", several
            )
        spellings = Counter((feature.id, value.casefold()) for feature in features for value in feature.labels)
        if twice := [f"{value!r} in {feature}" for (feature, value), count in spellings.items() if count > 1]:
            logger.warning("Values that differ only in case count as different values: %s.", listing(twice))

    def without_entries(self, unwanted: set[str]) -> "Dataset":
        return replace(self, entries={key: entry for key, entry in self.entries.items() if key not in unwanted})

    def _check_size(self) -> None:
        counts = {
            "languages": (len(self.entries), MAX_LANGUAGES),
            "features": (len(self.names), MAX_FEATURES),
            "cells": (len(self.entries) * len(self.names), MAX_CELLS),
        }
        for what, (count, limit) in counts.items():
            if count > limit:
                raise InputError(f"{self.path} has more than the limit of {limit:,} {what}. Fill it in parts.")


def listing(names: list[str]) -> str:
    return ", ".join(names[:_SHOWN]) + (f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else "")


def _natural(value: str) -> tuple[str, str]:
    """Puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), value), value
