"""Read the translated lists that a recipe names: GATITOS, termbases and thesauri, and translators' corrections."""

import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex

from hf_crosslingual.cards import Source
from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines
from hf_lexrel.lexicon.languages import filed_under
from hf_lexrel.supervision.word_pool import data_file

GITHUB = "https://github.com"
# EuroVoc is not here, and so cannot be named: its licence is not stated, and it is a test.
SOURCES = {
    "gatitos": Source("GATITOS", "CC BY 4.0", f"{GITHUB}/google-research/url-nlp", "Jones et al. (2023)"),
    "cldr-emoji-names": Source("Unicode CLDR's names of emoji", "Unicode-3.0", "https://cldr.unicode.org"),
    "osm-presets": Source("OpenStreetMap's presets", "ISC", f"{GITHUB}/openstreetmap/id-tagging-schema"),
    "mozilla-terms": Source("Mozilla's terminology", "MPL-2.0", f"{GITHUB}/mozilla-l10n/terminology_management"),
    "tico19-terms": Source("TICO-19's terminologies", "CC0", "https://tico-19.github.io"),
    "iconclass": Source("Iconclass", "CC0", f"{GITHUB}/iconclass/data"),
    "corrections": Source(
        "Translations and their corrections in free software",
        "ISC, Unicode-3.0, MIT, MPL-2.0, GPL and AGPL-3.0",
        credit="The projects' translators",
    ),
}
AUDIT_BENCHMARK = "corrections/read.tsv"
OVERLAP_THE_BENCHMARK = ("cldr-emoji-names", "osm-presets", "mozilla-terms", "corrections")
MOST_CHARACTERS = 80
_LANGUAGE_ALIASES = {"cb": "ckb", "cx": "ceb", "ns": "nso"}  # one of TICO-19's providers has codes of its own
TERM_PROJECTS = ("osm-presets", "cldr-emoji", "mozilla-terms")  # their present translations are termbases
_NOTES = re.compile(r"\s*[(（\[][^()（）\[\]]*[)）\]]")
_ACCELERATOR = re.compile(r"\s*\([_&]\w\)|[_&](?=\w)")
_ALTERNATIVES = re.compile(r"\s*[,;/|，、；،]\s*")
_PLAIN_TEXT = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d '’ʼʻ&,.!?，。、་·-]*")

Translations = dict[str, dict[str, list[str]]]  # English: language: its translations


class Concept(NamedTuple):
    english: str
    broader: str  # the key of its parent, if it has one


class Rewording(NamedTuple):
    english: str
    language: str
    before: str
    after: str


@cache
def language_of(code: str) -> str:
    """The lexicon's code for a source's own, without region or script."""
    base = re.split("[-_@]", code)[0]
    try:
        return filed_under(_LANGUAGE_ALIASES.get(base, base))
    except InputError:
        return base


def plain_text(text: str) -> str:
    """Without accelerators, notes and closing punctuation. Empty if it is long, or has placeholders or markup."""
    text = " ".join(_NOTES.sub("", _ACCELERATOR.sub("", text)).split()).strip(" .:…：。")
    return text if len(text) <= MOST_CHARACTERS and _PLAIN_TEXT.fullmatch(text) else ""


def source_key(english: str) -> str:
    """`_Log out…` and `logout` are one source."""
    return re.sub(r"[\W_]", "", english.lower())


def alternatives(text: str) -> list[str]:
    """The translations that one cell lists, without their notes."""
    return _ALTERNATIVES.split(_NOTES.sub("", text))


def list_file(name: str) -> str:
    """Where a list lies under the data folder."""
    return "dictionaries/gatitos/all.tsv" if name == "gatitos" else f"terms/{name}.tsv"


def read_rows(path: Path) -> Iterator[dict[str, str]]:
    """The rows of a file of tab-separated text with a header and no quoting."""
    lines = read_lines(path, "utf-8")
    header = next(lines, "").split("\t")
    for number, line in enumerate(lines, start=2):
        if len(cells := line.split("\t")) == len(header):
            yield dict(zip(header, cells, strict=True))
        elif line.strip():
            raise InputError(f"{path}, line {number}: found {len(cells)} columns, but the header has {len(header)}.")


def prepared_rows(data_dir: str | Path, name: str, advice: str = "") -> Iterator[dict[str, str]]:
    """`read_rows` of a file in the data folder that `lexrel data` does not fetch."""
    return read_rows(data_file(data_dir, name, f"docs/data.md says how to make it. {advice}".strip()))


def _add(translations: Translations, english: str, language: str, text: str, has_alternatives: bool) -> None:
    """A text that only repeats the English is mostly one that nobody translated."""
    if not english or (language := language_of(language)) == "en":
        return
    is_a_list = has_alternatives and "," not in english and english.count(" ") < 2
    for term in map(plain_text, alternatives(text)[:2] if is_a_list else [text]):
        if term and term.lower() != english.lower():
            known = translations.setdefault(english, {}).setdefault(language, [])
            known += [] if term in known else [term]


class WordLists:
    """`names` are keys of `SOURCES`. A list that is not named is empty."""

    def __init__(self, data_dir: str | Path, names: Collection[str]) -> None:
        self.data_dir, self.names = data_dir, names
        self.translations: dict[str, Translations] = defaultdict(dict)  # by list
        self.concepts: dict[str, dict[str, Concept]] = defaultdict(dict)  # by list, then by key
        self.rewordings: list[Rewording] = []
        for name in names:
            try:
                if name == "corrections":
                    self._read_corrections()
                else:
                    self._read_terms(name)
            except KeyError as error:
                raise InputError(f"{data_dir}: the list {name} has no column {error}.") from error

    def _rows(self, name: str) -> Iterator[dict[str, str]]:
        if name.startswith("dictionaries/"):
            return read_rows(data_file(self.data_dir, name))
        return prepared_rows(self.data_dir, name, "Or take it out of data.word_lists.")

    def _read_terms(self, name: str) -> None:
        english_of = cache(lambda text: sys.intern(plain_text(text)))
        for row in self._rows(list_file(name)):
            # In a thesaurus a note tells two concepts apart, and its translation may not be in brackets.
            english = "" if name != "gatitos" and "(" in row["english"] else english_of(row["english"])
            _add(self.translations[name], english, row["language"], row["translation"], has_alternatives=True)
            if "concept" in row and english in self.translations[name]:
                self.concepts[name][row["concept"]] = Concept(english, row["broader"])

    def _read_corrections(self) -> None:
        def add_right(row: dict[str, str], text: str) -> None:
            if row["project"] not in TERM_PROJECTS:
                _add(
                    self.translations["corrections"],
                    plain_text(row["source"]),
                    row["language"],
                    text,
                    has_alternatives=False,
                )

        for row in self._rows("corrections/unchanged.tsv"):
            add_right(row, row["translation"])
        for row in self._rows("corrections/all.tsv"):
            english, before, after = (plain_text(row[column]) for column in ("source", "before", "after"))
            if row["after_is_current"] != "1":
                continue
            add_right(row, after)
            # What was called a fix, or translates another string too, is the likeliest to have been an error.
            was_right = row["kind"] == "reworded" and not row["subject_says"] and not row["before_also_translates"]
            if was_right and english and before and after and english.lower() not in (before.lower(), after.lower()):
                self.rewordings.append(Rewording(english, language_of(row["language"]), before, after))

    def benchmark_sources(self) -> list[str]:
        """The English strings of the audit's benchmark. A list that overlaps it cannot be used without them."""
        is_at_hand = any(Path(self.data_dir).glob(f"{AUDIT_BENCHMARK}*"))
        if not is_at_hand and set(self.names).isdisjoint(OVERLAP_THE_BENCHMARK):
            return []
        return [row["source"] for row in self._rows(AUDIT_BENCHMARK)]
