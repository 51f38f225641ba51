"""Read gettext catalogues, PO and MO, and write notes and corrections back into PO.

polib parses both. It would also rewrap every string that it saves, so a revision edits the file's own lines.
"""

import gettext
import logging
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import polib

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import read_bytes
from hf_crosslingual.text import tidy
from hf_lexrel.data.termbases.entries import (
    NOTE_MARK,
    Glossary,
    GlossaryEntry,
    Revision,
    by_line,
    clean_message,
    marked_notes,
)
from hf_lexrel.data.termbases.language_tags import standard_tag
from hf_lexrel.data.termbases.splicing import Splice, declared_encoding, explained_encoding_errors, spliced
from hf_lexrel.data.termbases.statuses import FUZZY

logger = logging.getLogger(__name__)

PO_SUFFIXES, MO_SUFFIXES = (".po", ".pot"), (".mo", ".gmo")

_HEADER = ["msgctxt", "msgid", "msgstr", "form", "flags", "comments", "references"]
_CHARSET = re.compile(rb"Content-Type:[^\n]*charset=(?!CHARSET)([\w.:-]+)")
_STRING_LINE = re.compile(r'(msg\w+(\[\d+\])?\s*)?"([^"\\]|\\.)*"')
_MSGID = re.compile(r"msgid\b")
_CREDITS = ("translator-credits", "translator_credits", "Your names", "Your emails")  # these ask for a name


class _Message(NamedTuple):
    line: int  # of its msgid; in MO, its number
    parsed: Any  # polib's entry


def po_glossary(path: str | Path, encoding: str | None) -> Glossary:
    encoding = encoding or declared_encoding(path, _CHARSET)
    with explained_encoding_errors(path, encoding):
        text = read_bytes(path).decode(encoding)
    lines = [_for_polib(line, f"{path}, line {number}") for number, line in enumerate(_lines(text), start=1)]
    try:
        catalogue = polib.pofile("\n".join([*lines, ""]), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path} cannot be read as PO. {error}.") from None
    messages = []
    for parsed in catalogue:
        start = max(parsed.linenum - 1, 0)
        at = next((at for at in range(start, len(lines)) if _MSGID.match(lines[at])), None)
        if at is not None:
            messages.append(_Message(at + 1, parsed))
    revise = partial(_revise, path, text, encoding, messages)
    return replace(_glossary(path, messages, catalogue.metadata, "line"), revise=revise, suffixes=(".po",))


def _glossary(path: str | Path, messages: list[_Message], metadata: dict[str, str], unit: str) -> Glossary:
    texts = [message for message in messages if message.parsed.msgid not in _CREDITS]
    if len(texts) < len(messages):
        logger.info("%s: the translators' credits are left out.", path)
    entries = partial(_entries, path, texts, metadata)
    return Glossary(path, _HEADER, ("msgid", "msgstr"), entries, unit, holds_messages=True, usual_source="en")


def _lines(text: str) -> list[str]:
    """With their ends. `splitlines` would also part them at characters that gettext takes for text."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def _for_polib(line: str, where: str) -> str:
    """polib wants a space after each keyword, and silently clips a string that lacks its closing quote."""
    line = " ".join(line.lstrip("\ufeff").strip().splitlines())
    if line.startswith(("#~", "#|", f"# {NOTE_MARK}")) or line in ("", "#.", "#,", "#:"):
        return ""  # obsolete messages, earlier sources and the last audit's notes are not audited
    if line.startswith("#"):
        return re.sub(r"^(#[.,:]?) ?", r"\1 ", line)
    if not _STRING_LINE.fullmatch(line):
        raise InputError(f'{where}: found {line[:60]!r}, but expected PO, such as msgid "text". Check its quotes.')
    return re.sub(r'^(msg\w+(\[\d+\])?)"', r'\1 "', line)


def mo_glossary(path: str | Path, encoding: str | None) -> Glossary:
    content = read_bytes(path)
    encoding = encoding or polib.detect_encoding(content, binary_mode=True)
    try:
        with explained_encoding_errors(path, encoding):
            catalogue = polib.mofile(content, encoding=encoding)
    except (OSError, struct.error):
        raise InputError(f"{path} cannot be read as an MO file. Compile it again, or audit its PO file.") from None
    if catalogue.version & 0xFFFF:  # the format's minor revision, which puts such strings in a table of their own
        logger.warning("%s: strings with macros such as <PRIu64> are left out. The PO file has them.", path)
    messages = [_Message(number, parsed) for number, parsed in enumerate(catalogue, start=1)]
    return _glossary(path, messages, catalogue.metadata, "message")


def _singular_form(plural_forms: str) -> int | None:
    """The form that translates `msgid`: the second in Arabic, and none in Japanese, whose one form is for any count."""
    rule = re.search(r"plural\s*=([^;]+)", plural_forms)
    try:
        form_of = gettext.c2py(rule[1] if rule else "n != 1")
        return form_of(1) if len({form_of(count) for count in range(12)}) > 1 else None
    except (ValueError, ZeroDivisionError):
        return 0  # a template's `plural=EXPRESSION`


def _entries(path: str | Path, messages: list[_Message], metadata: dict[str, str]) -> Iterator[GlossaryEntry]:
    singular = _singular_form(metadata.get("Plural-Forms", ""))
    for line, parsed in messages:
        where, context = f"{path}, line {line}", parsed.msgctxt or ""
        comments = "\n".join(filter(None, (parsed.comment, parsed.tcomment)))
        references = " ".join(":".join(filter(None, place)) for place in parsed.occurrences)
        status = FUZZY if "fuzzy" in parsed.flags else ""
        for form, translation in sorted(parsed.msgstr_plural.items()) or [(0, parsed.msgstr)]:
            source, other = parsed.msgid, parsed.msgid_plural
            if other and form != singular:
                source, other = other, source
            if tidy(source + translation):
                cells = [context, source, translation, str(form) if other else "", ", ".join(parsed.flags)]
                yield GlossaryEntry(
                    *(clean_message(source, where), clean_message(translation, where), line),
                    [*cells, comments, references],
                    x_cell=1,
                    y_cell=2,
                    x_language=standard_tag(metadata.get("X-Source-Language", "")),
                    y_language=standard_tag(metadata.get("Language", "")),
                    x_context=tidy(context or parsed.comment),
                    status=status,
                    other_form=tidy(other),
                    part=form,
                )


def _revise(
    path: str | Path, text: str, encoding: str, messages: list[_Message], revisions: Sequence[Revision]
) -> bytes:
    sources = {message.line: message.parsed.msgid for message in messages}
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    lines = _lines(text.removeprefix(mark))
    starts = [0, *accumulate(len(line.encode()) for line in lines)]
    line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
    old_notes = (at for at, line in enumerate(lines) if line.startswith(f"# {NOTE_MARK}"))
    splices = [Splice(starts[at], starts[at + 1], "") for at in old_notes]
    for line, of_message in by_line(revisions).items():
        notes = "".join(f"# {note}{line_end}" for note in marked_notes(of_message))
        top = starts[_first_line(lines, line - 1)]
        splices.append(Splice(top, top, notes.encode(encoding, "replace").decode(encoding)))
        for entry, _, correction in of_message:
            if correction is not None:
                keyword = f"msgstr[{entry.part}]" if entry.other_form else "msgstr"
                first, after = _string_lines(lines, line, keyword)
                string = polib.escape(_spaced_like(sources[line], correction))
                splices.append(Splice(starts[first], starts[after], f'{keyword} "{string}"{line_end}'))
    with explained_encoding_errors(path, encoding):
        return (mark + spliced("".join(lines).encode(), splices)).encode(encoding)


def _first_line(lines: list[str], at: int) -> int:
    """Where the message whose msgid is at `at` begins, with its msgctxt and its comments."""
    above = at - 1
    while above >= 0 and lines[above].lstrip().startswith('"'):
        above -= 1
    if above >= 0 and lines[above].lstrip().startswith("msgctxt"):
        at = above
    while at > 0 and lines[at - 1].startswith("#") and not lines[at - 1].startswith("#~"):
        at -= 1
    return at


def _string_lines(lines: list[str], start: int, keyword: str) -> tuple[int, int]:
    first = next(at for at in range(start, len(lines)) if lines[at].lstrip().startswith(keyword))
    after = (at for at in range(first + 1, len(lines)) if not lines[at].lstrip().startswith('"'))
    return first, next(after, len(lines))


def _spaced_like(source: str, translation: str) -> str:
    """gettext refuses a translation that does not begin and end with a line break where its source does."""
    return source[: len(source) - len(source.lstrip())] + translation.strip() + source[len(source.rstrip()) :]
