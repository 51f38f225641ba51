"""Apply a reviewer's decisions to a glossary."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.text import clean_term, tidy
from hf_lexrel.audit.checks.corrections import reasons_to_refuse
from hf_lexrel.audit.review.decision_matching import DecidedEntry, match_decisions
from hf_lexrel.audit.review.decisions_file import Decision, EntryKey, decision_subject, entry_texts, read_decisions
from hf_lexrel.termbases.entries import ACCEPTED, CORRECTED, REJECTED, Glossary, GlossaryEntry
from hf_lexrel.termbases.identities import project_root, short_digest
from hf_lexrel.termbases.inline import expand_tags
from hf_lexrel.termbases.spacing import as_typed, spaced_like

logger = logging.getLogger(__name__)


_Key = tuple[str, str]  # the name of a file, and the key of an entry in it


def _key(entry: GlossaryEntry) -> _Key:
    return entry.identity.file, entry.identity.key


class Decisions:
    """Those of the file at `path`, or none. Of two decisions on one entry, the later holds."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = path or None
        self.all = _latest(read_decisions(path) if path else [])
        self._matches: dict[_Key, DecidedEntry] = {}
        self._corrections: dict[_Key, str] = {}  # as raw text
        self._refused: dict[_Key, str] = {}
        self._unused = self.all

    def applied_to(self, glossaries: list[Glossary], follow_copies: bool = False) -> list[Glossary]:
        """The glossaries with the corrections made, and each settled entry marked.

        With `follow_copies`, decisions that are all on one other file apply too.
        """
        if not self.path:
            return glossaries
        by_file: dict[str, list[Decision]] = {}
        for decision in self.all:
            by_file.setdefault(decision.file, []).append(decision)
        names = _names_of(glossaries, by_file.keys() - {""}, follow_copies)
        used: set[int] = set()
        for glossary in glossaries:
            name = names.get(glossary.name, "")
            own = sorted([*by_file.get("", ()), *(by_file[name] if name else ())], key=lambda decision: decision.line)
            matches, lines = match_decisions(own, glossary, self.path) if own else ({}, set())
            used |= lines
            for match in matches.values():
                self._matches[_key(match.entry)] = match
                if match.correction:
                    self._check_correction(_key(match.entry), match.entry, match.correction)
            if name and name != glossary.name and not _ends_with(glossary.path, name):
                self._check_copy(glossary, name, fitting=len(lines) / len(own))
        renamed = {name: own for own, name in names.items()}
        self._unused = [d._replace(file=renamed.get(d.file, d.file)) for d in self.all if d.line not in used]
        if self._unused:
            count, first = len(self._unused), self._unused[0]
            message = "%s: decisions that fit no entry: %d, such as %.60s / %.60s in line %d."
            logger.warning(message, self.path, count, first.x, first.y, first.line)
        return [replace(glossary, entries=partial(self._settled, glossary)) for glossary in glossaries]

    def _settled(self, glossary: Glossary) -> Iterator[GlossaryEntry]:
        for line in glossary.lines():
            yield from self._settle(line, glossary)

    def _check_correction(self, key: _Key, entry: GlossaryEntry, decision: Decision) -> None:
        where = f"{self.path}, line {decision.line}"
        x, y = entry_texts(entry)
        is_first = decision.entry and decision.entry.translation == short_digest(entry.y)
        if decision.x != x or (is_first and decision.y not in (y, entry.y)):
            raise InputError(
                f"{where}: its x and y are not those of its entry, {x:.60} / {y:.60}. A spreadsheet may have changed "
                "them, and the correction too. Mend the line, or download the decisions again."
            )
        text = decision.correction
        # A line that names its entry by text may come from a page that offered suggestions without their spacing.
        is_tidied = decision.entry is None and text.strip() == tidy(text)
        raw = spaced_like(entry, text) if is_tidied else as_typed(entry, text)
        if faults := reasons_to_refuse(entry, raw):
            logger.warning("%s: this correction is not made. %s", where, " ".join(fault.message for fault in faults))
            self._refused[key] = raw
        else:
            self._corrections[key] = raw

    def _check_copy(self, glossary: Glossary, name: str, fitting: float) -> None:
        """Decisions follow a file to its corrected copy, and to a new name. They never correct a second file."""
        still_exists = any((root / name).exists() for root in (project_root(glossary.path), Path.cwd()))
        corrects = any(raw != self._matches[key].entry.raw_y for key, raw in self._corrections.items())
        if still_exists and (corrects or fitting < 0.5):
            raise InputError(
                f"{self.path} holds decisions on {name}, not on {glossary.name}. "
                "To apply them to this file too, empty their column `file`."
            )
        logger.warning("%s holds decisions on %s. %s is taken for a copy of it.", self.path, name, glossary.name)

    def _settle(self, entries: list[GlossaryEntry], glossary: Glossary) -> Iterator[GlossaryEntry]:
        """One term may stand in several entries of a concept, and one row in an entry for each language."""
        where = f"{glossary.path}, {glossary.unit} {entries[0].line}"
        corrections: dict[tuple[int, int], str] = {}  # by the term that each replaces
        made: set[tuple[int, int]] = set()
        new_cells: dict[int, dict[str, str]] = {}
        for entry in entries:
            term, key = (entry.y_cell, entry.part), _key(entry)
            if (raw := self._corrections.get(key)) is not None:
                if corrections.setdefault(term, raw) != raw:
                    raise InputError(f"{where}: {entry.y!r} has two different corrections. Keep one in the decisions.")
                new_cells.setdefault(entry.y_cell, {})[entry.cell(entry.y_cell)] = expand_tags(raw, entry.inline)
            elif (match := self._matches.get(key)) and match.decision.decision == CORRECTED and not match.correction:
                made.add(term)
        for entry in entries:
            term, key = (entry.y_cell, entry.part), _key(entry)
            choice = self._matches[key].decision.decision if key in self._matches else ""
            changes = {at: new[entry.cell(at)] for at, new in new_cells.items() if entry.cell(at) in new}
            changes.pop(entry.y_cell, None)  # another form or synonym may have had the same text
            if term in corrections:
                raw = corrections[term]
                changes[entry.y_cell] = cell = expand_tags(raw, entry.inline)
                y = tidy(cell) if glossary.holds_messages else clean_term(cell, where)
                outcome = REJECTED if choice == REJECTED and key in self._corrections else CORRECTED
                entry = replace(entry, y=y, raw_y=raw, y_synonyms=(), decision=outcome, replaced=entry.raw_y)
            elif key in self._refused:
                entry = replace(entry, refused_correction=self._refused[key])
            elif choice or term in made:
                entry = replace(entry, decision=REJECTED if choice == REJECTED else ACCEPTED)
            yield _with_cells(entry, changes)

    def for_page(self) -> list[dict[str, str]]:
        """The cells of each line, and under `key` that of the entry that it decides."""
        lines = [{**decision.cells(), "key": ""} for decision in self._unused]
        for key, (decision, entry, correction) in self._matches.items():
            line = {**decision.cells(), **decision_subject(entry), "key": entry.identity.key}
            if correction and decision.decision != REJECTED:
                line.update(decision=CORRECTED, correction=self._corrections.get(key) or self._refused[key])
            elif decision.decision == CORRECTED:  # it still applies to the file as it was
                judged = decision.entry or EntryKey.of(entry, decision.y)
                line.update(y=decision.y, entry=str(judged))
            lines.append(line)
        return lines

    def standing(self) -> list[Decision]:
        """Without those that a later line overrules and corrections that were refused, and with no short tags."""
        found = {
            decision.line: decision._replace(correction=expand_tags(decision.correction, entry.inline))
            for key, (decision, entry, _) in self._matches.items()
            if key not in self._refused
        }
        return sorted([*found.values(), *self._unused], key=lambda decision: decision.line)


def _latest(decisions: list[Decision]) -> list[Decision]:
    latest: dict[object, Decision] = {}
    for decision in decisions:
        earlier = latest.pop(subject := (decision.file, decision.entry or decision.by_text), None)
        latest[subject] = decision._replace(overruled_line=earlier.line) if earlier else decision
    return list(latest.values())


def _ends_with(path: StrPath, name: str) -> bool:
    parts = PurePosixPath(name).parts
    return Path(path).resolve().parts[-len(parts) :] == parts


def _names_of(glossaries: list[Glossary], names: set[str], follow_copies: bool) -> dict[str, str]:
    """What the decisions call each file: its own name, or else the longest that ends its path and no other's."""
    found = {glossary.name: glossary.name for glossary in glossaries if glossary.name in names}
    for name in sorted(names - found.keys(), key=len, reverse=True):
        fitting = [one.name for one in glossaries if one.name not in found and _ends_with(one.path, name)]
        if len(fitting) == 1:
            found[fitting[0]] = name
    return {glossaries[0].name: min(names)} if follow_copies and not found and len(names) == 1 else found


def _with_cells(entry: GlossaryEntry, changes: dict[int, str]) -> GlossaryEntry:
    if not changes:
        return entry
    width = max(len(entry.cells), max(changes) + 1)
    return replace(entry, cells=[changes.get(at, entry.cell(at)) for at in range(width)])
