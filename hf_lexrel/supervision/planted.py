"""Plant errors in a real list: an entry gets the translation of another term, mostly of one that is nearly its own."""

import random
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from hf_lexrel.data.wordnet import WordNet

SHARE_FROM_THE_LIST = 0.2  # any other entry's translation. The rest are near misses, from the list's whole source.
COUSIN_STEPS = 4
_COMMON_WORD = 2000  # terms. Such a word makes no two of them alike.


class PlantedEntry(NamedTuple):
    x: str
    y: str
    kind: str  # "intact", or how the term that y translates relates to x
    original: str  # the translation that the list had


def related_words(wordnet: WordNet, word: str, kind: str) -> list[str]:
    """Words whose main sense has the relation to the main sense of `word`."""
    sense = wordnet.main_sense(word)
    if sense is None:
        return []
    if kind == "antonym":
        return [other for own, _, other in sense.antonyms if own == word]
    synsets = wordnet.ancestors(sense, depth=2) if kind == "hypernym" else wordnet.co_hyponyms(sense)
    opposites = {key for _, key, _ in sense.antonyms}
    return [w for s in synsets if s.id not in opposites for w in s.lemmas if wordnet.main_sense(w) is s]


class NearMisses:
    """`source` maps English terms to their translations."""

    def __init__(self, source: dict[str, list[str]], wordnet: WordNet, rng: random.Random) -> None:
        self.source, self.wordnet, self.rng = source, wordnet, rng
        self._content, self._senses = cache(self._content_words), cache(self._senses_of)
        self._lower = {term.lower(): term for term in source}
        self._with_word: dict[str, list[str]] = defaultdict(list)
        for term in source:
            for word in self._content(term):
                self._with_word[word].append(term)
        self._under: dict[str, list[str]] = defaultdict(list)
        for term in source:
            for key in self._above(term):
                self._under[key].append(term)

    def _above(self, term: str) -> list[str]:
        """The synsets a few steps over the term's main sense, nearest first."""
        sense = self.wordnet.main_sense(term)
        return [*self.wordnet.steps_up(sense, COUSIN_STEPS), self.wordnet.head(sense).id] if sense else []

    def _content_words(self, term: str) -> frozenset[str]:
        words = "".join(letter if letter.isalnum() else " " for letter in term.lower()).split()
        lemmas = (min(self.wordnet.base_forms(word), key=len, default=word) for word in words)
        return frozenset(word for word in lemmas if word == "not" or (len(word) > 2 and self.wordnet.senses(word)))

    def _senses_of(self, words: frozenset[str]) -> set[str]:
        return {sense.id for word in words for sense in self.wordnet.senses(word)}

    def differ(self, term: str, other: str) -> bool:
        """Whether the other's translation is surely wrong: the two share no translation, and are no paraphrases."""
        own, theirs = self._content(term), self._content(other)
        translations = {text.lower() for text in self.source[term]}
        return (
            own != theirs
            and translations.isdisjoint(text.lower() for text in self.source[other])
            and self._senses(own - theirs).isdisjoint(self._senses(theirs - own))
        )

    def draw(self, term: str) -> tuple[str, str]:
        """The kind of the miss, and the other term."""
        related = {
            kind: [other for other in others if other and self.differ(term, other)]
            for kind in ("antonym", "hypernym", "co_hyponym")
            for others in [map(self._lower.get, related_words(self.wordnet, term.lower(), kind))]
        }
        if kinds := [kind for kind in related if related[kind]]:
            return (kind := self.rng.choice(kinds)), self.rng.choice(related[kind])
        own = self._content(term)
        sharing = (self._with_word[word] for word in sorted(own))
        shared = Counter(other for others in sharing if len(others) < _COMMON_WORD for other in others)
        # One word changed, added or left out is the nearest.
        distances = {other: max(len(own), len(self._content(other))) - count for other, count in shared.items()}
        for other in sorted(distances, key=lambda other: (distances[other], self.rng.random())):
            if self.differ(term, other):
                return "shared words", other
        for key in self._above(term):
            if cousins := [other for other in self._under[key][:_COMMON_WORD] if self.differ(term, other)]:
                return "cousin", self.rng.choice(cousins)
        return "random", self.rng.choice(list(self.source))


def with_errors(
    entries: list[tuple[str, str]], source: dict[str, list[str]], share: float, wordnet: WordNet, rng: random.Random
) -> list[PlantedEntry]:
    """The entries to spoil are drawn first, so the English term tells nothing of whether an entry is wrong."""
    misses = NearMisses(source, wordnet, rng)
    result = [PlantedEntry(x, y, "intact", y) for x, y in entries]
    for at in rng.sample(range(len(entries)), round(share * len(entries))):
        x, y = entries[at]
        kind, other = ("same list", rng.choice(entries)[0]) if rng.random() < SHARE_FROM_THE_LIST else misses.draw(x)
        if misses.differ(x, other):
            result[at] = PlantedEntry(x, source[other][0], kind, y)
    return result
