"""A user's database in memory, whichever format it came in."""

import logging
import math
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.options import either
from hf_crosslingual.tables.formulas import is_formula_error
from hf_langvec.databases.feature_values import Feature
from hf_langvec.fill.spellings import meanings, possible_gap_marks, spelling_key, usual_spelling

logger = logging.getLogger(__name__)

MISSING_MARKS = ("", "?")
MAX_LANGUAGES, MAX_FEATURES, MAX_CELLS = 5_000, 3_000, 2_000_000


@dataclass(frozen=True)
class LanguageRecord:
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
class TypologyDataset:
    """`cells` holds, by language and feature, each documented value with its weight. Most cells have one value."""

    path: Path  # or what stands for it in messages
    files: list[Path] = field(default_factory=list)  # all that were read
    citation: str = ""
    entries: dict[str, LanguageRecord] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # of the features
    labels: dict[tuple[str, str], str] = field(default_factory=dict)  # by feature and value
    cells: dict[tuple[str, str], dict[str, float]] = field(default_factory=dict)
    references: dict[tuple[str, str], str] = field(default_factory=dict)  # what the database cites for a cell
    missing: Collection[str] = ()  # what marks a gap here, besides MISSING_MARKS
    has_metadata: bool = False  # CLDF's
    has_question_marks: bool = False  # as gaps
    formula_errors: Counter[str] = field(default_factory=Counter)  # which are gaps too

    def is_missing(self, text: str) -> bool:
        if text in MISSING_MARKS or is_formula_error(text):
            return True
        return bool(self.missing) and spelling_key(text) in self._missing_keys

    @cached_property
    def _missing_keys(self) -> set[str]:
        return set(map(spelling_key, self.missing))

    def add_entry(self, entry: LanguageRecord, place: str) -> None:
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
        self.has_question_marks |= value == "?"
        if not self.is_missing(value):
            self.cells.setdefault((language, feature), {})[value] = weight
        elif is_formula_error(value):
            self.formula_errors[value] += 1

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

    def merge_spellings(self) -> None:
        """Respell each value in one way. Values that the database's table of codes explains differently stay apart."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for (_, feature), cell in self.cells.items():
            counts[feature].update(cell.keys())
        respelt: dict[tuple[str, str], str] = {}
        for feature, own in counts.items():
            alike: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
            for value, meaning in meanings(own).items():
                label = self.labels.get((feature, value), value)
                alike[meaning, "" if label == value else label][value] = own[value]
            for spellings in alike.values():
                usual = usual_spelling(spellings)
                respelt |= {(feature, value): usual for value in spellings if value != usual}
        if not respelt:
            return
        for (_, feature), cell in self.cells.items():
            for value in [value for value in cell if (feature, value) in respelt]:
                usual = respelt[feature, value]
                cell[usual] = cell.get(usual, 0) + cell.pop(value)
        pairs = dict.fromkeys(f"{value!r} as {usual!r}" for (_, value), usual in respelt.items())
        logger.warning("Some values are spelt in several ways. Read %s.", first_few(list(pairs)))

    def possible_gap_marks(self) -> list[str]:
        """The values, such as `NA`, that may be meant as gaps. A table of codes, or `missing`, settles it."""
        features = [] if self.missing else [feature for feature in self.features() if len(feature.labels) > 1]
        marks = ((feature.id, mark) for feature in features for mark in possible_gap_marks(feature.labels))
        return list(dict.fromkeys(mark for feature, mark in marks if (feature, mark) not in self.labels))

    def check_gap_marks(self) -> None:
        """Refuse to guess what `NA` means. CLDF's values stand, and so does an `N/A` that was typed beside `?`."""
        marks = [] if self.has_metadata else self.possible_gap_marks()
        if self.has_question_marks:
            marks = [mark for mark in marks if mark.lower() != "n/a"]
        if marks:
            raise InputError(
                f"{self.path} holds {', '.join(marks)}, which may be a value or a gap. If that marks the gaps, pass "
                f"{_missing_option(marks)}. If it is a value, pass {_missing_option(['?'])}."
            )

    def warn_of_oddities(self) -> None:
        features = self.features()
        if empty := [feature.id for feature in features if not feature.labels]:
            logger.warning("No language has a value for %s, so nothing is predicted there.", first_few(empty))
        if errors := self.formula_errors:
            message = "Cells with a spreadsheet's error (%s) are read as gaps: %d."
            logger.warning(message, first_few(list(errors)), errors.total())
        if marks := self.possible_gap_marks():
            logger.warning("%s", gap_mark_advice(marks))
        if several := sum(len(cell) > 1 for cell in self.cells.values()):
            logger.warning(
                "%d cells hold several values. The model learns from the most frequent, or else the first.", several
            )
        spellings = Counter((feature.id, value.casefold()) for feature in features for value in feature.labels)
        if twice := [f"{value!r} in {feature}" for (feature, value), count in spellings.items() if count > 1]:
            logger.warning("Values that differ only in case count as different values: %s.", first_few(twice))

    def without_entries(self, unwanted: set[str]) -> "TypologyDataset":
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


def gap_mark_advice(marks: list[str]) -> str:
    return f"Read as a value: {', '.join(marks)}. If that marks the gaps, pass {_missing_option(marks)}."


def _missing_option(marks: list[str]) -> str:
    joined = shlex.quote(",".join(marks))
    return either(f"--missing={joined}" if joined.startswith("-") else f"--missing {joined}", f"`missing={marks}`")


def _natural(value: str) -> tuple[str, str]:
    """Puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), value), value
