"""Build the lexicon's word lists: keep their plain entries, choose the terms' senses, and leave out the tests."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hf_crosslingual.cards import Source
from hf_crosslingual.errors import InputError
from hf_crosslingual.languages import language_code
from hf_lexrel.audit.checks.word_lists import scripts_of
from hf_lexrel.audit.checks.wording import scripts
from hf_lexrel.data.multilexrel import CONFIGS, find_files, read_splits
from hf_lexrel.lexicon.languages import filed_under
from hf_lexrel.lexicon.lists import EnglishTerm, write_list
from hf_lexrel.lexicon.senses import SOUND, load_wordnets, trust_in
from hf_lexrel.lexicon.spelling import without_reading_aids
from hf_lexrel.lexicon.store import WordEntry
from hf_lexrel.supervision.word_lists import (
    AUDIT_BENCHMARK,
    OVERLAP_THE_BENCHMARK,
    SOURCES,
    alternatives,
    language_of,
    list_file,
    plain_text,
    prepared_rows,
    read_rows,
    source_key,
)

WRITTEN = "model-written"
TITLES = {
    "gatitos": "GATITOS",
    "cldr-emoji-names": "CLDR",
    "osm-presets": "OpenStreetMap",
    "mozilla-terms": "Mozilla",
    "tico19-terms": "TICO-19",
    "iconclass": "Iconclass",
    WRITTEN: "a model-written list",
}
CREDITS = [
    *(SOURCES[name] for name in TITLES if name != WRITTEN),
    Source("Everyday words of seven African languages, and two-way verbs (model-written)", "Apache-2.0"),
]
DICTIONARIES = ("gatitos", WRITTEN)  # the others are termbases, which translate more freely
OF_THINGS = ("cldr-emoji-names", "osm-presets", "iconclass")
MOST_WORDS, MOST_TRANSLATIONS, FEWEST_ENTRIES = 3, 2, 5
MOST_SENSES, LEAST_SENSE, MAIN_SENSE = 3, 0.2, 0.6  # of the likeliest sense's weight
VOTES_OF_ENGLISH_USE = 2.0
# A word this common, which SemCor seldom gave a sense, is not the noun that WordNet has: `in` is no inch.
GRAMMAR_ZIPF, GRAMMAR_USES = 5.5, 2e-5
CAPITALISE_NOUNS = ("de", "lb", "hrx", "gsw", "nds")
_OWN_CODES = {"ar-MA": "ary"}  # Moroccan, which is not the standard language
_SECOND_SPELLINGS = ("yo-BJ", "ff-Adlm", "pa-Arab")

Entries = dict[str, dict[str, list[str]]]  # language: English: translations


class Row(NamedTuple):
    language: str
    english: str
    translation: str


class KeptOut:
    """The entries that would flatter a score: those of the audit's sets, and MultiLexRel's test pairs."""

    def __init__(self, data_dir: Path) -> None:
        self._letters, self._lexicon = cache(lambda text: source_key(plain_text(text))), load_wordnets()

        def entries(name: str) -> set[tuple[str, str]]:
            rows = prepared_rows(data_dir, name)
            return {(language_of(row["language"]), self._letters(row["source"])) for row in rows}

        tested = entries(AUDIT_BENCHMARK)
        self._sources = {english for _, english in tested}
        # If the lexicon held the right entries of a test and not the wrong ones, knowing an entry would give it away.
        self._entries = tested | entries("corrections/unchanged.tsv") | entries("corrections/all.tsv")
        self._pairs = {
            (english, self._lexicon.key(row["y"]))
            for name in CONFIGS
            for row in read_splits(find_files(name, data_dir))["test"]
            for english in _lemmas(row["x"])
        }

    def holds(self, name: str, row: Row) -> bool:
        letters = self._letters(row.english)
        if (row.language, letters) in self._entries or (name in OVERLAP_THE_BENCHMARK and letters in self._sources):
            return True
        is_tested = f"en-{row.language}" in CONFIGS
        return is_tested and any((x, self._lexicon.key(row.translation)) in self._pairs for x in _lemmas(row.english))


def _lemmas(english: str) -> set[str]:
    return {english.lower(), *(sense.word.lower() for sense in load_wordnets().senses(english, "en"))}


@cache
def _wordnet_entries(word: str, language: str) -> list[WordEntry]:
    wordnets = load_wordnets()
    if language not in wordnets.table.sizes:
        return []
    return [entry for entry in wordnets.table.under_key(wordnets.key(word), language) if entry.synset]


@cache
def filed_language(code: str) -> str:
    """Empty for English, for a code that users cannot name, and for a language that is filed under another."""
    try:
        language = filed_under(_OWN_CODES.get(code) or language_of(code))
    except InputError:
        return ""
    is_bosnian = language == "hr" and language_code(re.split("[-_@]", code)[0]) == "bs"
    return "" if language == "en" or is_bosnian or code in _SECOND_SPELLINGS else language


@cache
def _english(name: str, text: str) -> str:
    """The term as WordNet spells it. A dictionary may also have single words that WordNet lacks."""
    if "(" in text or not (text := plain_text(text)):
        return ""
    spellings = [entry.word for entry in _wordnet_entries(text, "en")]
    if name in DICTIONARIES:
        return text if spellings or (text.isalpha() and (text.islower() or text == "I")) else ""
    return text.lower() if text.lower() in spellings else text if text in spellings else ""


def _source_rows(name: str, data_dir: Path) -> Iterator[Row]:
    if name == WRITTEN:
        for path in sorted(Path(__file__).parent.glob("lexicon_*.tsv")):
            for row in read_rows(path):
                yield from (Row(language, row["en"], cell) for language, cell in row.items())
    else:
        for row in prepared_rows(data_dir, list_file(name)):
            yield Row(row["language"], row["english"], row["translation"])


def _plain_rows(name: str, data_dir: Path) -> Iterator[Row]:
    """A row for each translation. In a termbase, one that repeats the English is mostly one that nobody made."""
    for code, text, cell in _source_rows(name, data_dir):
        if not ((english := _english(name, text)) and (language := filed_language(code))):
            continue
        for word in map(str.strip if name == WRITTEN else plain_text, alternatives(cell)):
            word = without_reading_aids(word).rstrip("!?")
            if english.islower() and language not in CAPITALISE_NOUNS and word[1:] == word[1:].lower():
                word = word.replace("İ", "i").replace("I", "ı" if language in ("tr", "az") else "i").lower()
            if word and word.count(" ") < MOST_WORDS and (name in DICTIONARIES or word.lower() != english.lower()):
                yield Row(language, english, word)


def read_entries(name: str, data_dir: Path, kept_out: KeptOut) -> Entries:
    entries: Entries = defaultdict(lambda: defaultdict(list))
    for row in _plain_rows(name, data_dir):
        if not kept_out.holds(name, row) and row.translation not in (known := entries[row.language][row.english]):
            known.append(row.translation)
    return {language: _in_one_script(language, words) for language, words in entries.items()}


def _in_one_script(language: str, entries: dict[str, list[str]]) -> dict[str, list[str]]:
    """The language's usual one. A language that has no wordnet, and is listed in another script, keeps that."""
    script_of = {word: next(iter(scripts(word[:2])), "") for words in entries.values() for word in words}
    counts, usual = Counter(script_of.values()), scripts_of(language)
    if language not in load_wordnets().table.sizes and sum(counts[name] for name in usual) < counts.total() / 4:
        usual = frozenset(name for name, _ in counts.most_common(1))
    traditional = load_wordnets().table.simplified if language == "zh" else {}
    return {
        english: [word for word in words if script_of[word] in usual and word == word.translate(traditional)]
        for english, words in entries.items()
    }


def _usual_senses(english: str, nouns_only: bool) -> dict[str, float]:
    wordnets = load_wordnets()
    own = wordnets.table.under_key(wordnets.key(english), "en")
    if own and own[0].zipf >= GRAMMAR_ZIPF and sum(entry.uses for entry in own) < GRAMMAR_USES * 10 ** own[0].zipf:
        return {}
    senses = wordnets.senses(english, "en")
    senses = [sense for sense in senses if sense.word.islower() or not english.islower()] or senses
    senses = [sense for sense in senses if sense.word.lower() == english.lower()] or senses
    senses = [sense for sense in senses if sense.synset.endswith("n") or not nouns_only]
    total = sum(sense.probability for sense in senses)
    return {sense.synset: sense.probability / total for sense in senses}


def _attested(word: str, language: str) -> set[str]:
    return {str(entry.synset) for entry in _wordnet_entries(word, language) if trust_in(entry.sources) >= SOUND}


def choose_senses(name: str, english: str, entries: Entries) -> EnglishTerm | None:
    """Each language whose wordnets know the translation votes for the senses that it shares with the term.

    A termbase's term is dropped if most vote for none: OpenStreetMap's `butcher` is a shop.
    """
    usual = _usual_senses(english, name in OF_THINGS)
    weights = Counter({synset: VOTES_OF_ENGLISH_USE * share for synset, share in usual.items()})
    known = [
        senses for code, words in entries.items() for w in words.get(english, ())[:1] if (senses := _attested(w, code))
    ]
    votes = [shared for senses in known if (shared := [synset for synset in usual if synset in senses])]
    if name not in DICTIONARIES and (not usual or 2 * len(votes) < len(known)):
        return None
    for shared in votes:
        weights.update({synset: usual[synset] / sum(map(usual.__getitem__, shared)) for synset in shared})
    best = weights.most_common(MOST_SENSES)
    shares = {synset: weight / best[0][1] for synset, weight in best}
    main = [synset for synset, share in shares.items() if share >= MAIN_SENSE]
    return EnglishTerm(english, main, [synset for synset, share in shares.items() if LEAST_SENSE <= share < MAIN_SENSE])


def _is_a_form_of_another(english: str, terms: set[str]) -> bool:
    """`dogs` beside `dog` would take room, and give a plural as the word for the sense."""
    return not _wordnet_entries(english, "en") and not terms.isdisjoint(_lemmas(english) - {english.lower()})


def build_list(name: str, data_dir: Path, kept_out: KeptOut, folder: Path) -> None:
    entries = read_entries(name, data_dir, kept_out)
    texts = {english for words in entries.values() for english in words}
    chosen = (choose_senses(name, text, entries) for text in sorted(texts) if not _is_a_form_of_another(text, texts))
    terms = [term for term in chosen if term]
    kept = {}
    for language, words in entries.items():
        # A termbase adds only words that the wordnets do not know well.
        found = {
            term.text: [w for w in words.get(term.text, ()) if name in DICTIONARIES or not _attested(w, language)]
            for term in terms
        }
        if name == WRITTEN or sum(map(bool, found.values())) >= FEWEST_ENTRIES:
            kept[language] = {
                english: some[: None if name == WRITTEN else MOST_TRANSLATIONS] for english, some in found.items()
            }
    write_list(folder / f"{name}.zip", TITLES[name], terms, kept)
