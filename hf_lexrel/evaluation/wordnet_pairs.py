"""Draw English pairs of each relation from WordNet, common words and main senses most often."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from hf_lexrel.data.wordnet import Synset, WordNet
from hf_lexrel.evaluation.examples import Example
from hf_lexrel.evaluation.word_pool import Lexicon

# Animals, artefacts, body parts, food, places, plants, quantities, substances and times. Sisters exclude each other
# there. Elsewhere (acts, feelings, kinds of people) they overlap, and count as merely related.
CONCRETE_LEXFILES = frozenset({5, 6, 8, 13, 15, 20, 23, 27, 28})
# Adjectives have no hypernyms, but colours and numbers are sisters under these heads.
EXCLUSIVE_ADJECTIVES = frozenset({"chromatic", "cardinal", "ordinal"})
SENSE_WEIGHTS = (1.0, 0.2, 0.08)
# Languages, places and months are worth learning. Which actor or poet a surname means is not.
PROPER_NAME_WEIGHTS = {10: 0.3, 15: 0.15, 28: 1.0}
# A pair whose second word weighs less than this is kept only now and then, even when there was no other choice.
COMMON_PARTNER = 0.15

Sense = tuple[str, Synset]


def exclusive_sisters(wordnet: WordNet, synset: Synset) -> list[Synset]:
    if synset.lexfile in CONCRETE_LEXFILES:
        return wordnet.co_hyponyms(synset)
    heads = [wordnet.synsets[key] for key in synset.similar]
    keys = [key for head in heads if head.lemmas[0] in EXCLUSIVE_ADJECTIVES for key in head.similar]
    return [wordnet.synsets[key] for key in keys if key != synset.id]


class WordNetPairs:
    """Each public method is an endless stream of examples of one kind."""

    def __init__(self, lexicon: Lexicon, rng: random.Random) -> None:
        self.lexicon, self.wordnet, self.rng = lexicon, lexicon.wordnet, rng
        self._names = cache(self._find_names)
        self._senses = [(sense, weight) for key in self.wordnet.synsets for sense, weight in self._names(key)]

    def _find_names(self, key: str) -> list[tuple[Sense, float]]:
        """The common words that are likely to be read in this sense, each with how likely."""
        synset, names = self.wordnet.synsets[key], []
        for word in synset.lemmas:
            factor = 1.0 if word.islower() else PROPER_NAME_WEIGHTS.get(synset.lexfile, 0.0)
            if commonness := factor * self.lexicon.commonness(word):
                senses = zip(self.wordnet.senses(word), SENSE_WEIGHTS, strict=False)
                names += [((word, synset), commonness * weight) for sense, weight in senses if sense is synset]
        return names

    def _draw(self, senses: list[tuple[Sense, float]] | None = None) -> Iterator[Sense]:
        items, weights = zip(*(senses or self._senses), strict=True)
        totals = list(accumulate(weights))
        while True:
            yield from self.rng.choices(items, cum_weights=totals, k=1024)

    def _pair(self, first: Sense, synsets: list[Synset], label: str, decay: float = 1.0) -> Iterator[Example]:
        """Pair a word with a name of one of the synsets. Later synsets are less likely by `decay` each."""
        word, own = first
        named = [names for synset in synsets if (names := self._names(synset.id))]
        options = [
            (sense, weight * decay**index)
            for index, names in enumerate(named)
            for sense, weight in names
            if sense[0].lower() != word.lower()
        ]
        if self.rng.random() * COMMON_PARTNER < sum(weight for _, weight in options):
            other, synset = self.rng.choices(*zip(*options, strict=True))[0]
            yield Example(word, other, label, (word, other), (own.id, synset.id))

    def _synsets(self, keys: tuple[str, ...]) -> list[Synset]:
        return [self.wordnet.synsets[key] for key in keys]

    def hypernyms(self) -> Iterator[Example]:
        for sense in self._draw():
            # The top of the noun hierarchy (entity, abstraction, whole) is nothing that people call a kind.
            above = [s for s in self.wordnet.ancestors(sense[1]) if s.id[-1] == "v" or self._is_a_kind(s)]
            yield from self._pair(sense, above, "forward_entailment", decay=0.5)

    def _is_a_kind(self, synset: Synset) -> bool:
        return synset.lexfile != 3 or synset.lemmas[0] in ("animal", "plant", "person", "food", "feeling", "location")

    def synonyms(self) -> Iterator[Example]:
        for sense in self._draw():
            yield from self._pair(sense, [sense[1]], "equivalence")

    def antonyms(self) -> Iterator[Example]:
        # Flatter than frequency, since antonyms are few. An adjective also opposes the antonyms of its head.
        direct = [(sense, weight**0.5) for sense, weight in self._senses if sense[1].antonyms]
        indirect = [(s, 0.25 * w**0.5) for s, w in self._senses if not s[1].antonyms and len(s[1].similar) == 1]
        for word, synset in self._draw(direct + indirect):
            links = synset.antonyms or self.wordnet.synsets[synset.similar[0]].antonyms
            if own := [link for link in links if link[0] == word]:
                _, key, other = self.rng.choice(own)
                yield Example(word, other, "exclusion", (word, other), (synset.id, key))
            else:
                yield from self._pair((word, synset), self._synsets(tuple(link[1] for link in links)), "exclusion")

    def co_hyponyms(self) -> Iterator[Example]:
        for sense in self._draw():
            yield from self._pair(sense, exclusive_sisters(self.wordnet, sense[1]), "exclusion")

    def related(self) -> Iterator[Example]:
        """Parts and wholes, and sisters that do not exclude each other."""
        for sense in self._draw():
            synset = sense[1]
            yield from self._pair(sense, self._synsets(synset.meronyms), "other")
            if synset.lexfile not in CONCRETE_LEXFILES and not synset.antonyms and self.rng.random() < 0.3:
                yield from self._pair(sense, self.wordnet.co_hyponyms(synset), "other")

    def unrelated(self) -> Iterator[Example]:
        """Random pairs. Half hold a typical hypernym or antonym, or the model would judge by one word alone."""
        senses, hypernyms, antonyms = self._draw(), self.hypernyms(), self.antonyms()
        for word, synset in senses:
            if (chance := self.rng.random()) < 0.5:
                other, other_synset = next(senses)
            else:
                example = next(hypernyms if chance < 0.85 else antonyms)
                other, other_synset = example.y, self.wordnet.synsets[example.synsets[1]]
            if not self._may_be_related(word, other) and not self._may_be_related(other, word):
                yield Example(word, other, "other", (word, other), (synset.id, other_synset.id))

    def _may_be_related(self, word: str, other: str) -> bool:
        near = {s.id for sense in self.wordnet.senses(word)[:3] for s in (sense, *self.wordnet.ancestors(sense))}
        return any(sense.id in near for sense in self.wordnet.senses(other))
