"""Catalogues and termbases as projects keep them, free wording and all, and sources that are nearly an entry's own.

An entry is spoilt on its English side, where one word can be changed without knowing the other language's grammar.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from hf_lexrel.audit.checks.wording import bare, without_shortcut, words
from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.supervision.planted import NearMisses, related_words
from hf_lexrel.supervision.word_lists import TERM_PROJECTS, prepared_rows

MOST_WORDS = 14
SIBLING_SHARE, CHANGED_WORD_SHARE = 0.25, 0.4
MOST_IN_ONE_PLACE = 6  # words that alternate in one string. More are no contrast, as after `Show`.


class Catalogue(NamedTuple):
    project: str
    language: str
    entries: dict[str, str]  # by their English

    @property
    def holds_terms(self) -> bool:
        return self.project in TERM_PROJECTS


def real_catalogues(data_dir: Path, may_use: Callable[[str], bool]) -> list[Catalogue]:
    """The translations that stood for years, and those that replaced another. `may_use` is asked of each source."""
    found: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for name, column in (("corrections/unchanged.tsv", "translation"), ("corrections/all.tsv", "after")):
        for row in prepared_rows(data_dir, name):
            if row.get("after_is_current", "1") == "1" and may_use(row["source"]):
                x, y = without_shortcut(row["source"]), without_shortcut(row[column])
                if 0 < len(words(x)) <= MOST_WORDS and bare(x) != bare(y):
                    found[row["project"], row["language"]][x] = y
    return [Catalogue(*key, entries) for key, entries in sorted(found.items())]


def map_siblings(data_dir: Path) -> dict[str, list[str]]:
    """For each of OpenStreetMap's features, those under the same tag."""
    by_parent: dict[str, dict[str, None]] = defaultdict(dict)
    for row in prepared_rows(data_dir, "terms/osm-presets.tsv"):
        by_parent[row["broader"]][row["english"]] = None
    return {term: list(terms) for parent, terms in by_parent.items() if parent for term in terms}


class NearSources:
    """Draws English that an entry's translation does not mean, from all the catalogues of one project."""

    def __init__(
        self, catalogues: list[Catalogue], siblings: dict[str, list[str]], wordnet: WordNet, rng: random.Random
    ) -> None:
        translations = defaultdict(list)  # two sources that share one in any language may well mean the same
        for catalogue in catalogues:
            for x, y in catalogue.entries.items():
                translations[x].append(y)
        self.misses = NearMisses(dict(translations), wordnet, rng)
        self.siblings, self.wordnet, self.rng = siblings, wordnet, rng
        self.contrasts = self._contrasts()

    def _contrasts(self) -> dict[str, list[str]]:
        """The words by which two sources differ, where they differ in nothing else: `today` and `yesterday`."""
        places: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for source in self.misses.source:
            for before, word, after in _cuts(source.lower()):
                if before or after:
                    places[before, after][word] = source
        contrasts: dict[str, list[str]] = defaultdict(list)
        for own in (own for own in places.values() if len(own) <= MOST_IN_ONE_PLACE):
            for word, source in own.items():
                contrasts[word] += [other for other in own if self.misses.differ(source, own[other])]
        return contrasts

    def _with_a_word_changed(self, source: str) -> Iterator[str]:
        for before, word, after in _cuts(source):
            contrasts = self.contrasts.get(word.lower())
            others = related_words(self.wordnet, word.lower(), "antonym")
            for other in [*others, self.rng.choice(contrasts)] if contrasts else others:
                yield before + (other.capitalize() if word[0].isupper() else other) + after

    def draw(self, source: str) -> str:
        """Empty if what was drawn may mean the same."""
        chance = self.rng.random()
        if chance < CHANGED_WORD_SHARE and (changed := list(self._with_a_word_changed(source))):
            return self.rng.choice(changed)
        siblings = [other for other in self.siblings.get(source, ()) if other in self.misses.source]
        other = self.rng.choice(siblings) if siblings and chance > 1 - SIBLING_SHARE else self.misses.draw(source)[1]
        return other if self.misses.differ(source, other) else ""


def _cuts(text: str) -> Iterator[tuple[str, str, str]]:
    """Each plain word, with what stands before and after it."""
    parts = text.split(" ")
    for at, part in enumerate(parts):
        if (word := part.rstrip(".,:?!…")).isalpha():
            yield " ".join([*parts[:at], ""]), word, " ".join([part[len(word) :], *parts[at + 1 :]])
