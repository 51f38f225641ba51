"""Which findings fail an audit."""

import re
from collections.abc import Iterable
from dataclasses import replace

from hf_crosslingual.errors import InputError
from hf_crosslingual.options import option
from hf_lexrel.audit.checks.formats import FORMAT_KINDS, faults_of_correction
from hf_lexrel.audit.checks.problems import Problem
from hf_lexrel.audit.checks.terminology import FORBIDDEN_TERM, PREFERRED_TERM
from hf_lexrel.audit.findings import COPIED, INCOMPLETE, NO_REPLY, UNKNOWN_LANGUAGE, Finding
from hf_lexrel.termbases.statuses import FUZZY

FLAGS = "flags"
MODEL_KINDS = ("another meaning", "broader", "narrower", "opposite", "word missing", "word added")
# These never flag an entry, so to name one is to ask that its remarks fail.
REMARKS = (PREFERRED_TERM, "several translations", "several sources", FUZZY, INCOMPLETE)
_GROUPS = {
    "meaning": (*MODEL_KINDS, "slipped", "negation", "wrong name"),
    "formats": FORMAT_KINDS,
    "glossary": (FORBIDDEN_TERM, PREFERRED_TERM),
    "untranslated": ("untranslated", INCOMPLETE),
}
KINDS = {
    "another meaning": "The translation seems to mean something else than its source.",
    "broader": "The translation seems to be more general than its source.",
    "narrower": "The translation seems to be more specific than its source.",
    "opposite": "The translation seems to say the opposite of its source.",
    "word missing": "A word of the source seems not to be translated.",
    "word added": "The translation seems to have a word that its source lacks.",
    "slipped": "Several translations in a row belong to their neighbours.",
    "negation": "Only one side is negated.",
    "wrong name": "The translation names another month, weekday, country or language.",
    "placeholders": "A placeholder is lost, added or broken.",
    "markup": "A tag or an escape is lost, added or broken.",
    "line breaks": "Only one side begins or ends with a line break.",
    "plural forms": "The message does not have the plural forms of its language.",
    FORBIDDEN_TERM: "The translation has a term that the glossary forbids.",
    PREFERRED_TERM: "The translation lacks the glossary's term.",
    "untranslated": "The translation is a copy of its source.",
    INCOMPLETE: "The translation or its source is missing.",
    "numbers": "A number or a unit differs from the source's.",
    "wrong language": "The translation seems to be in another language.",
    "typo": "A word seems to be misspelt.",
    "several translations": "The source is translated in another way elsewhere.",
    "several sources": "The translation stands for another source elsewhere.",
    FUZZY: "The file marks the translation as one to review.",
}
_MOST_NAMED = 20


def is_a_fault(finding: Finding, problem: Problem) -> bool:
    """And no mere remark."""
    return problem.sure or (finding.flagged and problem.kind in MODEL_KINDS)


def as_in_the_file(finding: Finding) -> Finding:
    """A correction that is written nowhere mends nothing, so the old text counts if it would break the program."""
    entry = finding.entry
    if not (entry.replaced and (faults := faults_of_correction(entry, entry.replaced))):
        return finding
    problems = tuple(fault._replace(message=f"The file lacks the correction. {fault.message}") for fault in faults)
    old = replace(entry, y=entry.readable(entry.replaced), raw_y=entry.replaced)
    return replace(finding, entry=old, flagged=True, problems=problems, suggestions=(entry.raw_y,))


class Gate:
    """`kinds` are kinds of finding, their groups, or `flags` for every flagged entry. Give it each finding."""

    def __init__(self, kinds: str | Iterable[str]) -> None:
        given = [part for kind in ([kinds] if isinstance(kinds, str) else kinds) for part in kind.split(",")]
        names = [re.sub(r"[\s_-]+", " ", name.strip().lower()) for name in given if name.strip()]
        known = dict.fromkeys([FLAGS, *_GROUPS, *KINDS])
        for name in names or [""]:
            if name not in known:
                expected = ", ".join(kind.replace(" ", "-") for kind in known)
                raise InputError(f"{option('fail_on')} has no kind {name!r}. Expected some of: {expected}.")
        self.kinds = {kind for name in names for kind in _GROUPS.get(name, [name])}
        self.failed = 0
        self.first_failures: list[str] = []

    def fails_on(self, finding: Finding, problem: Problem) -> bool:
        if finding.entry.decision and not finding.flagged:
            return False
        if problem.kind in self.kinds:
            return is_a_fault(finding, problem) or problem.kind in REMARKS
        return FLAGS in self.kinds and finding.flagged and is_a_fault(finding, problem)

    def minds(self, unjudged: str) -> bool:
        """A gate on placeholders has no need that the model reads the language."""
        if FLAGS in self.kinds or unjudged not in (UNKNOWN_LANGUAGE, COPIED, NO_REPLY):
            return True
        return not self.kinds.isdisjoint([*MODEL_KINDS, *["untranslated"] * (unjudged == COPIED)])

    def add(self, finding: Finding) -> None:
        faults = [problem for problem in finding.problems if self.fails_on(finding, problem)]
        if faults or (finding.flagged and FLAGS in self.kinds):
            self.failed += 1
            if self.failed <= _MOST_NAMED:
                reasons = " ".join(f"{fault.kind}: {fault.message}" for fault in faults) or finding.verdict
                self.first_failures.append(f"{finding.place}: {reasons}")
