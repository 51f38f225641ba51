"""The English pairs of listed_pairs.yaml, each word with the sense in which it is to be translated."""

import random
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import yaml

from hf_lexrel.data.wordnet import WordNet
from hf_lexrel.lexicon.synsets import Synset
from hf_lexrel.supervision.examples import Example, shuffled_forever

LISTED_PAIRS = Path(__file__).with_name("listed_pairs.yaml")
LIKELY_SENSES = 4
VERBS = ("move", "cook", "speak")  # the other kinds are nouns


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


class ListedPairs:
    """The public methods are endless streams. A word that WordNet lacks has an empty synset."""

    def __init__(self, wordnet: WordNet, rng: random.Random) -> None:
        self.wordnet, self.rng = wordnet, rng
        lists = yaml.safe_load(LISTED_PAIRS.read_text(encoding="utf-8"))
        self.opposite_words = [item.split("/") for text in lists["opposites"].values() for item in _items(text)]
        self.kinds, self._parts, self._associations = (
            {word: _items(text) for word, text in lists[name].items()} for name in ("kinds", "parts", "associations")
        )
        self._senses = {kind: self._senses_of_kind(kind, members) for kind, members in self.kinds.items()}
        self._opposed = {frozenset(pair) for pair in self.opposite_words}
        pairs = (item.split("/") for item in _items(lists["opposites"]["interface"]))
        self.interface_words = {word for pair in pairs for word in pair}

    def are_opposites(self, word: str, other: str) -> bool:
        return frozenset((word, other)) in self._opposed

    def are_of_interfaces(self, word: str, other: str) -> bool:
        return {word, other} <= self.interface_words and (word == other or self.are_opposites(word, other))

    def _senses_of_kind(self, kind: str, members: list[str]) -> dict[str, str]:
        """`crane` among machines is the sense whose hypernyms most of the other members share."""
        part_of_speech = "v" if kind in VERBS else "n"
        senses = {word: self.wordnet.senses(word, part_of_speech)[:LIKELY_SENSES] for word in members}
        above = {sense.id: set(self.wordnet.steps_up(sense)) for found in senses.values() for sense in found}

        def best(options: list[Synset], word: str) -> str:
            others = [set().union(*(above[s.id] for s in found)) for other, found in senses.items() if other != word]

            def fit(sense: Synset) -> float:
                own = {sense.id, *self.wordnet.steps_up(sense)}
                return sum(len(own & theirs) for theirs in others) * 0.9 ** options.index(sense)

            return max(options, key=fit).id if options else ""

        chosen = {word: best(found, word) for word, found in senses.items()}
        return chosen | {kind: best(self.wordnet.senses(kind, part_of_speech)[:LIKELY_SENSES], kind)}

    def _thing(self, word: str) -> str:
        """`handle` as a part is the noun."""
        return next((sense.id for sense in self.wordnet.senses(word, "n")), "")

    def _opposed_senses(self, word: str, other: str) -> tuple[str, str]:
        """The senses that WordNet calls antonyms, or else the commonest that are the same part of speech."""
        pairs = [
            (rank + other_rank - 100 * any(link[1] == theirs.id for link in own.antonyms), own.id, theirs.id)
            for rank, own in enumerate(self.wordnet.senses(word))
            for other_rank, theirs in enumerate(self.wordnet.senses(other))
            if own.id[-1] == theirs.id[-1]
        ]
        return min(pairs)[1:] if pairs and min(pairs)[0] < 2 else ("", "")

    def _in_kind(self, kind: str, x: str, y: str, label: str, detail: str = "") -> Example:
        return Example(x, y, label, (x, y), (self._senses[kind][x], self._senses[kind][y]), detail=detail)

    def opposites(self) -> Iterator[Example]:
        pairs = [
            Example(x, y, "exclusion", (x, y), self._opposed_senses(x, y), detail="opposite")
            for x, y in self.opposite_words
        ]
        return shuffled_forever(pairs, self.rng)

    def siblings(self) -> Iterator[Example]:
        # A kind counts by its members, not by its pairs.
        for kind in shuffled_forever([kind for kind, members in self.kinds.items() for _ in members], self.rng):
            x, y = self.rng.sample(self.kinds[kind], 2)
            if not self.are_opposites(x, y):
                yield self._in_kind(kind, x, y, "exclusion", "sibling")

    def hypernyms(self) -> Iterator[Example]:
        pairs = [self._in_kind(kind, x, kind, "forward_entailment") for kind in self.kinds for x in self.kinds[kind]]
        return shuffled_forever(pairs, self.rng)

    def related(self) -> Iterator[Example]:
        pairs = [
            Example(x, y, "other", (x, y), (self._thing(x), self._thing(y)), detail="whole")
            for x in self._parts
            for y in self._parts[x]
        ]
        for x, others in self._associations.items():
            pairs += [Example(x, y, "other", (x, y), detail="associated") for y in others]
        return shuffled_forever(pairs, self.rng)

    def unrelated(self) -> Iterator[Example]:
        """A thing with another kind, or with a thing of another kind. Only kinds that are far apart are taken."""
        lexfiles = {
            kind: {self.wordnet.synsets[key].lexfile for key in senses.values() if key}
            for kind, senses in self._senses.items()
        }
        far = [pair for pair in combinations(self.kinds, 2) if lexfiles[pair[0]].isdisjoint(lexfiles[pair[1]])]
        for pair in shuffled_forever(far, self.rng):
            kind, other = self.rng.sample(pair, 2)
            x, y = self.rng.choice(self.kinds[kind]), self.rng.choice([other, self.rng.choice(self.kinds[other])])
            if x not in self._senses[other]:
                senses = (self._senses[kind][x], self._senses[other][y])
                yield Example(x, y, "other", (x, y), senses, detail="unrelated")
