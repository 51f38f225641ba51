"""Sum up an audit in bounded memory, as a few lines of text or as one self-contained HTML page."""

import heapq
from collections import Counter
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from hf_lexrel.audit import REPORT_SIZE
from hf_lexrel.audit.auditor import Audit
from hf_lexrel.audit.findings import IDENTICAL, INCOMPLETE, PLAIN_WORDS, UNKNOWN_LANGUAGE, Finding

MEANINGS = {
    "same meaning": "most likely a translation",
    "broader": "the translation is more general: dog → animal",
    "narrower": "the translation is more specific: dog → poodle",
    "opposite": "the two exclude each other: hot → cold, dog → cat",
    "unrelated": "unrelated, or only loosely related: dog → leash",
    UNKNOWN_LANGUAGE: "not judged",
    IDENTICAL: "both sides are spelt alike: a name, a loanword, or left untranslated",
    INCOMPLETE: "one side is empty",
}
_SET_APART = (IDENTICAL, INCOMPLETE)
_SET_APART_SIZE = 500


class Summary:
    """Counts of all findings, the `size` most suspicious, and the first few that are identical or incomplete.

    Those two kinds are kept apart, since they would crowd out the rest or never be seen.
    """

    def __init__(self, audit: Audit, size: int = REPORT_SIZE) -> None:
        self.audit, self.size = audit, size
        self.total = 0
        self.counts: Counter[str] = Counter()
        self.flagged: Counter[str] = Counter()
        self._worst: list[tuple[float, int, Finding]] = []
        self._set_apart: list[Finding] = []

    def add(self, finding: Finding) -> None:
        verdict = finding.verdict
        self.total += 1
        self.counts[verdict] += 1
        self.flagged[verdict] += finding.flagged
        finding = finding._replace(entry=finding.entry._replace(cells=[]))
        if verdict not in _SET_APART:
            keep = heapq.heappush if len(self._worst) < self.size else heapq.heappushpop
            keep(self._worst, (finding.suspicion, -self.total, finding))
        elif self.counts[verdict] <= _SET_APART_SIZE:
            self._set_apart.append(finding)

    def worst(self) -> list[Finding]:
        return [finding for _, _, finding in sorted(self._worst, reverse=True)]

    def verdicts(self) -> list[str]:
        return [verdict for verdict in MEANINGS if self.counts[verdict]]

    def __str__(self) -> str:
        lines = [f"{self.flagged.total():,} of {self.total:,} entries are flagged."]
        lines += [
            f"  {verdict:<17}{self.counts[verdict]:>10,}{self.flagged[verdict]:>10,} flagged"
            for verdict in self.verdicts()
        ]
        return "\n".join(lines)

    def as_html(self) -> str:
        environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        environment.filters["number"] = "{:,}".format
        template = environment.from_string(files("hf_lexrel.audit").joinpath("report.html").read_text("utf-8"))
        glossary = self.audit.survey.glossary
        return template.render(
            name=Path(glossary.path).name,
            glossary=glossary,
            summary=self,
            worst=self.worst(),
            set_apart=self._set_apart,
            judged=self.total - sum(self.counts[verdict] for verdict in _SET_APART),
            unlisted={verdict: _SET_APART_SIZE for verdict in _SET_APART if self.counts[verdict] > _SET_APART_SIZE},
            meanings=MEANINGS,
            plain_words=PLAIN_WORDS,
        )
