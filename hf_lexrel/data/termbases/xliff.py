"""Read XLIFF 1.2 and 2, and write notes and corrections back into it.

An inline element is read as a short tag with its id: `<x:1/>`, or `<g:2>bold</g:2>`. So the checks see one that is
lost, and a correction can say where each belongs.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple
from xml.parsers import expat

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import tidy
from hf_lexrel.data.termbases.entries import Glossary, GlossaryEntry, Revision, by_line, clean_message, marked_notes
from hf_lexrel.data.termbases.language_tags import standard_tag
from hf_lexrel.data.termbases.statuses import DO_NOT_TRANSLATE, FUZZY
from hf_lexrel.data.termbases.xml_files import Node, XmlEditor, XmlFile, element, escaped

SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mxliff", ".mqxliff", ".xml")

_UNITS = ("trans-unit", "unit")
_SPANS = ("g", "pc")  # these hold text
_CODES = ("x", "bx", "ex", "ph", "bpt", "ept", "it", "sc", "ec")  # these stand for the original's markup
_SHORT_TAG = re.compile(r"(</?[a-z]+:\w*/?>)")
_DOUBTED_STATES = ("needs-review", "needs-adaptation", "needs-l10n")


class _Segment(NamedTuple):
    source: Node
    target: Node | None


def _segments(unit: Node) -> list[_Segment]:
    if unit.attributes.get("restype") == "x-gettext-domain-header":
        return []
    sources, targets = (_marked_segments(unit.child(name)) for name in ("seg-source", "target"))
    if sources and sources.keys() == targets.keys():
        return [_Segment(source, targets[mid]) for mid, source in sources.items()]
    holders = unit.children("segment") if unit.name == "unit" else [unit]
    return [_Segment(source, holder.child("target")) for holder in holders if (source := holder.child("source"))]


def _marked_segments(node: Node | None) -> dict[str, Node]:
    """XLIFF 1.2 parts a unit's sentences with `<mrk mtype="seg">`."""
    marks = node.descendants() if node else ()
    return {mark.attributes.get("mid", ""): mark for mark in marks if mark.attributes.get("mtype") == "seg"}


def _label(code: Node) -> str:
    identifier = code.attributes.get("id") or code.attributes.get("startRef", "")
    return code.name + ":" + re.sub(r"\W", "_", identifier)


def _text(node: Node | None) -> str:
    return "".join(piece if isinstance(piece, str) else _inline(piece) for piece in node.content) if node else ""


def _inline(node: Node) -> str:
    if node.name in _CODES:
        return f"<{_label(node)}/>"
    return f"<{_label(node)}>{_text(node)}</{_label(node)}>" if node.name in _SPANS else _text(node)


def _entries(file: XmlFile) -> Iterator[GlossaryEntry]:
    number = 0
    for number, unit in enumerate(file.units(*_UNITS), start=1):
        for part, segment in enumerate(_segments(unit)):
            entry = _entry(unit, segment, number, f"{file.path}, unit {number}")
            if entry.x or entry.y:
                yield entry._replace(part=part)
    if not number:
        raise InputError(f"{file.path}: found no trans-unit or unit. Expected XLIFF, version 1.2 or 2.")


def _entry(unit: Node, segment: _Segment, number: int, where: str) -> GlossaryEntry:
    source, target = _text(segment.source), _text(segment.target)
    x, y = clean_message(source, where), clean_message(target, where)
    remarks = [node for node in unit.descendants(outside=["alt-trans"]) if node.name == "note"]
    notes = "; ".join(tidy(note.text) for note in remarks if not note.is_audit_note)
    translation = segment.target or segment.source
    state = translation.inherited("state")
    status = FUZZY if state.startswith(_DOUBTED_STATES) else ""
    source_language = unit.inherited("source-language") or unit.inherited("srcLang")
    target_language = unit.inherited("target-language") or unit.inherited("trgLang")
    return GlossaryEntry(
        *(
            x,
            y,
            number,
            [unit.attributes.get("resname") or unit.attributes.get("id", ""), source, target, state, notes],
        ),
        x_cell=1,
        y_cell=2,
        x_language=standard_tag(source_language),
        y_language=standard_tag(target_language or (segment.target or unit).attributes.get("xml:lang", "")),
        x_context=notes,
        status=DO_NOT_TRANSLATE if unit.inherited("translate") == "no" else status,
        other_form=x if unit.inherited("restype") == "x-gettext-plurals" else "",
    )


def xliff_glossary(file: XmlFile) -> Glossary:
    return Glossary(
        *(file.path, ["id", "source", "target", "state", "notes"], ("source", "target"), partial(_entries, file)),
        unit="unit",
        holds_messages=True,
        revise=partial(_revise, file),
        suffixes=SUFFIXES,
    )


def _revise(file: XmlFile, revisions: Sequence[Revision]) -> bytes:
    editor, lines = XmlEditor(file), by_line(revisions)
    for number, unit in enumerate(file.units(*_UNITS), start=1):
        for entry, _, correction in lines.get(number, ()):
            if correction is not None:
                _correct(editor, _segments(unit)[entry.part], correction, f"{file.path}, unit {number}")
        _replace_notes(editor, unit, marked_notes(lines.get(number, ())))
    return editor.result()


def _replace_notes(editor: XmlEditor, unit: Node, texts: list[str]) -> None:
    """In version 1.2 notes follow the target. In 2 they precede the segments, in a `notes` that is never empty."""
    holder = unit.child("notes") or unit
    kept = [node for node in holder.children() if not node.is_audit_note]
    for node in holder.children() if kept else [holder]:
        if node not in kept:
            editor.remove(node)
    if not texts:
        return
    author = ' from="lexrel"' if unit.name == "trans-unit" else ' category="lexrel"'
    notes = [element("note", escaped(text), unit, author) for text in texts]
    if unit.name == "trans-unit":
        editor.add_after(unit.children("source", "seg-source", "target")[-1], notes)
    elif holder is not unit and kept:
        editor.add_after(kept[-1], notes)
    else:
        first = unit.children("originalData", "segment", "ignorable")[0]
        editor.add_before(first, [element("notes", "".join(notes), unit)])


def _correct(editor: XmlEditor, segment: _Segment, correction: str, where: str) -> None:
    originals = {}
    for side in filter(None, segment):
        for node in side.descendants():
            if node.name in _CODES:
                originals[f"<{_label(node)}/>"] = editor.source(node)
            elif node.name in _SPANS:
                originals[f"<{_label(node)}>"], originals[f"</{_label(node)}>"] = editor.tags(node)
    content = "".join(originals.get(piece) or escaped(piece) for piece in _SHORT_TAG.split(correction))
    try:
        expat.ParserCreate().Parse(f"<target>{content}</target>", True)
    except expat.ExpatError:
        raise InputError(f"{where}: the tags of the correction {correction!r} do not pair up. Mend it.") from None
    if segment.target:
        editor.set_content(segment.target, content)
    elif holder := segment.source.parent:
        editor.add_after(holder.children("source", "seg-source")[-1], [element("target", content, holder)])
