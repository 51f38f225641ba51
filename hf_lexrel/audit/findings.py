"""What the audit says of one entry, and the plain words for it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hf_lexrel.data.glossaries import GlossaryEntry

# Each says what y, the translation, is beside x.
PLAIN_WORDS = {
    "equivalence": "same meaning",
    "forward_entailment": "broader",
    "backward_entailment": "narrower",
    "exclusion": "opposite",
    "other": "unrelated",
}
IDENTICAL, INCOMPLETE, UNKNOWN_LANGUAGE = "identical", "incomplete", "unknown language"


def suspicion(probabilities: Mapping[str, float]) -> float:
    """From 0 to 1, that a pair with these probabilities is no translation."""
    return min(1.0, max(0.0, 1.0 - probabilities["equivalence"]))


def is_identical(entry: GlossaryEntry) -> bool:
    return bool(entry.x) and entry.x.casefold() == entry.y.casefold()


class Finding(NamedTuple):
    """An entry with an empty side has no relation and no probabilities."""

    entry: GlossaryEntry
    relation: str | None
    probabilities: dict[str, float] | None
    suspicion: float
    flagged: bool
    language_known: bool

    @property
    def verdict(self) -> str:
        """The relation in plain words, or the reason why it does not count."""
        if self.relation is None:
            return INCOMPLETE
        if is_identical(self.entry):
            return IDENTICAL
        return PLAIN_WORDS[self.relation] if self.language_known else UNKNOWN_LANGUAGE

    def as_json(self) -> dict[str, Any]:
        return {
            "x": self.entry.x,
            "y": self.entry.y,
            "relation": self.relation,
            "probabilities": self.probabilities,
            "suspicion": self.suspicion,
            "flagged": self.flagged,
            "identical": is_identical(self.entry),
            "verdict": self.verdict,
        }
