"""Real lists that stand in for termbases: FreeDict's dictionaries, and the catalogues of programs in Debian.

No relation model that ships was trained on any of these. `share` is /usr/share, or the same folder of packages that
were unpacked: docs/results/audit.md names them.
"""

import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.errors import InputError
from hf_lexrel.audit.checks.wording import bare, without_shortcut, words
from hf_lexrel.data import system_texts
from hf_lexrel.data.frequencies import by_frequency, word_frequencies
from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.lexicon.languages import filed_under
from hf_lexrel.termbases.glossaries import read_glossary

EVERYDAY, TECHNICAL, INTERFACE = "everyday words", "technical terms", "interface strings"
# These come from Ergane, and so owe nothing to the wordnets or to Wiktionary.
EVERYDAY_DICTIONARIES = ("fra", "ita", "nld", "por", "rus", "spa", "swe")
LABELLED_DICTIONARIES = ("ces", "deu")
COMMON_WORDS, MOST_WORDS_IN_A_STRING = 8000, 10
PROGRAMS: dict[str, dict[str, tuple[str, ...]]] = {
    "train": {
        TECHNICAL: ("gnumeric", "gnucash", "grassmods"),
        INTERFACE: ("gimp20", "audacity", "gnucash"),
    },
    "development": {TECHNICAL: ("darktable",), INTERFACE: ("gramps",)},
    "test": {TECHNICAL: ("kicad", "blender"), INTERFACE: ("inkscape", "pidgin", "geany")},
}
LOCALES = ("de", "es", "fr", "ja", "pl", "ru", "tr", "zh_CN")
MORE_LOCALES_TO_TRAIN = ("ar", "cs", "el", "fi", "hi", "hu", "it", "ko", "nl", "vi")
_SUBJECTS = "techn?|med|chem|fin|econ|eko|jur|comp|it|electr|el|constr|auto|geol|anat|phys|fyz|math?|biol?|mach|telco"
_SUBJECT = re.compile(rf"\[(?:{_SUBJECTS})\.?\]")
_HEADWORD = re.compile(r"([A-Za-z][A-Za-z' -]*?)(?: /.*/)?(?: <\w+>)?")


class RealList(NamedTuple):
    """`entries` are the list's own. `source` maps every English term of its dictionary or program to translations."""

    name: str
    kind: str
    language: str
    entries: list[tuple[str, str]]
    source: dict[str, list[str]]


def split_of(english: str) -> str:
    """By the English term, so that no term of a test is met in training, in any language."""
    if system_texts.is_kept_for_tests(english):
        return "test"
    return "development" if zlib.crc32(english.lower().encode()) % 5 == 1 else "train"


def _by_term(entries: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    translations = defaultdict(list)
    for english, foreign in entries:
        if bare(english) != bare(foreign):
            translations[english].append(foreign)
    return dict(translations)


def _found(path: Path | None, name: str, share: Path) -> Path:
    if path is None or not path.is_file():
        raise InputError(f"{share}: found no {name}. docs/results/audit.md lists the packages to unpack.")
    return path


def _labelled_terms(path: Path) -> Iterator[tuple[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for line, following in pairwise(map(str.strip, file)):
            if _SUBJECT.search(following) and (headword := _HEADWORD.fullmatch(line)):
                yield from ((headword[1], term) for term in system_texts.translations_on(following))


def _messages(share: Path, program: str, locale: str) -> Iterator[tuple[str, str]]:
    for path in sorted(share.parent.glob(f"**/{locale}/LC_MESSAGES/{program}*.mo"), key=lambda path: len(path.name))[
        :1
    ]:
        for entry in read_glossary(path, languages=("en", locale)):
            # Some programs put a context before a bar in the source.
            if (
                entry.y
                and not entry.other_form
                and "|" not in entry.x
                and 0 < len(words(entry.x)) <= MOST_WORDS_IN_A_STRING
            ):
                yield without_shortcut(entry.x), without_shortcut(entry.y)


def _is_noun_phrase(text: str, wordnet: WordNet) -> bool:
    parts = text.lower().split()
    if not (len(parts) <= 4 and text.replace(" ", "").replace("-", "").isalpha()):
        return False
    senses = [wordnet.main_sense(next(iter(wordnet.base_forms(part)), part)) for part in parts]
    kinds = "".join(sense.id[-1] if sense and len(part) > 2 else "?" for part, sense in zip(parts, senses, strict=True))
    return bool(re.fullmatch("[an]*n", kinds))


def real_lists(share: Path, split: str, wordnet: WordNet) -> Iterator[RealList]:
    def listed(name: str, kind: str, language: str, source: dict[str, list[str]], terms: Iterable[str]) -> RealList:
        entries = [(term, source[term][0]) for term in terms if split_of(bare(term)) == split]
        return RealList(name, kind, filed_under(language), entries, source)

    common = set(islice(word_frequencies("en"), COMMON_WORDS))
    for code in (*EVERYDAY_DICTIONARIES, *LABELLED_DICTIONARIES):
        path = _found(system_texts.freedict_file(share, code), f"dictionary eng-{code}", share)
        if code in EVERYDAY_DICTIONARIES:
            # Ergane lists translations by the alphabet, and an everyday list would have the commonest.
            source = _by_term(system_texts.read_freedict(path))
            source = {term: list(by_frequency(found, filed_under(code))) for term, found in source.items()}
            yield listed("FreeDict", EVERYDAY, code, source, (t for t in source if t in common and wordnet.senses(t)))
        else:
            source = _by_term(_labelled_terms(path))
            yield listed("FreeDict", TECHNICAL, code, source, source)
    for kind, programs in PROGRAMS[split].items():
        for program in programs:
            _found(next(share.parent.glob(f"**/de/LC_MESSAGES/{program}*.mo"), None), f"{program}.mo", share)
        for locale in LOCALES + MORE_LOCALES_TO_TRAIN * (split == "train"):
            source = _by_term(entry for program in programs for entry in _messages(share, program, locale))
            if kind == TECHNICAL:
                source = {term: found for term, found in source.items() if _is_noun_phrase(term, wordnet)}
            yield listed("catalogues", kind, locale, source, source)
