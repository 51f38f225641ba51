"""Write findings as SARIF 2.1, from which code hosts and editors mark the lines of a file."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from hf_crosslingual import __version__
from hf_crosslingual.atomic import atomic_text
from hf_crosslingual.files import StrPath
from hf_crosslingual.outputs import contains
from hf_lexrel.audit.checks.problems import Problem, quoted
from hf_lexrel.audit.checks.terminology import PREFERRED_TERM
from hf_lexrel.audit.findings import Finding
from hf_lexrel.audit.gate import KINDS, REMARKS, Gate, is_a_fault
from hf_lexrel.termbases.identities import short_digest
from hf_lexrel.termbases.statuses import EXEMPT

logger = logging.getLogger(__name__)

MOST_RESULTS = 25_000  # GitHub refuses a file with more
_LEVELS = ("error", "warning", "note")
_HELP = (
    "Correct the translation. If it is right, accept it on the page that `lexrel audit --report` writes, and give the "
    "downloaded file to `--decisions`."
)
_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
# In a message, square brackets make a link, and braces an argument.
_ESCAPES = str.maketrans({"\\": r"\\", "[": r"\[", "]": r"\]", "{": "{{", "}": "}}"})


def names_sarif(path: StrPath) -> bool:
    return Path(path).name.lower().endswith((".sarif", ".sarif.json"))


def is_sarif(path: StrPath) -> bool:
    return contains(path, _SCHEMA, '"name": "lexrel"')


def _level(finding: Finding, problem: Problem, gate: Gate) -> str:
    """Empty for what is settled, and for the remarks that a catalogue has by the hundred."""
    if gate.fails_on(finding, problem):
        return "error"
    if finding.flagged and is_a_fault(finding, problem):
        return "warning"
    is_settled = finding.entry.decision or finding.entry.status in EXEMPT
    return "" if is_settled or (problem.kind in REMARKS and problem.kind != PREFERRED_TERM) else "note"


def _result(finding: Finding, problem: Problem, level: str) -> dict[str, Any]:
    entry, identity = finding.entry, finding.entry.identity
    # A list of alerts shows only the first sentence.
    text = f"{problem.message} {quoted([entry.x], length=200)} → {quoted([entry.y], length=200)}."
    if finding.suggestions:
        text += f" Suggestion: {quoted(finding.suggestions, length=None)}."
    # GitHub refuses a result with no line, so a key that the file lacks stands at the first.
    place = {"artifactLocation": {"uri": quote(identity.file)}, "region": {"startLine": entry.file_line or 1}}
    return {
        "ruleId": problem.kind.replace(" ", "-"),
        "level": level,
        "message": {"text": text.translate(_ESCAPES)},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"entry/v1": short_digest(identity.file, identity.key, problem.kind, problem.message)},
        "properties": {"id": identity.id, "language": entry.y_language, "suspicion": round(finding.suspicion, 4)},
    }


def _rule(rule_id: str) -> dict[str, Any]:
    """GitHub requires all three texts."""
    kind = rule_id.replace("-", " ")
    return {
        "id": rule_id,
        "shortDescription": {"text": kind.capitalize()},
        "fullDescription": {"text": KINDS[kind]},
        "help": {"text": _HELP},
    }


@contextmanager
def open_sarif(path: StrPath, gate: Gate, unjudged: Callable[[], list[str]]) -> Iterator[Callable[[Finding], object]]:
    """What fails the gate is an error, any other flag a warning, and a remark a note."""
    results: list[dict[str, Any]] = []

    def write(finding: Finding) -> None:
        levels = ((problem, _level(finding, problem, gate)) for problem in finding.problems)
        results.extend(_result(finding, problem, level) for problem, level in levels if level)

    with atomic_text(path) as file:
        yield write
        texts = [f"Not judged: {text}" for text in unjudged()]
        if len(results) > MOST_RESULTS:
            texts.append(f"Only the {MOST_RESULTS:,} gravest of {len(results):,} findings are listed.")
            logger.warning("%s: %s", path, texts[-1])
            results = sorted(results, key=lambda result: _LEVELS.index(result["level"]))[:MOST_RESULTS]
        rules = list(map(_rule, sorted({result["ruleId"] for result in results})))
        notices = [{"level": "warning", "message": {"text": text.translate(_ESCAPES)}} for text in texts]
        run = {
            "tool": {"driver": {"name": "lexrel", "version": __version__, "rules": rules}},
            "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
            "results": results,
        }
        json.dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, file, ensure_ascii=False, indent=1)
        file.write("\n")
