"""Every feature of any language: the documented value where there is one, and a shipped prediction elsewhere."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from hf_langvec.typology.languages import load_languages
from hf_langvec.typology.resolve import resolve_codes
from hf_langvec.typology.storage import TABLE_FORMAT, TABLES
from hf_langvec.typology.uriel import Uriel, load_uriel

if TYPE_CHECKING:
    import pandas as pd

PREDICTION_STEPS = 250  # a stored prediction is one byte


class FilledTable:
    """URIEL with its gaps filled. Its methods take rows of the language table."""

    def __init__(self, uriel: Uriel, folder: Path = TABLES) -> None:
        self.uriel = uriel
        self._steps, self._has_text = TABLE_FORMAT.read(folder / "predictions.npz", "steps", "has_text").values()

    def probabilities(self, rows: np.ndarray) -> np.ndarray:
        values = self.uriel.exact_values(rows)
        return np.where(np.isnan(values), self._steps[rows] / PREDICTION_STEPS, values)

    def documented(self, rows: np.ndarray) -> np.ndarray:
        return ~np.isnan(self.uriel.exact_values(rows))

    def evidence(self, row: int) -> list[tuple[str, ...]]:
        """For each feature, the databases that document it, or the kinds of evidence behind its prediction."""
        masks = self.uriel.source_masks[row].tolist()
        used = {"text": self._has_text[row], "neighbours": True, "other features": any(masks)}
        names = {mask: self.uriel.source_names(mask) for mask in set(masks)}
        names[0] = tuple(kind for kind, present in used.items() if present)
        return [names[mask] for mask in masks]


@cache
def load_filled() -> FilledTable:
    return FilledTable(load_uriel())


@dataclass(frozen=True)
class Features:
    """`probabilities` and `documented` are (languages, features), in the order of `codes` and `names`."""

    codes: list[str]
    names: list[str]
    probabilities: np.ndarray
    documented: np.ndarray

    def records(self) -> Iterable[dict[str, Any]]:
        """One plain dictionary a language, as `langvec features --json` prints it."""
        table, filled = load_languages(), load_filled()
        columns = {name: column for column, name in enumerate(filled.uriel.features.tolist())}
        for code, probabilities, documented in zip(self.codes, self.probabilities, self.documented, strict=True):
            evidence = filled.evidence(table.row(code))
            features = {
                name: {
                    "probability": probability,
                    "source": "documented" if is_documented else "predicted",
                    "evidence": list(evidence[columns[name]]),
                }
                for name, probability, is_documented in zip(self.names, probabilities.tolist(), documented, strict=True)
            }
            yield {"language": code, "name": table[code].name, "features": features}

    def to_frame(self) -> "pd.DataFrame":
        """One row a language and one column a feature, holding the probabilities."""
        import pandas as pd

        return pd.DataFrame(self.probabilities, pd.Index(self.codes, name="language"), self.names)

    def to_long_frame(self) -> "pd.DataFrame":
        """One row a cell, with the columns language, feature, probability, source and evidence."""
        import pandas as pd

        return pd.DataFrame(
            [
                (record["language"], name, cell["probability"], cell["source"], ", ".join(cell["evidence"]))
                for record in self.records()
                for name, cell in record["features"].items()
            ],
            columns=["language", "feature", "probability", "source", "evidence"],
        )


def get_features(
    languages: str | Iterable[str], group: str | None = None, features: str | Sequence[str] | None = None
) -> Features:
    """All 289 features of each language, or one `group` (syntax, phonology, inventory) and any named `features`."""
    codes = resolve_codes(languages)
    filled = load_filled()
    everything = range(len(filled.uriel.features))
    columns = list(everything[filled.uriel.columns(group)] if group else () if features else everything)
    named = map(filled.uriel.column, [features] if isinstance(features, str) else features or ())
    columns = list(dict.fromkeys([*columns, *named]))
    rows = load_languages().rows(codes)
    names = filled.uriel.features[columns].tolist()
    return Features(codes, names, filled.probabilities(rows)[:, columns], filled.documented(rows)[:, columns])
