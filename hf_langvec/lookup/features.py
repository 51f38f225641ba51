"""Every feature of any language: the documented value where there is one, and a shipped prediction elsewhere."""

import logging
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from hf_crosslingual.errors import first_few
from hf_langvec.databases.feature_rules import made_consistent
from hf_langvec.databases.uriel import lender_rows, load_uriel
from hf_langvec.languages.predictability import warn_of_unpredicted, why_unpredicted
from hf_langvec.languages.resolve import NamedLanguage, Queries, resolve_named
from hf_langvec.languages.table import load_languages
from hf_langvec.languages.twins import load_twins
from hf_langvec.shipped_tables import TABLE_FORMAT, TABLES

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

PREDICTION_STEPS = 250  # a stored prediction is one byte
_FEW_FEATURES = 10


def as_steps(probabilities: np.ndarray) -> np.ndarray:
    """Only documented values are ever 0 or 1."""
    return np.clip(np.round(probabilities * PREDICTION_STEPS), 1, PREDICTION_STEPS - 1)


class FilledTable:
    """URIEL with its gaps filled. Its methods take rows of the language table.

    What is documented for a macrolanguage as a whole counts as documented for its standard variety.
    """

    def __init__(self) -> None:
        self.uriel = load_uriel()
        self._steps, self._has_text = TABLE_FORMAT.read(TABLES / "predictions.npz", "steps", "has_text").values()
        self._reasons: dict[int, str] = {}

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        """NaN in the gaps of a language for which nothing is predicted."""
        values = self.uriel.values_with_loans(rows)
        is_filled = np.isnan(values) & self.is_predicted(rows)[:, None]
        stored = np.where(is_filled, self._steps[rows] / PREDICTION_STEPS, values)
        agreed = made_consistent(stored, is_filled, self.uriel.features.tolist())
        return np.where(is_filled, as_steps(agreed) / PREDICTION_STEPS, values)

    def is_predicted(self, rows: np.ndarray) -> np.ndarray:
        return np.array([not self._why_unpredicted(row) for row in rows.tolist()], dtype=bool)

    def unpredicted(self, codes: Iterable[str]) -> dict[str, str]:
        """Those of `codes` for which nothing is predicted, by name, each with the reason."""
        table = load_languages()
        return {str(table[code]): reason for code in codes if (reason := self._why_unpredicted(table.row(code)))}

    def documented(self, rows: np.ndarray) -> np.ndarray:
        return ~np.isnan(self.uriel.values_with_loans(rows))

    def evidence(self, row: int) -> list[tuple[str, ...]]:
        """For each feature, the databases that document it, or the kinds of evidence behind its prediction."""
        lender = int(lender_rows()[row])
        masks, lender_masks = self._source_masks(row), self._source_masks(lender)
        used = {"text": self._has_text[row], "neighbours": True, "other features": any(masks)}
        names = {mask: self.uriel.source_names(mask) for mask in {*masks, *lender_masks}}
        names[0] = tuple(kind for kind, present in used.items() if present)
        table = load_languages()
        credit = "" if lender == row else f"via {table[table.codes[lender]]}"
        return [
            (*names[lent], credit) if is_documented and not own else names[own]
            for own, lent, is_documented in zip(masks, lender_masks, self.documented(np.array([row]))[0], strict=True)
        ]

    def _why_unpredicted(self, row: int) -> str:
        if row not in self._reasons:
            self._reasons[row] = why_unpredicted(load_languages().outline(row), self.uriel.describes(row))
        return self._reasons[row]

    def _source_masks(self, row: int) -> list[int]:
        masks = self.uriel.source_masks
        return masks[row].tolist() if row < len(masks) else [0] * masks.shape[1]


@cache
def load_filled() -> FilledTable:
    return FilledTable()


@dataclass(frozen=True)
class Features:
    """`probabilities` and `documented` are (languages, features), in the order of `codes` and `names`.

    `given` holds the languages as they were named. A probability is NaN where nothing is documented or predicted, as
    for the sounds of a sign language. Records leave such cells out.
    """

    codes: list[str]
    names: list[str]
    probabilities: np.ndarray
    documented: np.ndarray
    given: list[str] = field(default_factory=list)

    def records(self) -> Iterable[dict[str, Any]]:
        """One plain dictionary a language, as `langvec features --json` prints it."""
        table, filled = load_languages(), load_filled()
        columns = {name: filled.uriel.column(name) for name in self.names}
        rows = zip(self.given or self.codes, self.codes, self.probabilities, self.documented, strict=True)
        for given, code, probabilities, documented in rows:
            evidence = filled.evidence(table.row(code))
            features = {
                name: {
                    "probability": probability,
                    "source": "documented" if is_documented else "predicted",
                    "evidence": list(evidence[columns[name]]),
                }
                for name, probability, is_documented in zip(self.names, probabilities.tolist(), documented, strict=True)
                if not math.isnan(probability)
            }
            yield {"given": given, "language": code, "name": table[code].name, "features": features}

    def to_frame(self, by_given: bool = False) -> "pd.DataFrame":
        """One row a language, under its code or as it was given, and one column a feature."""
        import pandas as pd

        index = pd.Index(self.given or self.codes, name="given") if by_given else pd.Index(self.codes, name="language")
        return pd.DataFrame(self.probabilities, index, self.names)

    def to_long_frame(self) -> "pd.DataFrame":
        """One row a cell, with the columns language, feature, probability, source, evidence and given."""
        import pandas as pd

        rows = [
            {**record, **cell, "feature": name, "evidence": ", ".join(cell["evidence"])}
            for record in self.records()
            for name, cell in record["features"].items()
        ]
        return pd.DataFrame(rows, columns=["language", "feature", "probability", "source", "evidence", "given"])


def get_features(languages: Queries, group: str | None = None, features: str | Sequence[str] | None = None) -> Features:
    """All 289 features of each language, or one `group` (syntax, phonology, inventory) and any named `features`."""
    found = resolve_named(languages)
    filled = load_filled()
    everything = range(len(filled.uriel.features))
    columns = list(everything[filled.uriel.columns(group)] if group else () if features else everything)
    named = map(filled.uriel.column, [features] if isinstance(features, str) else features or ())
    result = read_features(found, list(dict.fromkeys([*columns, *named])))
    _point_to_macrolanguages(result.codes, filled)
    warn_of_unpredicted(filled.unpredicted(result.codes))
    return result


def read_features(languages: Sequence[NamedLanguage], columns: list[int]) -> Features:
    """These columns of URIEL's table, with no warnings."""
    codes, given = [language.code for language in languages], [language.given for language in languages]
    filled, rows = load_filled(), load_languages().rows(codes)
    names = filled.uriel.features[columns].tolist()
    return Features(codes, names, filled.probabilities(rows)[:, columns], filled.documented(rows)[:, columns], given)


def _point_to_macrolanguages(codes: list[str], filled: FilledTable) -> None:
    """No variety borrows another's values, but whoever asks for Southern Pashto may well want what Pashto has."""
    table, twins = load_languages(), load_twins()
    members = [code for code in dict.fromkeys(codes) if code in twins.cover_of]
    covers = [twins.cover_of[code] for code in members]
    syntax = filled.uriel.columns("syntax")
    own, theirs = (filled.documented(table.rows(side))[:, syntax].sum(axis=1) for side in (members, covers))
    if richer := [f"{covers[row]} for {members[row]}" for row in np.flatnonzero(theirs > 2 * own + _FEW_FEATURES)]:
        logger.warning(
            "Far more syntax is documented for the macrolanguage, perhaps from another variety: %s.",
            first_few(richer, 10),
        )
