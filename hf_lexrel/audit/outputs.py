"""Write findings beside the glossary's own columns, as TSV, CSV, xlsx or JSON lines. Words stay text."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.errors import InputError
from hf_lexrel.audit.auditor import Survey
from hf_lexrel.audit.findings import PLAIN_WORDS, Finding, is_identical
from hf_lexrel.data.spreadsheets import TABLE_SUFFIXES, XLSX_MAX_ROWS, open_rows

SUFFIXES = (*TABLE_SUFFIXES, ".jsonl")
ADDED_COLUMNS = ("verdict", "relation", "suspicion", "flagged", "identical", *(f"p_{name}" for name in PLAIN_WORDS))


def _distinct(names: Sequence[str], prefix: str) -> list[str]:
    """Prefix any name that an earlier column has, as happens when an audit's output is audited again."""
    taken: dict[str, str] = {}
    for name in names:
        while name.casefold() in taken:
            name = prefix + name
        taken[name.casefold()] = name
    return list(taken.values())


def _added_cells(finding: Finding) -> list[Any]:
    probabilities = [round(finding.probabilities[name], 4) if finding.probabilities else "" for name in PLAIN_WORDS]
    marks = ["yes" if mark else "no" for mark in (finding.flagged, is_identical(finding.entry))]
    return [finding.verdict, finding.relation or "", round(finding.suspicion, 4), *marks, *probabilities]


@contextmanager
def open_output(path: str | Path, survey: Survey, verbatim: bool = False) -> Iterator[Callable[[Finding], object]]:
    """Yield a function that writes one finding. With `verbatim`, TSV and CSV cells get no protecting apostrophe."""
    suffix, width = Path(path).suffix.lower(), len(survey.header)
    if suffix not in SUFFIXES:
        raise InputError(f"{path}: cannot tell the format from this name. End it with {', '.join(SUFFIXES)}.")
    if suffix == ".xlsx" and survey.entries >= XLSX_MAX_ROWS:
        raise InputError(f"{path}: {survey.entries:,} entries are more than an xlsx sheet holds. Write CSV instead.")
    header = _distinct([*survey.header, *ADDED_COLUMNS], "new_")

    def cells(finding: Finding) -> list[str]:
        return finding.entry.cells + [""] * (width - len(finding.entry.cells))

    def json_line(finding: Finding) -> str:
        record = {**finding.as_json(), "columns": dict(zip(header, cells(finding), strict=False))}
        return json.dumps(record, ensure_ascii=False) + "\n"

    with atomic_file(path) as temporary:
        if suffix == ".jsonl":
            with open(temporary, "w", encoding="utf-8", newline="\n") as file:
                yield lambda finding: file.write(json_line(finding))
            return
        with open_rows(temporary, suffix, "Audit", verbatim) as write_row:
            write_row(header)
            yield lambda finding: write_row(cells(finding) + _added_cells(finding))
