"""What every format is read into, and the changes that some formats can take back."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import MAX_LINE_CHARS, tidy
from hf_lexrel.termbases.identities import EntryIdentity, file_digest
from hf_lexrel.termbases.inline import InlineElement, expand_tags

MAX_SYNONYM_PAIRS = 10_000
ACCEPTED, REJECTED, CORRECTED = "accepted", "rejected", "corrected"
NOTE_MARK = "lexrel: "  # begins each note that an audit writes, so that the next one can replace it


class Plural(NamedTuple):
    """One plural form of a gettext message."""

    form: int
    forms: int  # that the message has
    is_singular: bool  # it translates msgid, and not msgid_plural
    nplurals: int | None  # that the header asks for
    expression: str  # the header's, which gives the form for a count `n`
    has_header: bool = True  # an excerpt of a catalogue has none


class Category(NamedTuple):
    """One plural form in a catalogue with keys."""

    name: str  # such as `few`, or an exact count
    has_plural_source: bool = True  # x is the source's `other`. If not, `other_form` is.
    count_name: str = ""  # of the argument that chooses the form, which any form may print
    of_message: tuple[str, ...] = ()  # at the first form of a message that must have all of its language's: its own
    place: int | None = None  # among the language's categories, in Qt, which numbers them


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """`x` and `y` are tidied for the model, and `raw_x` and `raw_y` are as the file has them.

    A side is empty where the glossary has a gap. In XML, `line` is the number of the concept or unit.
    """

    x: str
    y: str
    line: int
    cells: list[str]
    x_cell: int = 0  # where in `cells` the term stands as it was saved
    y_cell: int = 1
    x_language: str = ""  # a tag such as pt-BR
    y_language: str = ""
    x_context: str = ""  # a definition, or a sentence that uses the term
    y_context: str = ""
    status: str = ""  # one of those in `statuses`
    x_synonyms: tuple[str, ...] = ()  # if the cell holds several
    y_synonyms: tuple[str, ...] = ()
    other_form: str = ""  # in a message with plural forms, the source that x is not
    part: int = 0  # which of the line's translations y is: the column, term, segment or plural form
    decision: str = ""  # a reviewer's
    replaced: str | None = None  # the file's own raw_y, if the reviewer corrected it
    refused_correction: str = ""  # one that was not made, since a check is sure that it is faulty
    raw_x: str = ""
    raw_y: str = ""
    raw_other_form: str = ""
    inline: Mapping[str, InlineElement] = field(default_factory=dict)  # by the tag that stands for each in raw text
    is_gettext: bool = False
    format_flags: tuple[str, ...] = ()  # gettext's, such as c-format, no-c-format and range: 1..7
    plural: Plural | None = None
    category: Category | None = None
    framework: str = ""  # that shows the string, where the format tells: android, apple, flutter, fluent, java, qt
    file_fault: str = ""  # in how the file spells the translation, which its raw text does not show
    identity: EntryIdentity = field(default_factory=EntryIdentity)
    file_line: int = 0  # where the translation stands in the file, whatever `line` counts. 0 if there is none.

    def __post_init__(self) -> None:
        for name in ("x", "y", "other_form"):
            if not getattr(self, f"raw_{name}"):
                object.__setattr__(self, f"raw_{name}", getattr(self, name))

    def readable(self, raw: str) -> str:
        """A raw text of this entry, as the model reads it."""
        return tidy(expand_tags(raw, self.inline))

    @property
    def raw_y_in_file(self) -> str:
        """The translation before any correction."""
        return self.raw_y if self.replaced is None else self.replaced

    @property
    def languages(self) -> tuple[str, str]:
        return self.x_language, self.y_language

    def cell(self, at: int) -> str:
        """A row may end before its last columns."""
        return self.cells[at] if at < len(self.cells) else ""


class Revision(NamedTuple):
    """What to write into the user's file at one entry."""

    entry: GlossaryEntry
    notes: list[str]
    correction: str | None  # as raw text
    approved: bool  # a reviewer accepted or corrected it
    doubted: bool  # it is flagged, or was rejected


@dataclass(frozen=True)
class Glossary:
    """Iterating streams the entries from the file, and can be repeated. `header` names the cells of an entry."""

    path: str | Path
    header: list[str]
    sides: tuple[str, str]  # what the file calls x and y
    entries: Callable[[], Iterator[GlossaryEntry]]
    unit: str = "line"
    holds_messages: bool = False  # a program's strings, which mark their keyboard shortcuts
    usual_source: str = ""  # the language of x, if neither the file nor its terms tell
    given_languages: tuple[str, ...] = ()  # those that the user named
    # For formats that take notes: the audited bytes with these revisions, and the names to save them under.
    revise: Callable[[bytes, Sequence[Revision]], bytes] | None = None
    suffixes: tuple[str, ...] = ()
    name: str = ""  # of the file, in identities
    digest: str = ""  # of the bytes that are audited. A data set has none.
    unread: tuple[str, ...] = ()  # a sentence for each part that was not read, unless the user left it out
    source: Path | None = None  # the source language's file, if the sources stand in another than `path`

    def __iter__(self) -> Iterator[GlossaryEntry]:
        return self.entries()

    def check_unchanged(self, content: bytes | None = None) -> None:
        """Compare `content`, or else what the file holds now, with what was first read."""
        if not self.digest:
            return
        if self.digest != (file_digest(self.path) if content is None else hashlib.sha256(content).hexdigest()):
            raise InputError(f"{self.path} has changed since the audit began to read it. Run the audit again.")

    def lines(self) -> Iterator[list[GlossaryEntry]]:
        """The entries of each row, concept or message."""
        return (list(entries) for _, entries in groupby(self, lambda entry: entry.line))


def by_line(revisions: Sequence[Revision]) -> dict[int, list[Revision]]:
    lines: dict[int, list[Revision]] = {}
    for revision in revisions:
        lines.setdefault(revision.entry.line, []).append(revision)
    return lines


def is_approved(revisions: Sequence[Revision]) -> bool:
    """Of the entries that share one mark for review, such as the plural forms of a fuzzy message."""
    return any(revision.approved for revision in revisions) and not any(revision.doubted for revision in revisions)


def marked_notes(revisions: Sequence[Revision]) -> list[str]:
    return list(dict.fromkeys(NOTE_MARK + tidy(note) for revision in revisions for note in revision.notes))


def clean_message(text: str, where: str) -> str:
    """Tidy a string of a catalogue, which may be a whole page of help."""
    if len(text) > MAX_LINE_CHARS:
        raise InputError(f"{where}: a string has {len(text):,} characters; the limit is {MAX_LINE_CHARS:,}.")
    return tidy(text)


def check_synonym_count(pairs: int, where: str) -> None:
    if pairs > MAX_SYNONYM_PAIRS:
        raise InputError(f"{where}: its synonyms make over {MAX_SYNONYM_PAIRS:,} pairs.")
