"""What is said about one feature."""

from dataclasses import dataclass

from hf_langvec.databases.feature_values import PREDICTED

MIN_GAIN = 2.0  # points of accuracy over the majority class, below which the evidence says next to nothing
# A value is predicted, counted in the text's glosses or trees, or only the share of all languages that have it.
ANNOTATED, BASE_RATE = "annotated", "base rate"


def as_percent(probability: float) -> int:
    """A probability as it is shown: rounding never makes it look certain."""
    return min(max(round(100 * probability), 1), 99)


def as_shown(accuracy: float | None) -> str:
    """An accuracy, for the terminal and the page alike."""
    return "-" if accuracy is None else f"{accuracy:.0f}%"


@dataclass(frozen=True)
class Prediction:
    """Accuracies are percentages, on languages left out and texts of this kind; None if untested."""

    probability: float
    accuracy: float | None
    majority_accuracy: float | None
    documented: float | None = None  # URIEL's value for a named language, for comparison only
    source: str = PREDICTED
    noise: float | None = None  # the gain over the majority class that chance could give, with so few tested languages

    @property
    def informative(self) -> bool:
        if self.source != PREDICTED:
            return self.source == ANNOTATED
        if self.accuracy is None or self.majority_accuracy is None:
            return False
        return self.accuracy - self.majority_accuracy >= max(MIN_GAIN, self.noise or 0)

    @property
    def percent(self) -> int:
        return as_percent(self.probability)

    @property
    def documented_verdict(self) -> str:
        if self.documented is None:
            return ""
        return "yes" if self.documented > 0.5 else "no" if self.documented < 0.5 else "disputed"

    @property
    def verdict(self) -> str:
        limits = {"no": 10, "probably not": 35, "unclear": 65, "probably": 90}
        return next((verdict for verdict, limit in limits.items() if self.percent < limit), "yes")
