"""Write the findings of many files: as one table, as JSON lines, or as a folder with a revised copy of each file."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from hf_crosslingual.atomic import atomic_text
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.outputs import Recogniser
from hf_lexrel.audit.findings import Finding
from hf_lexrel.audit.overview import Overview
from hf_lexrel.audit.review.outputs import SUFFIXES, Writer, is_audit_output, json_line, open_output
from hf_lexrel.termbases.entries import Glossary

_COLUMNS = ["file", "line", "id", "source", "translation", "context"]


def names_a_folder(path: StrPath) -> bool:
    return Path(path).is_dir() or not Path(path).suffix


def check_project_output(
    path: StrPath, glossaries: list[Glossary], guard: Callable[[StrPath, Recogniser], None]
) -> None:
    if not names_a_folder(path):
        if Path(path).suffix.lower() not in SUFFIXES:
            raise InputError(
                f"{path}: cannot write the findings of several files in this format. End the name with "
                f"{', '.join(SUFFIXES)} or .sarif, or name a folder for a copy of each file."
            )
        return guard(path, partial(is_audit_output, glossary=replace(glossaries[0], suffixes=())))
    for glossary in glossaries:
        if _can_be_copied(glossary):
            guard(Path(path, glossary.name), partial(is_audit_output, glossary=glossary))
        elif any(entry.replaced not in (None, entry.raw_y) for entry in glossary):
            raise InputError(f"{glossary.path}: its corrections cannot be written into a copy. Audit it by itself.")
    if not any(map(_can_be_copied, glossaries)):
        raise InputError(f"{path}: none of these files can be written in its own format. Name a table or .jsonl.")
    return None


def _can_be_copied(glossary: Glossary) -> bool:
    return Path(glossary.name).suffix.lower() in glossary.suffixes and ".." not in Path(glossary.name).parts


def _in_common_columns(finding: Finding) -> Finding:
    entry, identity = finding.entry, finding.entry.identity
    cells = [identity.file, str(entry.file_line or ""), identity.id, entry.raw_x, entry.raw_y, entry.x_context]
    return replace(finding, entry=replace(entry, cells=cells, y_cell=_COLUMNS.index("translation")))


@contextmanager
def open_project_output(path: StrPath, overviews: list[Overview], verbatim: bool) -> Iterator[Writer]:
    by_name = {overview.glossary.name: overview for overview in overviews}
    with ExitStack() as files:
        if names_a_folder(path):
            copied = (name for name, overview in by_name.items() if _can_be_copied(overview.glossary))
            writers = {name: files.enter_context(open_output(Path(path, name), by_name[name])) for name in copied}
            # These copies are to replace the project's files, so they get no notes.
            yield lambda one: writers.get(one.entry.identity.file, bool)(replace(one, problems=(), suggestions=()))
        elif Path(path).suffix.lower() == ".jsonl":
            file = files.enter_context(atomic_text(path))
            yield lambda finding: file.write(json_line(finding, by_name[finding.entry.identity.file].header))
        else:
            whole = Overview(
                replace(overviews[0].glossary, suffixes=()), _COLUMNS, sum(one.entries for one in overviews)
            )
            write = files.enter_context(open_output(path, whole, verbatim))
            yield lambda finding: write(_in_common_columns(finding))
        for overview in overviews:
            overview.glossary.check_unchanged()
