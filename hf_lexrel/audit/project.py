"""The files that one audit reads."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.files import StrPath
from hf_crosslingual.languages import tags_match
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions, TableSource
from hf_lexrel.termbases.entries import Glossary, GlossaryEntry
from hf_lexrel.termbases.glossaries import given_tags, read_glossary
from hf_lexrel.termbases.identities import project_root
from hf_lexrel.termbases.projects import find_catalogues

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Project:
    """`path` is the one file that was named, or else the folder that holds all that were."""

    path: str | Path
    glossaries: list[Glossary]
    is_one_file: bool = True
    unread: tuple[str, ...] = ()  # a sentence for each file of a folder that could not be read

    @property
    def inputs(self) -> list[StrPath | None]:
        return [path for glossary in self.glossaries for path in (glossary.path, glossary.source)]


def read_project(
    path: TableSource | Sequence[StrPath],
    options: TableOptions | None,
    languages: Sequence[str],
    source: StrPath | None,
    left_out: Sequence[StrPath | None] = (),
) -> Project:
    """`left_out` are the audit's other inputs and its outputs, which may lie in a folder that is searched."""
    given = list(path) if isinstance(path, list | tuple) else [path]
    paths = [one for one in given if isinstance(one, str | os.PathLike)]
    if not paths or len(paths) < len(given) or (len(paths) == 1 and not Path(paths[0]).is_dir()):
        table: Any = paths[0] if len(paths) == len(given) == 1 else path
        only = read_glossary(table, options, languages, source)
        _report_sources([only])
        return Project(only.path, [only])

    named = {Path(one).resolve() for one in paths}
    skipped = [Path(one).resolve() for one in left_out if one]
    skipped = [one for one in skipped if not any(own.is_relative_to(one) for own in named)]
    found = find_catalogues(paths, source)
    files = [file for file in found.files if not any(map(file.resolve().is_relative_to, skipped))]
    folder = Path(os.path.commonpath([one if one.is_dir() else one.parent for one in named]))
    root = _root(folder)
    glossaries, unread = [], list(found.unread)
    for file in files:
        try:
            glossary = _in_languages(file, options, given_tags(languages), source)
        except InputError as error:
            if file.resolve() in named:
                raise
            unread.append(str(error))
        else:
            glossaries += [_named(glossary, root)] if glossary else []
    for sentence in unread:
        logger.warning("Not audited: %s", sentence)
    if not glossaries:
        in_languages = f" in the languages of {option('languages')}" if languages else ""
        raise InputError(f"{folder}: found no file{in_languages} that can be audited.")
    _report_sources(glossaries)
    return Project(folder, glossaries, is_one_file=False, unread=tuple(unread))


def _report_sources(glossaries: list[Glossary]) -> None:
    if sources := list(dict.fromkeys(str(glossary.source) for glossary in glossaries if glossary.source)):
        logger.info("The sources are in %s.", first_few(sources, 10))


def _root(folder: Path) -> Path:
    """Where the files' names start: as for a single file, but never below the folder, or two could share a name."""
    return project_root(folder / "any file")


def _named(glossary: Glossary, root: Path) -> Glossary:
    file = Path(glossary.path)
    name = Path(os.path.relpath(file.parent.resolve() / file.name, root)).as_posix()

    def entries() -> Iterator[GlossaryEntry]:
        return (replace(entry, identity=entry.identity._replace(file=name)) for entry in glossary)

    return glossary if name == glossary.name else replace(glossary, name=name, entries=entries)


def _in_languages(
    file: Path, options: TableOptions | None, tags: Sequence[str], source: StrPath | None
) -> Glossary | None:
    """Among several catalogues the languages choose. They overrule none, or French would be audited as German."""
    glossary = read_glossary(file, options, (), source)
    stated = {entry.y_language for entry in glossary}  # this finds any fault in the file too
    if not tags:
        return glossary
    if not (glossary.holds_messages and all(stated)):
        return read_glossary(file, options, tags, source)
    chosen = {own for own in stated if any(tags_match(own, tag) for tag in tags[1:])}

    def entries() -> Iterator[GlossaryEntry]:
        return (replace(e, x_language=e.x_language or tags[0]) for e in glossary if e.y_language in chosen)

    return replace(glossary, entries=entries) if chosen else None
