"""From a term to its likely senses, and from a sense to the words for it."""

import copy
import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from hf_lexrel.lexicon.languages import filed_under
from hf_lexrel.lexicon.lists import NO_TERM, WordLists
from hf_lexrel.lexicon.spelling import english_lemmas, filing_key, foreign_lemmas, in_latin_letters
from hf_lexrel.lexicon.store import FOLDER, Sources, SynsetTable, WordEntry, WordTable
from hf_lexrel.lexicon.synsets import SynsetGraph

# The chance that a source is right to give a word a sense. Sources that agree add up.
TRUST = {Sources.CURATED: 0.7, Sources.AUTOMATIC: 0.35, Sources.WIKTIONARY: 0.6, Sources.FIRST_IN_WIKTIONARY: 0.4}
TRUST |= {Sources.LISTED: 0.4, Sources.MAIN_IN_A_LIST: 0.45}
SOUND = TRUST[Sources.WIKTIONARY]
OTHER_CASE = 0.2  # how much less likely `china` is to mean `China`
INFLECTED = 0.5  # and `glasses` to mean `glass`, where the form is a word too
WELL_ATTESTED = 0.65  # more than Wiktionary alone gives
UNLISTED_ZIPF = 2.0
CACHED_TERMS = 20_000
_PROBABILITY = attrgetter("probability")


class Sense(NamedTuple):
    synset: str
    probability: float  # that the term is meant in this sense
    trust: float  # that the word has this sense at all
    word: str  # as the lexicon spells it
    language: str
    listed_in: str = ""  # the title of a word list, if no wordnet gives the word this sense


@cache
def trust_in(sources: int) -> float:
    return 1 - math.prod(1 - trust for source, trust in TRUST.items() if sources & source)


class Lexicon(SynsetGraph):
    """WordNet 3.0, and the words of the Open Multilingual Wordnet, of Wiktionary and of word lists that point into it.

    `lists` names the files of word lists to read, without their ending. By default they all are.
    """

    synsets: SynsetTable

    def __init__(self, folder: str | Path = FOLDER, lists: Collection[str] | None = None) -> None:
        self.synsets = SynsetTable(Path(folder))
        self.table = WordTable(Path(folder), self.synsets)
        files = sorted(Path(folder).glob("lists/*.zip"))
        self.lists = WordLists((file for file in files if lists is None or file.stem in lists), self.key)
        self._lemmatises = True
        self._senses = lru_cache(CACHED_TERMS)(self._find_senses)

    @cached_property
    def as_spelt(self) -> "Lexicon":
        """The same tables without the lemmatisers, each of which takes seconds to load. English needs none."""
        plain = copy.copy(self)
        plain._lemmatises, plain._senses = False, lru_cache(CACHED_TERMS)(plain._find_senses)
        return plain

    @property
    def languages(self) -> list[str]:
        return sorted(self.lists.languages.union(self.table.languages))

    def concepts(self, language: str) -> int:
        """How many of WordNet's senses have a word in the language."""
        language = filed_under(language)
        return len(self.table.synsets_of(language).union(self.lists.of(language).by_synset))

    def key(self, word: str) -> str:
        return filing_key(word, self.table.simplified)

    def zipf(self, word: str, language: str) -> float:
        """How common the word is in a language, as it is filed, or else in any."""
        return max([UNLISTED_ZIPF, *(entry.zipf for entry in self.table.under_key(self.key(word), language or None))])

    def senses(self, term: str, language: str | None = None) -> list[Sense]:
        """The senses of a term or of its lemma, likeliest first. Without a language, those of every wordnet."""
        return self._senses(term, language and filed_under(language))

    def _find_senses(self, term: str, language: str | None) -> list[Sense]:
        senses = []
        for lemma, likelihood in self._lemmas(term, language):
            by_language = defaultdict(list)
            for entry in lemma:
                by_language[entry.language].append(entry)
            for entries in by_language.values():
                weight = likelihood * (1 if language else self._language_weight(entries))
                senses += self._shares(entries, term, weight)
        total = sum(sense.probability for sense in senses)
        merged: dict[str, Sense] = {}
        for sense in sorted(senses, key=_PROBABILITY, reverse=True):
            first = merged.get(sense.synset)
            probability = (first.probability if first else 0.0) + sense.probability / total
            merged[sense.synset] = Sense(sense.synset, probability, *(first or sense)[2:])
        return sorted(merged.values(), key=_PROBABILITY, reverse=True)

    def _lemmas(self, term: str, language: str | None) -> list[tuple[list[WordEntry], float]]:
        """The entries of each lemma that the term may be, and how likely it is."""

        def entries(word: str, language: str | None) -> list[WordEntry]:
            return self._entries(self.key(word), language)

        key = self.key(term)
        own = self._entries(key, language)
        if language in ("en", None):
            bases = [entries(base, "en") for base in english_lemmas(key, self.table.irregular)]
            if key.startswith("to "):
                bases.append([entry for entry in entries(key[3:], "en") if str(entry.synset).endswith("v")])
            return [(own, 1.0), *((base, INFLECTED) for base in bases)]
        # A wordnet may list a form in a rare sense of its own: `chiens` as police. A lemmatiser takes seconds to
        # load, so a word that is well attested does not pay for it.
        trust = max((trust_in(entry.sources) for entry in own), default=0.0)
        lemmas = foreign_lemmas(term, str(language)) if self._lemmatises and trust <= WELL_ATTESTED else []
        lemmas += [in_latin_letters(term)] if language == "sr" else []  # most of its entries are
        bases = [entries(base, language) for base in lemmas if self.key(base) != key]
        return [(own, trust), *((base, 1.0) for base in bases)]

    def _entries(self, key: str, language: str | None) -> list[WordEntry]:
        """A word's senses. A list says only which English term it translates, so the wordnets choose where they can."""
        own = self.table.under_key(key, language)
        entries = {(entry.language, entry.synset): entry for entry in own if entry.synset}
        if language is None:  # among some hundred small languages, any spelling is a word
            return list(entries.values())
        attested = {entry.synset for entry in entries.values() if trust_in(entry.sources) >= SOUND}
        for word, english, title in self.lists.of(language).by_key.get(key, ()):
            agreed = attested and attested.intersection(e.synset for e in self._entries(self.key(english.text), "en"))
            is_a_guess = attested and not agreed and english.other_senses
            for synset in (synset for synset in english.senses if not agreed or synset in agreed):
                new = WordEntry(word, language, synset, 0, 0, own[0].zipf if own else 0.0, title)
                entry = entries.get((language, synset), new)
                sources = Sources.LISTED | Sources.MAIN_IN_A_LIST * (synset in english.main_senses and not is_a_guess)
                entries[language, synset] = entry._replace(sources=entry.sources | sources)
        return list(entries.values())

    def _language_weight(self, entries: list[WordEntry]) -> float:
        """A spelling more likely belongs to a language in which it is common, and to one that many people write."""
        language = entries[0].language
        popularity = self.table.sizes[language] ** 0.5 * (3 if language == "en" else 1)
        return popularity * 10 ** (max(entries[0].zipf, UNLISTED_ZIPF) / 3)

    def _shares(self, entries: list[WordEntry], term: str, uses: float = 1.0) -> list[Sense]:
        """Share one word's `uses` among its senses. English has counts. Elsewhere, common and attested senses win."""
        weights = []
        for rank, entry in enumerate(entries, start=1):
            if entry.language == "en":
                weight = (entry.uses + 1 / rank) ** 0.8
            else:
                weight = trust_in(entry.sources) ** 3 * 10 ** (self.synsets.zipf(str(entry.synset)) / 3)
            weights.append(weight * (OTHER_CASE if term.islower() and not entry.word.islower() else 1))
        total = sum(weights)
        trusts = [1.0 if entry.language == "en" else trust_in(entry.sources) for entry in entries]
        return [
            Sense(str(entry.synset), weight / total * uses, trust, entry.word, entry.language, entry.listed_in)
            for entry, weight, trust in zip(entries, weights, trusts, strict=True)
        ]

    def all_senses(self, language: str) -> Iterator[tuple[Sense, float]]:
        """Every sense of every word in a language's wordnets, with the word's Zipf frequency."""
        entries = (entry for entry in self.table.of_language(filed_under(language)) if entry.synset)
        for _, group in groupby(entries, lambda entry: entry.word.lower()):
            same_word = list(group)
            yield from ((sense, same_word[0].zipf) for sense in self._shares(same_word, same_word[0].word))

    def entries_of(self, synset: str, language: str) -> list[WordEntry]:
        """The words that a wordnet or a list has for a sense. `language` is the code that they are filed under."""
        entries = self.table.of_synset(synset, language)
        for key in dict.fromkeys(self.key(each.word) for each in self.lists.of(language).by_synset.get(synset, ())):
            entries += [entry for entry in self._entries(key, language) if entry.synset == synset and entry.listed_in]
        return entries

    def listed_translations(self, term: str, source: str, target: str) -> list[str]:
        """What the word lists give for the term itself, from English or into it. They hold `and` and `you` too."""
        if source == "en" and target:
            found = self.lists.of(target).by_english.get(term.lower(), ())
            return list(dict.fromkeys(listed.word for listed in found))
        if target == "en" and source:
            found = self.lists.of(source).by_key.get(self.key(term), ())
            return list(dict.fromkeys(listed.english.text for listed in found if listed.english.text != NO_TERM))
        return []

    def has_one_word_for(self, first: str, second: str, language: str) -> bool:
        """As German has for borrowing and lending."""
        words = [
            {self.key(entry.word) for entry in self.entries_of(synset, language) if trust_in(entry.sources) >= SOUND}
            for synset in (first, second)
        ]
        return not words[0].isdisjoint(words[1])

    def words(self, synset: str, language: str) -> list[tuple[str, float]]:
        """The words for a sense, each with its share: common words that mostly mean just this come first."""
        weights = {}
        for entry in self.entries_of(synset, filed_under(language)):
            sense = next(sense for sense in self.senses(entry.word, entry.language) if sense.synset == synset)
            weights[entry.word] = sense.trust**2 * (sense.probability * 10 ** max(entry.zipf, UNLISTED_ZIPF)) ** 0.4
        total = sum(weights.values())
        return sorted(((word, weight / total) for word, weight in weights.items()), key=lambda item: -item[1])


@cache
def load_lexicon() -> Lexicon:
    """The shipped lexicon, opened once."""
    return Lexicon()


@cache
def load_wordnets() -> Lexicon:
    """The lexicon without its word lists. Sets that are drawn from it stay the same when a list is added."""
    return Lexicon(lists=())
