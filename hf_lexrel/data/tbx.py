"""Stream the concepts of a TermBase eXchange file, version 2 (`martif`) or 3 (`tbx`). No entity is expanded."""

from __future__ import annotations

import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from hf_crosslingual.errors import InputError
from hf_crosslingual.files import open_binary
from hf_crosslingual.text import clean_term, tidy

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_CONCEPTS = ("termEntry", "conceptEntry")
_LANGUAGES = ("langSet", "langSec")
_REMARKS = ("descrip", "note", "termNote", "admin", "definition", "subjectField")


class Concept(NamedTuple):
    number: int
    id: str
    terms: dict[str, list[str]]  # by language tag, in lower case
    remarks: str


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _read_concept(element: Element, number: int, path: str | Path) -> Concept:
    where = f"{path}, concept {number}"
    terms: dict[str, list[str]] = {}
    for section in element:
        if _name(section) in _LANGUAGES:
            language = section.get(_XML_LANG) or section.get("lang")
            if not language:
                raise InputError(f"{where}: a {_name(section)} has no xml:lang. Add its language code.")
            found = (clean_term("".join(term.itertext()), where) for term in section.iter() if _name(term) == "term")
            terms.setdefault(language_tag(language), []).extend(filter(None, found))
    remarks = (
        f"{remark.get('type', _name(remark))}: {text}"
        for remark in element.iter()
        if _name(remark) in _REMARKS and (text := tidy("".join(remark.itertext())))
    )
    return Concept(number, element.get("id", ""), terms, "; ".join(dict.fromkeys(remarks)))


def language_tag(text: str) -> str:
    return text.strip().lower().replace("_", "-")


def read_tbx(path: str | Path, encoding: str | None = None) -> Iterator[Concept]:
    """`encoding` overrides the one that the file declares."""
    number = 0
    parents: list[Element] = []
    with open_binary(path) as stream:
        try:
            source = io.TextIOWrapper(stream, encoding) if encoding else stream
            for event, element in iterparse(source, events=("start", "end")):
                if event == "start":
                    parents.append(element)
                    continue
                parents.pop()
                if parents and _name(element) in _CONCEPTS:
                    number += 1
                    yield _read_concept(element, number, path)
                    parents[-1].remove(element)  # or the whole tree would stay in memory
        except DefusedXmlException:
            raise InputError(f"{path} declares XML entities, which are never expanded. Write their text out.") from None
        except InputError:
            raise
        except (ParseError, ValueError, LookupError) as error:
            raise InputError(
                f"{path} cannot be read as XML: {error}. Export it again as TBX, or name its encoding with --encoding."
            ) from None
    if not number:
        raise InputError(f"{path}: found no termEntry or conceptEntry. Expected TBX, version 2 or 3.")
