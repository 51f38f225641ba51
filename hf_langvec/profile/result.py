"""What a profile holds."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from hf_langvec.profile.descriptions import SECTIONS, opposite_order, section
from hf_langvec.profile.findings import Finding, find_word_orders
from hf_langvec.profile.linking.linked_text import ParallelText

MIN_GAIN = 2.0  # points of accuracy over the majority class, below which the evidence says next to nothing
LIKELY_PERCENT = 80


@dataclass(frozen=True)
class Prediction:
    """One feature. Accuracies are percentages, cross-validated on texts of about this size; None if untested."""

    probability: float
    accuracy: float | None
    majority_accuracy: float | None
    documented: float | None = None  # URIEL's value for a named language, for comparison only
    source: str = "predicted"

    @property
    def informative(self) -> bool:
        if self.accuracy is None or self.majority_accuracy is None:
            return False
        return self.accuracy - self.majority_accuracy >= MIN_GAIN

    @property
    def percent(self) -> int:
        """The probability as it is shown: rounding never makes it look certain."""
        return min(max(round(100 * self.probability), 1), 99)

    @property
    def verdict(self) -> str:
        limits = {"no": 10, "probably not": 35, "unclear": 65, "probably": 90}
        return next((verdict for verdict, limit in limits.items() if self.percent < limit), "yes")


@dataclass(frozen=True)
class NearLanguage:
    language: str
    distance: float
    name: str
    family: str


@dataclass(frozen=True)
class Profile:
    """The typology that one text suggests."""

    path: str
    features: dict[str, Prediction]
    nearest: list[NearLanguage]
    language: str | None  # the code of the language that was named
    neighbours: str | None  # in words, whose relatives and neighbours were consulted
    warnings: list[str]
    text: ParallelText = field(repr=False, compare=False)
    given: str | None = None  # `language`, as it was named

    @property
    def segments(self) -> int:
        """How many verses or sentence pairs were analysed."""
        return len(set(self.text.places.tolist()))

    @property
    def unit(self) -> str:
        return "verses" if self.text.is_bible else "sentence pairs"

    @cached_property
    def findings(self) -> list[Finding]:
        """The counts, word pairs and verses behind the word order."""
        return find_word_orders(self.text)

    def sketch(self) -> dict[str, Prediction]:
        """The syntax and phonology features that are likely, and that such a text tells something about.

        A language can have two opposite orders, and one listed alone would read as the only one. So the opposite of a
        likely order is listed too, if it is more likely than not.
        """
        likely = {
            name
            for name, feature in self.features.items()
            if feature.informative and feature.percent >= LIKELY_PERCENT and not name.startswith("INV_")
        }
        shown = [
            name
            for name, feature in self.features.items()
            if name in likely or (opposite_order(name) in likely and feature.probability > 0.5)
        ]
        return {name: self.features[name] for title in SECTIONS for name in shown if section(name) == title}

    def to_dict(self) -> dict[str, Any]:
        """What `langvec profile --json` prints."""
        return {
            "path": self.path,
            "given": self.given,
            "language": self.language,
            "segments": self.segments,
            "shifts": [asdict(shift) for shift in self.text.shifts],
            "warnings": self.warnings,
            "nearest": [asdict(near) for near in self.nearest],
            "features": {name: asdict(feature) for name, feature in self.features.items()},
        }
