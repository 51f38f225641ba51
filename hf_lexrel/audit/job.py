"""An audit from end to end: read the files and the decisions, guard the outputs, judge, and write."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.outputs import check_distinct, check_output
from hf_crosslingual.tables import TableOptions, TableSource
from hf_crosslingual.tables.writing import check_table_name
from hf_lexrel.audit import REPORT_SIZE, THRESHOLD
from hf_lexrel.audit.changes import changed_entries
from hf_lexrel.audit.checks.rules import Rules
from hf_lexrel.audit.findings import Finding
from hf_lexrel.audit.gate import FLAGS, Gate, as_in_the_file
from hf_lexrel.audit.overview import Overview, make_overviews
from hf_lexrel.audit.project import Project, read_project
from hf_lexrel.audit.result import AuditResult
from hf_lexrel.audit.review.decisions import Decisions
from hf_lexrel.audit.review.labelled_pairs import is_labelled_pairs, write_labelled_pairs
from hf_lexrel.audit.review.outputs import Writer, is_audit_output, open_output
from hf_lexrel.audit.review.project_outputs import check_project_output, names_a_folder, open_project_output
from hf_lexrel.audit.review.report import ReviewPage, is_report
from hf_lexrel.audit.review.sarif import is_sarif, names_sarif, open_sarif
from hf_lexrel.audit.second_reader.cases import Case
from hf_lexrel.audit.second_reader.reader import SecondReader
from hf_lexrel.audit.summary import Summary
from hf_lexrel.audit.termbase import Termbase
from hf_lexrel.audit.unjudged import UnjudgedInProject

logger = logging.getLogger(__name__)


def audit_glossary(
    path: TableSource | Sequence[StrPath],
    *,
    languages: Sequence[str] = (),
    options: TableOptions | None = None,
    source: StrPath | None = None,
    glossary: StrPath | None = None,
    since: str | None = None,
    fail_on: str | Sequence[str] = FLAGS,
    decisions: StrPath | None = None,
    judge: str | None = None,
    judge_url: str | None = None,
    judge_limit: int | None = None,
    threshold: float = THRESHOLD,
    output: StrPath | None = None,
    report: StrPath | None = None,
    labelled_pairs: StrPath | None = None,
    report_size: int = REPORT_SIZE,
    verbatim: bool = False,
    overwrite: bool = False,
    on_finding: Callable[[Finding], object] | None = None,
    keep_findings: bool = True,
    cache: bool = True,
    model: Any = None,
    revision: str | None = None,
    batch_size: int | None = None,
    precision: str | None = None,
    device: str | None = None,
    lexicon: bool | None = None,
) -> AuditResult:
    """Find the entries of a termbase, a word list or a catalogue that are not translations, as `lexrel audit` does.

    Args:
        path: a file in any format of `read_glossary`, a folder of catalogues, a list of those, or a `datasets.Dataset`.
        languages: the source's and then each target's. By default they come from the file or its terms.
        source: the source language's file or folder, for catalogues that pair by key. By default it is looked for.
        glossary: a termbase, whose approved and forbidden terms the translations are held to.
        since: a git revision. Only the entries that have changed since are audited.
        fail_on: the kinds of finding that keep the result from having `passed`. `flags` is every flagged entry.
        decisions: what the review page downloads. Its corrections are made, and what it settles is not flagged.
        judge: a chat model that reads the entries too. They are sent to Hugging Face, or to the server at `judge_url`.
        judge_limit: the judge reads only so many entries, the most suspicious first.
        threshold: an entry is flagged if its suspicion is above this. A broken format or a forbidden term always is.
        output: where to write the findings: .tsv, .csv, .xlsx, .jsonl, .sarif, or the file's own format. For several
            files, a folder gets a corrected copy of each.
        report: where to write the review page, which holds the `report_size` most suspicious entries.
        labelled_pairs: where to write the decisions and the judge's verdicts as pairs to train on.
        verbatim: in TSV and CSV, put no apostrophe before cells that look like formulas.
        overwrite: let an output replace a file that is no earlier output of its kind.
        on_finding: is called with each finding as soon as it is made.
        keep_findings: if false, the result holds only the counts, which saves memory on a large file.
        cache: keep the answers of a model that is given by its name or folder, so that no pair is scored twice.
        model: a name, a folder, or a loaded pipeline or model. The keywords after it are those of `load_pipeline`.
    """
    if not 0 <= threshold <= 1:
        raise InputError(f"Found {option('threshold', threshold)}, but expected a number from 0 to 1.")
    if report_size < 1:
        raise InputError(f"Found {option('report_size', report_size)}, but expected at least 1.")
    reader = SecondReader.at(judge, judge_url, judge_limit)
    if labelled_pairs and not (decisions or reader):
        raise InputError(
            f"{option('labelled_pairs')} writes out the decisions of a review, or a judge's verdicts. "
            f"Name them with {option('decisions')} or {option('judge')}."
        )
    gate, review = Gate(fail_on), Decisions(decisions)
    project = read_project(path, options, languages, source, left_out=(glossary, decisions, output))
    changed = None if since is None else changed_entries(project.glossaries, since, options)
    project = replace(project, glossaries=review.applied_to(project.glossaries, project.is_one_file))
    check_distinct(output, report, labelled_pairs)
    guard = partial(check_output, inputs=(*project.inputs, glossary, decisions, model), overwrite=overwrite)
    guard(report, is_report)
    guard(labelled_pairs, partial(is_labelled_pairs, decisions=review))
    if output:
        _check_output(output, project, guard, is_partial=since is not None)
    page, termbase = ReviewPage(project, review, report_size), Termbase(glossary) if glossary else None
    overviews = make_overviews(project.glossaries, termbase, changed, page.name_entry if report else None)

    summary, unjudged, kept = Summary(), UnjudgedInProject(project, overviews, gate), list[Finding]()
    receivers: list[Writer] = [summary.add, unjudged.add]
    receivers += [page.add] * bool(report) + [kept.append] * keep_findings + ([on_finding] if on_finding else [])
    with ExitStack() as files:
        # These are opened before the model is loaded, so that a wrong name is reported at once.
        if output and not names_sarif(output):
            receivers += [gate.add, files.enter_context(_open_output(output, project, overviews, verbatim))]
        else:
            sarif = [files.enter_context(open_sarif(output, gate, unjudged.messages))] if output else []
            receivers.append(partial(_give_uncorrected, [gate.add, *sarif]))
        page_file = files.enter_context(atomic_file(report)) if report else None
        if labelled_pairs:
            check_table_name(labelled_pairs)

        findings: Iterable[Finding] = ()
        notices = [] if since is None else [f"Only the entries that have changed since {since} are audited."]
        if any(overview.entries for overview in overviews):
            from hf_lexrel.audit.auditor import Audit  # torch takes seconds to load
            from hf_lexrel.loading import as_pipeline

            if reader:
                reader.try_out()
            pipeline = as_pipeline(
                model, revision=revision, batch_size=batch_size, precision=precision, device=device, lexicon=lexicon
            )
            is_as_saved = model is None or isinstance(model, str | PathLike)  # a loaded model may have been trained on
            findings = audit = Audit(overviews, pipeline, threshold, cache and is_as_saved)
            notices += audit.language_messages
            if reader:
                findings = reader.reread(
                    [_case(finding, audit.rules_of(finding.entry)) for finding in audit], threshold
                )
                notices.append(f"The judge {reader.chat.model} has read entries too.")
        else:
            logger.info("No entry has changed since %s.", since)
        if labelled_pairs:
            verdicts = (findings, reader.chat.model) if reader else ()
            write_labelled_pairs(labelled_pairs, review.standing(), *verdicts)
        for finding in findings:
            for receive in receivers:
                receive(finding)
        if page_file:
            notices += [f"Not audited: {sentence}" for sentence in project.unread]
            page_file.write_text(page.as_html(overviews, summary, threshold, notices), encoding="utf-8")
    return AuditResult(unjudged.messages(), summary, gate, kept if keep_findings else None)


def _give_uncorrected(receivers: list[Writer], finding: Finding) -> None:
    """With no output that holds the corrections, the gate and SARIF speak of the file as it is."""
    uncorrected = as_in_the_file(finding)
    for receive in receivers:
        receive(uncorrected)


def _case(finding: Finding, rules: Rules) -> Case:
    from hf_lexrel.audit.suggestions import passes_checks  # it loads torch

    terms = [(link.source, link.target, link.status) for link in rules.terms.links_in(finding.entry.x)]
    return Case(finding, partial(passes_checks, finding.entry, rules=rules), terms)


def _is_of_one_file(output: StrPath, project: Project) -> bool:
    first, *others = project.glossaries
    return project.is_one_file or (not others and Path(output).suffix.lower() in first.suffixes)


def _check_output(output: StrPath, project: Project, guard: Callable[..., None], is_partial: bool) -> None:
    first = project.glossaries[0]
    if names_sarif(output):
        guard(output, is_sarif)
    elif is_partial and (names_a_folder(output) or Path(output).suffix.lower() in first.suffixes):
        raise InputError(
            f"{output}: a copy of a file needs all of its entries audited. Leave out {option('since')}, or write a "
            "table, .jsonl or .sarif."
        )
    elif _is_of_one_file(output, project):
        guard(output, partial(is_audit_output, glossary=first))
    else:
        check_project_output(output, project.glossaries, guard)


def _open_output(
    output: StrPath, project: Project, overviews: list[Overview], verbatim: bool
) -> AbstractContextManager[Writer]:
    if _is_of_one_file(output, project):
        return open_output(output, overviews[0], verbatim)
    return open_project_output(output, overviews, verbatim)
