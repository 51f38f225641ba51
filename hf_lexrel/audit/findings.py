"""What the audit says of one entry, and the plain words for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hf_lexrel.audit.checks.problems import Problem
from hf_lexrel.termbases.entries import ACCEPTED, CORRECTED, REJECTED, GlossaryEntry
from hf_lexrel.termbases.statuses import DEPRECATED, DO_NOT_TRANSLATE, EXEMPT, FORBIDDEN

# Each says what y, the translation, is beside x.
PLAIN_WORDS = {
    "equivalence": "same meaning",
    "forward_entailment": "broader",
    "backward_entailment": "narrower",
    "exclusion": "opposite",
    "other": "unrelated",
}
MEANING_PROBLEMS = {
    "other": ("another meaning", "{y} seems to mean something else than {x}."),
    "forward_entailment": ("broader", "{y} seems to be more general than {x}."),
    "backward_entailment": ("narrower", "{y} seems to be more specific than {x}."),
    "exclusion": ("opposite", "{y} seems to be the opposite of {x}, or another thing of its kind."),
}
IDENTICAL, INCOMPLETE, UNKNOWN_LANGUAGE, FAULTY = "identical", "incomplete", "unknown language", "faulty"
DOUBTFUL, KEY_SOURCE, COPIED = "doubtful", "source is a key", "copied list"
NO_REPLY = "no reply from the judge"
# Every verdict, in the order of a summary.
VERDICTS = {
    "same meaning": "most likely a translation",
    "broader": "the translation is more general: dog → animal",
    "narrower": "the translation is more specific: dog → poodle",
    "opposite": "the two exclude each other: hot → cold, dog → cat",
    "unrelated": "unrelated, or only loosely related: dog → leash",
    DOUBTFUL: "related in meaning, but something seems to differ",
    FAULTY: "a check found a fault, such as a wrong number or a typo",
    UNKNOWN_LANGUAGE: "the meaning is not judged",
    KEY_SOURCE: "the source is a program's key, so the translation is not judged",
    IDENTICAL: "both sides are spelt alike: a name, a loanword, or left untranslated",
    INCOMPLETE: "one side is empty, or the string is not yet translated",
    FORBIDDEN: "the glossary forbids the term",
    DEPRECATED: "the glossary advises against the term",
    DO_NOT_TRANSLATE: "the glossary says to leave it as it is",
    ACCEPTED: "accepted in an earlier review",
    CORRECTED: "corrected in an earlier review",
    REJECTED: "rejected in an earlier review",
}


def suspicion(probabilities: Mapping[str, float]) -> float:
    """From 0 to 1, that a pair with these probabilities is no translation."""
    return min(1.0, max(0.0, 1.0 - probabilities["equivalence"]))


def is_identical(entry: GlossaryEntry) -> bool:
    return bool(entry.x) and entry.x.casefold() == entry.y.casefold()


class Opinion(NamedTuple):
    """What the judge says of one entry. It names no relation where it is unsure."""

    relation: str | None
    reason: str
    suggestion: str


@dataclass(frozen=True, slots=True)
class Finding:
    """What the audit says of one entry. Each of `problems` has a `kind` and a `message`.

    An entry with an empty side, or with a key for its source, has no relation and no probabilities.
    """

    entry: GlossaryEntry
    relation: str | None
    probabilities: dict[str, float] | None
    suspicion: float
    flagged: bool
    language_known: bool
    problems: tuple[Problem, ...] = ()
    suggestions: tuple[str, ...] = ()
    confirmed: bool = False  # taken to be right, whatever the relation
    error_probability: float | None = None  # it needs the audit networks
    better_translation: str = ""  # another entry's, which may become a suggestion
    unjudged: str = ""  # why its meaning was not judged: UNKNOWN_LANGUAGE, KEY_SOURCE, COPIED or NO_REPLY
    opinion: Opinion | None = None

    @property
    def verdict(self) -> str:
        """The relation in plain words, or the reason why it does not count."""
        if self.entry.decision or self.entry.status in EXEMPT:
            return self.entry.decision or self.entry.status
        if self.unjudged == KEY_SOURCE:
            return KEY_SOURCE
        if self.relation is None:
            return INCOMPLETE
        if is_identical(self.entry):
            return IDENTICAL
        if not self.language_known:
            return UNKNOWN_LANGUAGE
        if any(problem.sure for problem in self.problems):
            return FAULTY
        if self.flagged and self.error_probability is not None:
            named = {problem.kind for problem in self.problems}
            if self.relation == "equivalence":
                return DOUBTFUL
            if self.relation != "other" and PLAIN_WORDS[self.relation] not in named:  # too unsure to be a finding
                return DOUBTFUL
        return PLAIN_WORDS["equivalence" if self.confirmed else self.relation]

    @property
    def is_untranslated(self) -> bool:
        """A catalogue's string that is not yet translated. The program shows its source, so it is no fault."""
        return self.verdict == INCOMPLETE and not self.flagged

    @property
    def place(self) -> str:
        """`de.po:12`, or the file and the id where the entry has no line."""
        entry, file = self.entry, self.entry.identity.file
        return f"{file}:{entry.file_line}" if entry.file_line else f"{file} ({entry.identity.id or entry.x:.60})"

    def record(self) -> dict[str, Any]:
        """The line that `lexrel audit --json` prints."""
        entry = self.entry
        return {
            "x": entry.x,
            "y": entry.y,
            "relation": self.relation,
            "probabilities": self.probabilities,
            "suspicion": self.suspicion,
            "error_probability": self.error_probability,
            "flagged": self.flagged,
            "identical": is_identical(entry),
            "verdict": self.verdict,
            "unjudged": self.unjudged or None,
            "findings": [{"kind": problem.kind, "message": problem.message} for problem in self.problems],
            "suggestions": list(self.suggestions),
            "judge": self.opinion and self.opinion._asdict(),
            "file": entry.identity.file,
            "id": entry.identity.id or None,
            "line": entry.line,
            "x_language": entry.x_language or None,
            "y_language": entry.y_language or None,
            "x_context": entry.x_context or None,
            "y_context": entry.y_context or None,
            "status": entry.status or None,
            "decision": entry.decision or None,
        }
