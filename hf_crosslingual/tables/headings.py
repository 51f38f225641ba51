"""Tell the headings of a bilingual table, such as `English`, `hi` or `Target term`, from its entries."""

import functools
import re
from collections.abc import Sequence

_SOURCES, _TARGETS = frozenset({"source", "src"}), frozenset({"target", "tgt", "trg"})
_TERM_WORDS = (
    (_SOURCES | _TARGETS)
    | {"term", "terms", "word", "words", "translation", "translations", "headword", "lemma", "gloss", "foreign"}
    | {"original", "language", "lang", "text", "left", "right", "first", "second", "column", "col", "w", "x", "y"}
)
_OTHER_HEADINGS = frozenset(
    {"", "id", "no", "nr", "number", "index", "unnamed", "note", "notes", "comment", "comments", "pos", "date"}
    | {"part of speech", "domain", "category", "status", "definition", "example", "context", "label", "relation"}
)
# What the commonest languages call themselves, and English. Babel knows more, but loads a file for each language.
_NATIVE_NAMES = (
    "deutsch, español, français, italiano, português, nederlands, polski, čeština, svenska, dansk, norsk, suomi, "
    "magyar, română, türkçe, русский, українська, ελληνικά, العربية, עברית, فارسی, اردو, हिन्दी, हिंदी, বাংলা, தமிழ், "
    "ไทย, tiếng việt, bahasa indonesia, kiswahili, 中文, 汉语, 日本語, 한국어, "
    "englisch, inglés, anglais, inglese, inglês, engels, английский, अंग्रेज़ी, 英文, 英语, 英語, 영어"
)


def heading_key(heading: str) -> str:
    """The form under which headings are compared."""
    return re.sub(r"[\s_#:-]+", "", heading.casefold())


def may_hold_terms(heading: str) -> bool:
    """False for headings such as `ID` and `Notes`."""
    return _words(heading) not in _OTHER_HEADINGS


def term_columns(cells: Sequence[str]) -> list[int]:
    """The places of the cells that name a language or a side of an entry, with the likeliest two first."""
    words = {at: set(_words(cell).split()) for at, cell in enumerate(cells) if may_hold_terms(cell)}
    codes, names, native_names = _languages()
    allowed = _TERM_WORDS | names
    if any("en" in found for found in words.values()):  # many codes are also short words, so they need `en` beside them
        allowed |= codes | {"us", "gb", "cn"}
    places = [at for at, found in words.items() if found <= allowed or _words(cells[at]) in native_names]
    if len(places) > 2 and not any(words[at] & _TARGETS for at in places):
        places.sort(key=lambda at: words[at] == {"source"})  # then it says where an entry was found
    if len(places) > 1 and words[places[0]] & _TARGETS and words[places[1]] & _SOURCES:
        places[:2] = places[1], places[0]
    return places


@functools.cache
def _languages() -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """Codes, the words of English names, and native names."""
    from babel import Locale

    english_names = Locale("en").languages
    words = {
        word for code, name in english_names.items() if len(code.split("_")[0]) == 2 for word in _words(name).split()
    }
    one_word_names = {name.casefold() for name in english_names.values()}
    return frozenset(english_names), frozenset(words | one_word_names), frozenset(map(_words, _NATIVE_NAMES.split(",")))


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", heading.casefold()))
