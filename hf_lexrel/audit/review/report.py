"""Gather an audit's findings, in bounded memory, into one self-contained page for the review."""

import heapq
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_lexrel.audit.checks.formats import FORMAT_KINDS, typing_checks
from hf_lexrel.audit.findings import IDENTICAL, INCOMPLETE, VERDICTS, Finding
from hf_lexrel.audit.overview import Overview, audited_sections, describe_languages
from hf_lexrel.audit.project import Project
from hf_lexrel.audit.review.decisions import Decisions
from hf_lexrel.audit.review.decisions_file import DECISION_COLUMNS, decision_subject, entry_texts
from hf_lexrel.audit.review.report_page.browser_store import SAMPLE_SIZE, StoreNames, path_digest
from hf_lexrel.audit.summary import Summary
from hf_lexrel.termbases.entries import ACCEPTED, CORRECTED, REJECTED, GlossaryEntry
from hf_lexrel.termbases.identities import short_digest
from hf_lexrel.termbases.statuses import EXEMPT

_UNTRANSLATED = "not yet translated"
_NEED_NO_REVIEW = (_UNTRANSLATED, IDENTICAL, *EXEMPT, ACCEPTED, CORRECTED, REJECTED)
_SET_APART_SIZE = 500
_MAX_CELL_CHARS = 600  # of the columns that are only shown
_PAGE_MARKS = (b"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'", b"<title>Audit of ")


def is_report(path: StrPath) -> bool:
    """Whether the file is a review page, of this release or an earlier one."""
    with open(path, "rb") as file:
        start = file.read(1024)
    return start.startswith(b"<!doctype html>") and all(mark in start for mark in _PAGE_MARKS)


def _isolated(message: str) -> str:
    """Keep a right-to-left term in quotes from turning the English around it."""
    return message.replace("“", "“\u2068").replace("”", "\u2069”")


class ReviewPage:
    """Keeps the `size` most suspicious findings, and the first few that are incomplete or need no review.

    Those kinds are kept apart, since they would crowd out the rest or never be seen.
    """

    def __init__(self, project: Project, decisions: Decisions, size: int) -> None:
        self.project, self.decisions, self.size = project, decisions, size
        self._decided = decisions.for_page()
        self._when_decided = {(line["file"], line["key"]): line["y"] for line in self._decided}
        self._names = {one.name: StoreNames("" if project.is_one_file else one.name) for one in project.glossaries}
        self._judged = 0
        self._worst: list[tuple[bool, float, int, Finding]] = []
        self._set_apart: dict[str, list[Finding]] = {}

    def name_entry(self, entry: GlossaryEntry) -> None:
        """For every entry, audited or not. A file whose corrections have been made is the same file to the browser."""
        file, key = entry.identity.file, entry.identity.key
        self._names[file].add(entry.identity, self._when_decided.get((file, key), entry_texts(entry)[1]))

    def add(self, finding: Finding) -> None:
        verdict = _UNTRANSLATED if finding.is_untranslated else finding.verdict
        if verdict == INCOMPLETE or (verdict in _NEED_NO_REVIEW and not finding.flagged):
            if len(kept := self._set_apart.setdefault(verdict, [])) < _SET_APART_SIZE:
                kept.append(finding)
        else:
            self._judged += 1
            keep = heapq.heappush if len(self._worst) < self.size else heapq.heappushpop
            keep(self._worst, (finding.flagged, finding.suspicion, -self._judged, finding))

    def as_html(self, overviews: list[Overview], summary: Summary, threshold: float, notices: list[str]) -> str:
        environment = Environment(
            loader=PackageLoader("hf_lexrel.audit.review", "report_page"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.filters.update(number="{:,}".format, isolated=_isolated)
        environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
        sections = audited_sections(overviews)
        headers = {overview.glossary.name: overview.header for overview in overviews}
        last = [finding for verdict in _NEED_NO_REVIEW for finding in self._set_apart.get(verdict, ())]
        worst = [finding for *_, finding in sorted(self._worst, reverse=True)]
        listed = [*self._set_apart.get(INCOMPLETE, ()), *worst, *last]
        left_off = summary.total - len(listed)
        return environment.get_template("page.html").render(
            name=Path(self.project.path).name,
            project=self.project,
            glossary=self.project.glossaries[0],
            threshold=threshold,
            notices=notices,
            languages=describe_languages(sections),
            summary=summary,
            judged=self._judged,
            sections=sections,
            rows=[self._row(finding, headers[finding.entry.identity.file]) for finding in listed],
            ranked=len(self._worst),
            left_off=left_off,
            flagged_left_off=summary.flagged.total() - sum(finding.flagged for finding in listed),
            meanings=VERDICTS,
            option=option,
            data=self._script_data(overviews, listed, left_off),
        )

    def _row(self, finding: Finding, header: list[str]) -> dict[str, Any]:
        entry = finding.entry
        cells = [
            (header[at], cell if len(cell) <= _MAX_CELL_CHARS else cell[:_MAX_CELL_CHARS] + "…")
            for at, cell in enumerate(entry.cells)
            if cell.strip() and at not in (entry.x_cell, entry.y_cell)
        ]
        cells = cells if self.project.is_one_file else [("file", entry.identity.file), *cells]
        return {"finding": finding, "x": entry.raw_x, "y": entry.raw_y_in_file, "columns": cells}

    def _script_data(self, overviews: list[Overview], listed: list[Finding], left_off: int) -> dict[str, Any]:
        lines, names = self._decided, self._names
        # A folder keeps its review whichever of its files are audited.
        sample = next(iter(names.values())).sample() if self.project.is_one_file else [0]
        is_whole = self.project.is_one_file and all(one.changed is None for one in overviews)
        return {
            "name": Path(self.project.path).name,
            "pathDigest": path_digest(self.project.path),
            "sample": sample,
            "sampleSize": SAMPLE_SIZE,
            "sampleDigest": short_digest(str(sample)),
            "leftOff": left_off,
            "hasOtherEntries": bool(left_off) or not is_whole,
            "columns": DECISION_COLUMNS,
            "decisions": [{**line, "key": line["key"] and names[line["file"]].of(line["key"])} for line in lines],
            "decisionsVersion": self._decisions_version(),
            "entries": [_script_entry(finding, names[finding.entry.identity.file]) for finding in listed],
        }

    def _decisions_version(self) -> str:
        """The time counts too: deleting the newest lines gives the content of an older version."""
        if self.decisions.path is None:
            return ""
        file = Path(self.decisions.path)
        return short_digest(str(self.decisions.all), str(file.stat().st_mtime_ns if file.is_file() else 0))


def _script_entry(finding: Finding, names: StoreNames) -> dict[str, Any]:
    entry = finding.entry
    is_broken = any(problem.sure and problem.kind in FORMAT_KINDS for problem in finding.problems)
    return {
        "key": names.of(entry.identity.key),
        "subject": decision_subject(entry),
        "line": entry.line,
        "x": entry.raw_x,
        "y": entry.raw_y_in_file,
        "verdict": finding.verdict,
        "flagged": finding.flagged,
        "kinds": [problem.kind for problem in finding.problems],
        "suggestions": finding.suggestions,
        "checks": typing_checks(entry),
        "breaksProgram": is_broken and not entry.refused_correction,
    }
