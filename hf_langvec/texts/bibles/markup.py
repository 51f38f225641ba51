"""The formats with markup: USFM (parsed by usfmtc), OSIS and CES. Notes, headings and introductions are left out."""

import io
import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from hf_crosslingual.errors import InputError
from hf_langvec.texts.bibles.bible import Passage, numbered_passage
from hf_langvec.texts.bibles.references import book_code

MAX_USFM_VERSE = 200_000  # characters with notes and word attributes, which may take 200 a word
MAX_USFM_VERSES = 100_000
MAX_XML_TAGS = 3_000_000  # opening and closing; a Bible with every word tagged has about 1.6 million

_USFM_VERSE = re.compile(r"\\v\s")
_USFM_ASIDE = re.compile(r"(i[a-z]*|h|toca?|mte?|ms|mr|s|sr|sp|sd|r|d|cl|cd|cp|qa|rem|sts|lit|restore|usfm)\d*")
_USFM_INLINE_ASIDES = {"rq", "xt", "va", "vp", "ca", "fm", "fv"}
_USFM_UNCLOSED_NOTE = re.compile(r"\\(f|fe|x)\s(?:(?!\\\1\*|\\[vc]\s).)*+(?!\\\1\*)", re.DOTALL)
_CROSS_REFERENCE = re.compile(r"\s*\(.*\d\s*[:.]\s*\d.*\)\W*", re.DOTALL)
_OSIS_ASIDES = {"header", "note", "title", "speaker", "figure", "rdg", "index"}
_BLOCKS = {"para", "cell", "optbreak", "p", "l", "lg", "lb", "item", "div"}


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].lower()


def _walk(root: Element, is_aside: Callable[[Element], bool]) -> Iterator[tuple[str, Element] | str]:
    """Text, ("start", element) and ("end", element) in document order. No recursion: files may nest deeply."""
    stack: list[tuple[str, Element]] = [("start", root)]
    while stack:
        event, element = stack.pop()
        if _name(element) in _BLOCKS:
            yield " "
        if event == "end":
            yield event, element
            yield element.tail or ""
        elif is_aside(element):
            yield element.tail or ""
        else:
            yield event, element
            yield element.text or ""
            stack.append(("end", element))
            stack.extend(("start", child) for child in reversed(element))


def _is_usfm_aside(element: Element) -> bool:
    style = element.get("style", "")
    if element.tag == "para":
        # A verse that follows a heading with no \p between them ends up inside the heading.
        is_heading = _USFM_ASIDE.fullmatch(style) is not None
        return is_heading and element.find(".//verse") is None
    if element.tag == "char":  # some translations set their cross-references in italics, with no marker of their own
        return style in _USFM_INLINE_ASIDES or _CROSS_REFERENCE.fullmatch("".join(element.itertext())) is not None
    return element.tag in {"note", "figure", "sidebar"}


def _check_usfm_size(text: str, where: str) -> None:
    """Before parsing, which takes hundreds of bytes for each character of a verse."""
    pieces = _USFM_VERSE.split(text, maxsplit=MAX_USFM_VERSES + 1)
    if len(pieces) > MAX_USFM_VERSES + 1:
        raise InputError(f"{where}: found more than the limit of {MAX_USFM_VERSES:,} verses. Give one translation.")
    if len(longest := max(pieces, key=len)) > MAX_USFM_VERSE:
        raise InputError(
            f"{where}: found {len(longest):,} characters with no \\v after {longest[:40]!r}, but the limit is "
            f"{MAX_USFM_VERSE:,}. Check that the verse markers are intact."
        )


def _usfm_tree(text: str, where: str) -> Element:
    from usfmtc import USX

    if unclosed := _USFM_UNCLOSED_NOTE.search(text):  # the parser would take the verses after it for the note
        line = text.count("\n", 0, unclosed.start()) + 1
        raise InputError(f"{where}, line {line}: this note is never closed. Add \\{unclosed[1]}* where it ends.")
    try:
        root: Element = USX.fromUsfm(io.StringIO(text)).getroot()
    except Exception as error:  # usfmtc has no error class of its own for damaged input
        raise InputError(f"{where}: the USFM could not be parsed ({error!r:.200}). Check its markers.") from error
    return root


def parse_usfm(text: str, where: str) -> list[Passage]:
    """Read one book, or several that follow each other in one file."""
    verses: list[tuple[str, str, str, list[str]]] = []
    text = re.sub("[\u00a0\u202f]", " ", text)  # the parser takes only plain spaces after a marker
    books = [part for part in re.split(r"(?=\\id\s)", text) if _USFM_VERSE.search(part)]  # not glossaries
    _check_usfm_size("".join(books), where)
    for book_text in books:
        identifier = re.match(r"\\id\s+(\w+)", book_text)
        if identifier is None:
            raise InputError(f"{where}: found verses before any \\id. Begin the book with a line such as \\id MRK.")
        book, chapter, parts = book_code(identifier[1]), "1", []
        for item in _walk(_usfm_tree(book_text, where), _is_usfm_aside):
            if isinstance(item, str):
                parts.append(item)
            elif item[0] == "start" and item[1].tag == "verse":
                parts = []
                verses.append((book, chapter, item[1].get("number", ""), parts))
            elif item[0] == "start" and item[1].tag == "chapter":
                chapter, parts = item[1].get("number", ""), []
            elif item[0] == "start" and item[1].tag == "para" and _USFM_ASIDE.fullmatch(item[1].get("style", "")):
                parts = []
    return [numbered_passage(book, chapter, number, "".join(parts), where) for book, chapter, number, parts in verses]


def parse_xml(text: str, where: str) -> tuple[str, Element]:
    """The format ("osis" or "ces") and the root of an XML Bible. Entities are refused, not expanded."""
    if text.count("<") > MAX_XML_TAGS:
        raise InputError(f"{where}: found more than the limit of {MAX_XML_TAGS:,} XML tags. Give fewer books.")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException as error:
        raise InputError(f"{where}: the XML declares entities, which are not read. Write them out.") from error
    except ParseError as error:
        raise InputError(f"{where}: the XML is damaged ({error}). Mend it or export it again.") from error
    format = {"osis": "osis", "osistext": "osis", "cesdoc": "ces"}.get(_name(root))
    if format is None:
        raise InputError(
            f"{where}: found XML with the root <{_name(root)[:40]}>, but expected <osis> or <cesDoc>. "
            "Export the Bible as USFM or OSIS."
        )
    return format, root


def _dotted_passage(identifiers: str, text: str, where: str) -> Passage:
    """From "Mark.1.1", "Bible:Mark.1.1!a", "Mark.1.1 Mark.1.2", "Mark.1.1-Mark.1.2" or "b.MAR.1.1"."""
    found = re.findall(r"\b(\w+)\.(\d+)\.(\d+(?:-\d+\b)?)", identifiers)
    if not found:
        raise InputError(f"{where}: found the verse id {identifiers[:40]!r}. Write it as book.chapter.verse.")
    book, chapter, _ = found[0]
    numbers = " ".join(verse for _, other_chapter, verse in found if other_chapter == chapter)
    return numbered_passage(book_code(book), chapter, numbers, text, where)


def parse_osis(root: Element, where: str) -> list[Passage]:
    """Verses are containers, or pairs of empty milestones that cross paragraphs."""
    verses: list[tuple[str, list[str]]] = []
    parts: list[str] = []
    for item in _walk(root, lambda element: _name(element) in _OSIS_ASIDES):
        if isinstance(item, str):
            parts.append(item)
        elif _name(item[1]) == "verse":
            event, verse = item
            if event == "start" and "eID" not in verse.attrib:
                parts = []
                verses.append((verse.get("osisID") or verse.get("sID", ""), parts))
            elif "sID" not in verse.attrib:
                parts = []
    return [_dotted_passage(identifiers, "".join(parts), where) for identifiers, parts in verses]


def parse_ces(root: Element, where: str) -> list[Passage]:
    return [
        _dotted_passage(element.get("id", ""), "".join(element.itertext()), where)
        for element in root.iter()
        if _name(element) == "seg" and element.get("type", "verse").lower() == "verse"
    ]
