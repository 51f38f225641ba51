"""`lexrel audit`: find the entries of a glossary that are not translations."""

import argparse
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from hf_crosslingual.cli import fraction, positive, print_json
from hf_crosslingual.errors import InputError
from hf_crosslingual.outputs import add_overwrite_argument
from hf_crosslingual.tables import TableOptions, add_table_arguments
from hf_lexrel.audit import REPORT_SIZE, THRESHOLD
from hf_lexrel.commands.model_options import add_model_arguments, model_arguments

if TYPE_CHECKING:
    from hf_lexrel.audit.findings import Finding
    from hf_lexrel.audit.result import AuditResult

logger = logging.getLogger(__name__)

FLAGS_FOUND = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a table, a termbase such as TBX, a catalogue such as PO, XLIFF or JSON, or a folder of catalogues",
    )
    add("--source", metavar="FILE", help="the source language's catalogue or folder (default: found by convention)")
    add(
        "--glossary", metavar="FILE", help="a termbase, whose approved and forbidden terms the translations are held to"
    )
    add("--since", metavar="REVISION", help="audit only the entries that have changed in git, as in origin/main")
    add(
        "--languages",
        metavar="A,B",
        help="the source, then each target, as in en,de (default: from the file or its terms)",
    )
    add(
        "--output",
        metavar="FILE",
        help="write the findings: .tsv, .csv, .xlsx, .jsonl or .sarif. The file's own format gets them as notes, "
        "with the corrections. For several files, a folder gets a corrected copy of each",
    )
    add("--report", metavar="FILE", help="write one HTML page for the review, with the worst entries first")
    add(
        "--decisions",
        metavar="FILE",
        help="what that page downloads: settled entries are not flagged, and corrections are made",
    )
    add(
        "--labelled-pairs",
        metavar="FILE",
        help="write the decisions and the judge's verdicts as x, y and label, for `lexrel train`",
    )
    add(
        "--fail-on-flags",
        action="store_true",
        help="end with status 1 if an entry that is not settled is flagged, or else 2 if anything went unjudged",
    )
    add(
        "--fail-on",
        action="append",
        default=[],
        metavar="KINDS",
        help="the same, for these kinds of finding alone, such as placeholders,numbers,forbidden-term. "
        "Groups: flags, formats, meaning, glossary, untranslated",
    )
    add(
        "--judge",
        metavar="MODEL",
        help="let this chat model read the entries too. They are sent to Hugging Face, or to --judge-url",
    )
    add("--judge-url", metavar="URL", help="the judge's own server, such as http://localhost:8080/v1")
    add("--judge-limit", type=positive, metavar="N", help="the judge reads only the N most suspicious entries")
    add("--json", action="store_true", help="print one JSON object for each entry")
    add("--threshold", type=fraction, default=THRESHOLD, help="flag a suspicion above this (default: %(default)s)")
    add("--report-size", type=positive, default=REPORT_SIZE, metavar="N", help="entries on the page (%(default)s)")
    add(
        "--verbatim", action="store_true", help="in TSV and CSV, put no apostrophe before cells that look like formulas"
    )
    add("--no-cache", dest="cache", action="store_false", help="neither read nor store scores on disk")
    add_overwrite_argument(parser)
    add_table_arguments(parser)
    add_model_arguments(parser)


def _end_at_the_gate(result: "AuditResult") -> None:
    unjudged = "\n  ".join(["Not everything was judged:", *result.unjudged])
    if result.failed:
        more = [f"and {rest:,} more"] if (rest := result.failed - len(result.first_failures)) else []
        logger.warning("\n  ".join(["These fail:", *result.first_failures, *more]))
        if result.unjudged:
            logger.warning(unjudged)
        sys.exit(FLAGS_FOUND)
    if result.unjudged:
        raise InputError(unjudged)


def run(args: argparse.Namespace) -> None:
    from hf_crosslingual.tables.writing import row_printer
    from hf_lexrel.audit.job import audit_glossary

    print_row = row_printer(args.verbatim)
    prints_entries = args.json or not (args.output or args.report)
    names_files = len(args.paths) > 1 or Path(args.paths[0]).is_dir()
    fail_on = args.fail_on + ["flags"] * args.fail_on_flags

    def print_finding(finding: "Finding") -> None:
        if args.json:
            print_json(finding.record())
        else:
            mark = "flagged" if finding.flagged else ""
            row = [finding.entry.x, finding.entry.y, finding.verdict, f"{finding.suspicion:.2f}", mark]
            print_row([*row, finding.place] if names_files else row)

    result = audit_glossary(
        args.paths,
        languages=args.languages or (),
        options=TableOptions.from_arguments(args),
        source=args.source,
        glossary=args.glossary,
        since=args.since,
        fail_on=fail_on or "flags",
        decisions=args.decisions,
        judge=args.judge,
        judge_url=args.judge_url,
        judge_limit=args.judge_limit,
        threshold=args.threshold,
        output=args.output,
        report=args.report,
        labelled_pairs=args.labelled_pairs,
        report_size=args.report_size,
        verbatim=args.verbatim,
        overwrite=args.overwrite,
        on_finding=print_finding if prints_entries else None,
        keep_findings=False,
        cache=args.cache,
        **model_arguments(args),
    )
    print(result, file=sys.stderr if prints_entries else sys.stdout)
    if fail_on:
        _end_at_the_gate(result)
