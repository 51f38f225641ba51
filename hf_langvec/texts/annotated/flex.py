"""Interlinear texts exported from FieldWorks Language Explorer (FLEx) or ELAN, as `.flextext`."""

import io
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_text, tidy
from hf_langvec.texts.annotated.interlinear import JOINTS, split_word
from hf_langvec.texts.annotated.sentences import Morph, Sentence, Word

_KINDS = {
    **{kind: kind for kind in ("prefix", "suffix", "infix", "proclitic", "enclitic")},
    **{f"{kind}ing interfix": kind for kind in ("prefix", "suffix", "infix")},
}


def _item(element: Element, kind: str) -> str:
    """An item may come in several writing systems. English is preferred, and then the first."""
    items = [item for item in element.findall("item") if item.get("type") == kind and tidy(item.text or "")]
    items.sort(key=lambda item: item.get("lang", "").lower().partition("-")[0] not in ("en", "eng"))
    return tidy(items[0].text or "") if items else ""


def _morph(element: Element) -> Morph:
    form = _item(element, "txt") or _item(element, "cf")
    # An export from ELAN may have no types, and then the hyphens tell.
    by_hyphen = {"-": "suffix", "=": "enclitic"}.get(form[:1]) or {"-": "prefix", "=": "proclitic"}.get(form[-1:])
    kind = _KINDS.get(element.get("type", "")) or by_hyphen or "stem"
    return Morph(form.strip(JOINTS + "*"), _item(element, "gls").strip(JOINTS), kind)


def _word(element: Element) -> Word:
    morph_elements = element.findall("morphemes/morph")
    morphs = tuple(map(_morph, morph_elements))
    form = _item(element, "txt") or _item(element, "punct") or "".join(morph.form for morph in morphs)
    stems = [morph for morph, read in zip(morph_elements, morphs, strict=True) if read.kind == "stem"]
    part_of_speech = _item(element, "pos") or (_item(stems[0], "msa") if stems else "")
    if not any(morph.gloss for morph in morphs):
        morphs = split_word(form, _item(element, "gls"))
    return Word(form, morphs, part_of_speech=part_of_speech)


def _sentence(phrase: Element, reference: str) -> Sentence:
    words = [word for word in map(_word, phrase.findall("words/word")) if word.form]
    for at in range(1, len(words)):
        if words[at].form[0] in ".,;:!?)”»":
            words[at - 1] = words[at - 1]._replace(space_after=False)
    text = _item(phrase, "txt") or "".join(word.form + " " * word.space_after for word in words).strip()
    return Sentence(reference, text, _item(phrase, "gls") or _item(phrase, "lit"), tuple(words))


def read_flex(path: Path, encoding: str | None) -> Iterator[Sentence]:
    title, number = "", 0
    try:
        for _, element in ElementTree.iterparse(io.StringIO(read_text(path, encoding).lstrip())):
            if element.tag == "item" and element.get("type") == "title":
                title = title or tidy(element.text or "")
            elif element.tag == "interlinear-text":
                title = ""
            elif element.tag == "phrases":  # some versions call its children <word>, not <phrase>
                for phrase in element:
                    number += 1
                    place = _item(phrase, "segnum") or f"sentence {number}"
                    yield _sentence(phrase, f"{title[:40]} {place}".strip())
                element.clear()
    except DefusedXmlException as error:
        raise InputError(f"{path}: the XML declares entities, which are not read. Write them out.") from error
    except ParseError as error:
        raise InputError(f"{path}: the XML is damaged ({error}). Export it again as FLExText.") from error
