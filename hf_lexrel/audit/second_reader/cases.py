"""From a finding to the judge's question, and from its opinion back to a finding."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from hf_crosslingual.languages import language_name
from hf_lexrel.audit.checks.problems import Problem
from hf_lexrel.audit.findings import MEANING_PROBLEMS, NO_REPLY, Finding, Opinion, is_identical
from hf_lexrel.audit.gate import MODEL_KINDS
from hf_lexrel.audit.second_reader.prompt import Question, unprintable
from hf_lexrel.termbases.spacing import as_typed
from hf_lexrel.termbases.statuses import EXEMPT

FOUND_WRONG, FOUND_RIGHT = 0.9, 0.3  # the least suspicion of the one, and the most of the other
MOST_HINTS, MOST_TERMS, MOST_CONTEXT_CHARS = 4, 12, 400


class Case(NamedTuple):
    """`passes` runs the checks on a raw translation of this entry. `terms` are the glossary's that its source holds."""

    finding: Finding
    passes: Callable[[str], bool]
    terms: Sequence[tuple[str, str, str]] = ()  # a term, its translation, and a status unless it is approved


def needs_reading(case: Case) -> bool:
    """Not what people have settled, and not where there are no two texts to compare."""
    entry = case.finding.entry
    if entry.decision or entry.status in EXEMPT or case.finding.relation is None or is_identical(entry):
        return False
    approved = {(x.casefold(), y.casefold()) for x, y, status in case.terms if not status}
    return (entry.x.casefold(), entry.y.casefold()) not in approved


def question_of(case: Case) -> Question:
    """All that leaves the machine of one entry."""
    entry = case.finding.entry
    source_language, language = (_named(tag) for tag in entry.languages)
    question = {
        "source_language": source_language,
        "language": language,
        "key": "" if entry.identity.id == entry.x_context else entry.identity.id[:MOST_CONTEXT_CHARS],
        "context": entry.x_context[:MOST_CONTEXT_CHARS],
        "translation_context": entry.y_context[:MOST_CONTEXT_CHARS],
        "form": f"plural form {entry.plural.form + 1} of {entry.plural.forms}" if entry.plural else entry.identity.form,
        "source": entry.raw_x,
        "translation": entry.raw_y,
        "glossary": [[x, y, status or "approved"] for x, y, status in case.terms[:MOST_TERMS]],
        "hints": [problem.message for problem in case.finding.problems[:MOST_HINTS]],
    }
    return {name: value for name, value in question.items() if value}


def _named(tag: str) -> str:
    return f"{language_name(tag)} ({tag})" if tag else ""


def with_opinion(case: Case, opinion: Opinion | None, threshold: float) -> Finding:
    """The judge has the last word on the meaning, but none on what a check is sure of."""
    finding = case.finding
    if opinion is None:
        return replace(finding, unjudged=NO_REPLY)
    is_wrong = opinion.relation not in (None, "equivalence")
    opinion = opinion._replace(suggestion=_suggestion(case, opinion.suggestion) if is_wrong else "")
    finding = replace(finding, opinion=opinion)
    if opinion.relation is None:
        return finding
    sure = tuple(problem for problem in finding.problems if problem.sure)
    remarks = tuple(problem for problem in finding.problems if not (problem.sure or problem.kind in MODEL_KINDS))
    finding = replace(
        finding,
        relation=opinion.relation,
        problems=sure + remarks,
        confirmed=not is_wrong,
        error_probability=None,  # it was the local model's
        language_known=True,
        unjudged="",
    )
    if is_wrong:
        suspicion = FOUND_WRONG + (1 - FOUND_WRONG) * finding.suspicion
        kind = MEANING_PROBLEMS[opinion.relation][0]
        problem = Problem(kind, f"The judge: {opinion.reason}" if opinion.reason else "The judge gives no reason.")
        return replace(
            finding,
            suspicion=suspicion,
            flagged=suspicion > threshold or finding.flagged,
            problems=(*sure, problem, *remarks),
            suggestions=tuple(filter(None, dict.fromkeys([opinion.suggestion, *finding.suggestions]))),
        )
    if sure:
        return finding
    suggestions = finding.suggestions if any(remark.suggestion for remark in remarks) else ()
    return replace(finding, suspicion=FOUND_RIGHT * finding.suspicion, flagged=False, suggestions=suggestions)


def _suggestion(case: Case, text: str) -> str:
    entry = case.finding.entry
    own = entry.raw_x + entry.raw_y
    if not text.strip() or len(text) > 100 + 3 * len(own) or unprintable(text) - set(own):
        return ""
    raw = as_typed(entry, text)
    return raw if raw != entry.raw_y and case.passes(raw) else ""
