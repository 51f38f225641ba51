"""Read gettext catalogues, PO and MO, with polib."""

import gettext
import logging
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import polib

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import read_bytes
from hf_crosslingual.languages import language_tag, standard_tag
from hf_crosslingual.text import tidy
from hf_lexrel.termbases.entries import NOTE_MARK, Glossary, GlossaryEntry, Plural, clean_message
from hf_lexrel.termbases.identities import EntryIdentity
from hf_lexrel.termbases.po_editing import po_lines, revise_po
from hf_lexrel.termbases.splicing import declared_encoding, explained_encoding_errors
from hf_lexrel.termbases.statuses import FUZZY

logger = logging.getLogger(__name__)

PO_SUFFIXES, MO_SUFFIXES = (".po", ".pot"), (".mo", ".gmo")

_HEADER = ["msgctxt", "msgid", "msgstr", "form", "flags", "comments", "references"]
_CHARSET = re.compile(rb"Content-Type:[^\n]*charset=(?!CHARSET)([\w.:-]+)")
_STRING_LINE = re.compile(r'(msg\w+(\[\d+\])?\s*)?"([^"\\]|\\.)*"')
_MSGID = re.compile(r"msgid\b")
# polib ends a line at each of these, which gettext takes for text. So it is given noncharacters in their place.
_BREAKS, _STAND_INS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029", "".join(map(chr, range(0xFDD0, 0xFDD8)))
_HIDE_BREAKS, _SHOW_BREAKS = str.maketrans(_BREAKS, _STAND_INS), str.maketrans(_STAND_INS, _BREAKS)
_CREDITS = ("translator-credits", "translator_credits", "Your names", "Your emails")  # these ask for a name


class _Message(NamedTuple):
    line: int  # of its msgid; in MO, its number
    parsed: Any  # polib's entry
    translation_lines: Sequence[int] = ()  # where the text of each form begins


def po_glossary(path: str | Path, encoding: str | None) -> Glossary:
    encoding = encoding or declared_encoding(path, _CHARSET)
    with explained_encoding_errors(path, encoding):
        text = read_bytes(path).decode(encoding)
    live = _without_obsolete(po_lines(text))
    lines = [_for_polib(line, f"{path}, line {number}") for number, line in enumerate(live, start=1)]
    _check_plural_keywords(lines, path)
    try:
        catalogue = polib.pofile("\n".join([*lines, ""]), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path} cannot be read as PO. {error}.") from None
    messages = []
    for parsed in catalogue:
        start = max(parsed.linenum - 1, 0)
        at = next((at for at in range(start, len(lines)) if _MSGID.match(lines[at])), None)
        if at is not None:
            messages.append(_Message(at + 1, parsed, list(_translation_lines(lines, at))))
    revise = partial(revise_po, path, encoding)
    return replace(_glossary(path, messages, catalogue.metadata, "line"), revise=revise, suffixes=(".po",))


def _translation_lines(lines: list[str], msgid: int) -> Iterator[int]:
    """A pull request shows a finding only at a line that it changes, and a wrapped string begins with an empty one."""
    for at in range(msgid + 1, len(lines)):
        if _MSGID.match(lines[at]):
            return
        if lines[at].startswith("msgstr"):
            is_wrapped = lines[at].endswith(' ""') and "".join(lines[at + 1 : at + 2]).startswith('"')
            yield at + 1 + is_wrapped


def _glossary(path: str | Path, messages: list[_Message], metadata: dict[str, str], unit: str) -> Glossary:
    texts = [message for message in messages if message.parsed.msgid not in _CREDITS]
    if len(texts) < len(messages):
        logger.info("%s: the translators' credits are left out.", path)
    entries = partial(_entries, path, texts, metadata)
    return Glossary(path, _HEADER, ("msgid", "msgstr"), entries, unit, holds_messages=True, usual_source="en")


def _without_obsolete(lines: list[str]) -> list[str]:
    """Empty the lines of obsolete messages. Their flags and comments go too, or the next message would get them."""
    live, is_obsolete = [], False
    for line in reversed(lines):
        start = line.lstrip("\ufeff").lstrip()
        is_obsolete = start.startswith("#~") or (is_obsolete and start[:1] in ("#", ""))
        live.append("" if is_obsolete else line)
    return live[::-1]


def _check_plural_keywords(lines: list[str], path: str | Path) -> None:
    """gettext refuses forms that are misnumbered, where polib would take them or keep only the last of two."""
    expected, forms = "msgstr", 0
    for number, line in enumerate(lines, start=1):
        keyword = line.partition('"')[0].strip() if line.startswith("msg") else ""
        if keyword.startswith("msgid"):
            expected, forms = "msgstr[0]" if keyword == "msgid_plural" else "msgstr", 0
        elif keyword.startswith("msgstr"):
            if keyword != expected:
                raise InputError(
                    f"{path}, line {number}: found {keyword}, but expected {expected}. A message with a msgid_plural "
                    "has msgstr[0], msgstr[1] and so on, and any other has one msgstr."
                )
            if keyword != "msgstr":
                forms += 1
                expected = f"msgstr[{forms}]"


def _for_polib(line: str, where: str) -> str:
    """polib wants a space after each keyword, and silently clips a string that lacks its closing quote."""
    line = line.lstrip("\ufeff").strip().translate(_HIDE_BREAKS)
    if line.startswith(("#|", f"# {NOTE_MARK}")) or line in ("", "#.", "#,", "#:"):
        return ""  # earlier sources and the last audit's notes are not audited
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
    messages = [_Message(number, parsed) for number, parsed in enumerate(catalogue, start=1)]
    glossary = _glossary(path, messages, catalogue.metadata, "message")
    if catalogue.version & 0xFFFF:  # the format's minor revision, which puts such strings in a table of their own
        unread = "Strings with macros such as <PRIu64> are left out. The PO file has them."
        logger.warning("%s: %s", path, unread)
        return replace(glossary, unread=(unread,))
    return glossary


def _singular_form(expression: str) -> int | None:
    """The form that translates `msgid`: the second in Arabic, and none in Japanese, whose one form is for any count."""
    try:
        form_of = gettext.c2py(expression or "n != 1")
        return form_of(1) if len({form_of(count) for count in range(12)}) > 1 else None
    except (ValueError, ZeroDivisionError):
        return 0  # a template's `plural=EXPRESSION`


def _plural_rule(header: str) -> tuple[int | None, str]:
    count, rule = re.search(r"nplurals\s*=\s*([0-9]{1,9})", header), re.search(r"plural\s*=([^;]+)", header)
    return int(count[1]) if count else None, rule[1].strip() if rule else ""


def _with_breaks(text: str | None) -> str:
    return (text or "").translate(_SHOW_BREAKS)


def _entries(path: str | Path, messages: list[_Message], metadata: dict[str, str]) -> Iterator[GlossaryEntry]:
    nplurals, expression = _plural_rule(metadata.get("Plural-Forms", ""))
    singular, language = _singular_form(expression), metadata.get("Language", "")
    for line, parsed, translation_lines in messages:
        where, context = f"{path}, line {line}", _with_breaks(parsed.msgctxt)
        comments = _with_breaks("\n".join(filter(None, (parsed.comment, parsed.tcomment))))
        references = " ".join(":".join(filter(None, place)) for place in parsed.occurrences)
        forms = sorted(parsed.msgstr_plural.items())
        for form, text in forms or [(0, parsed.msgstr)]:
            source, other, translation = map(_with_breaks, (parsed.msgid, parsed.msgid_plural, text))
            if other and form != singular:
                source, other = other, source
            if tidy(source + translation):
                form_name = str(form) if forms else ""
                yield GlossaryEntry(
                    *(clean_message(source, where), clean_message(translation, where), line),
                    [context, source, translation, form_name, ", ".join(parsed.flags), comments, references],
                    x_cell=1,
                    y_cell=2,
                    x_language=standard_tag(metadata.get("X-Source-Language", "")),
                    y_language=standard_tag(language),
                    x_context=tidy(context or _with_breaks(parsed.comment)),
                    status=FUZZY if "fuzzy" in parsed.flags else "",
                    other_form=tidy(other),
                    part=form,
                    raw_x=source,
                    raw_y=translation,
                    raw_other_form=other,
                    is_gettext=True,
                    format_flags=tuple(flag for flag in parsed.flags if re.fullmatch(r".*-format|range:.*", flag)),
                    plural=Plural(form, len(forms), form == singular, nplurals, expression, bool(metadata))
                    if forms
                    else None,
                    identity=EntryIdentity(context, form_name, language_tag(language)),
                    file_line=translation_lines[form] if form < len(translation_lines) else 0,
                )
