"""WordNet's pairs of the kind that anyone would agree with: words in their main sense, and well-known concepts."""

import random
import re
from collections.abc import Iterator

from hf_lexrel.lexicon.synsets import EXCLUSIVE_LEXFILES, TOP_LEXFILE, Synset
from hf_lexrel.supervision.examples import Example
from hf_lexrel.supervision.word_pool import WordPool
from hf_lexrel.supervision.wordnet_pairs import Sense, WordNetPairs

LEAST_SHARE = 0.4  # of a word's uses, in its main sense
# Their wordnets come from Wiktionary, where people enter the concepts that they know.
TELLING_LANGUAGES = ("de", "ru", "cs", "hu", "tr", "ko", "hi", "uk")
ANIMAL, ARTIFACT, BODY, FOOD, PERSON, PLANT, SUBSTANCE = 5, 6, 8, 13, 18, 20, 27
CONCRETE_LEXFILES = frozenset({ANIMAL, ARTIFACT, FOOD, PERSON, PLANT, SUBSTANCE})
SIBLING_LEXFILES = EXCLUSIVE_LEXFILES - {15, 23, 28} | {ARTIFACT}  # places, quantities and times overlap too often
KINDS_AT_THE_TOP = ("animal", "plant", "person", "food", "feeling")
MOST_SISTERS = 25  # under a parent such as `device`, two things have nothing to do with each other


class MainSensePairs(WordNetPairs):
    """Each public method is an endless stream of examples of one kind."""

    def __init__(self, words: WordPool, rng: random.Random) -> None:
        self._named = [words.names(language) for language in TELLING_LANGUAGES]
        super().__init__(words, rng)

    def _languages_naming(self, key: str) -> int:
        return sum(key in names for names in self._named)

    def _find_names(self, key: str) -> list[tuple[Sense, float]]:
        """A synset's first word is its usual name: `animal`, not `beast`."""
        languages = self._languages_naming(key)
        return [
            ((word, synset), weight * (0.3 + languages) / len(self._named) * (1 if word == synset.lemmas[0] else 0.2))
            for (word, synset), weight in super()._find_names(key)
            if self.wordnet.main_sense(word) is synset and self._main_share(word) >= LEAST_SHARE
            if " " not in word or (languages and word == synset.lemmas[0])
        ]

    def _main_share(self, word: str) -> float:
        uses = [count + 1 / rank**2 for rank, count in enumerate(self.wordnet.uses[word.lower()].values(), start=1)]
        return uses[0] / sum(uses)

    def is_ambiguous(self, word: str) -> bool:
        """Whether a translation of its main sense may well be of another sense than the one that is meant."""
        lemmas = self.wordnet.base_forms(word)
        return bool(lemmas) and self._main_share(lemmas[0]) < LEAST_SHARE

    def refutes(self, example: Example) -> bool:
        """Whether the two words are forms of one word, synonyms or antonyms, and the label says otherwise."""
        own, theirs = (
            [sense for lemma in self.wordnet.base_forms(word) for sense in self.wordnet.senses(lemma)[:1]]
            for word in example.english
        )
        if any(sense in theirs for sense in own):
            return example.label != "equivalence"
        opposed = {key for sense in own for _, key, _ in sense.antonyms}
        return example.label != "exclusion" and any(sense.id in opposed for sense in theirs)

    def _flatly(self) -> Iterator[Sense]:
        """Over a million draws, the commonest words would otherwise come thousands of times."""
        return self._draw([(sense, weight**0.6) for sense, weight in self._senses])

    def hypernyms(self) -> Iterator[Example]:
        for word, synset in self._flatly():
            # Far above an abstract word stands nothing that people would call its kind.
            keys = self.wordnet.kinds_above(synset, 6 if synset.lexfile in CONCRETE_LEXFILES else 1)
            above = [kind for kind in self._synsets(tuple(keys)) if self._is_a_plain_kind(kind, synset)]
            # Or `device` and `person` would be the kind of every tenth word.
            above = [kind for kind in above if len(kind.hyponyms) * self.rng.random() < MOST_SISTERS]
            yield from self._pair((word, synset), above, "forward_entailment", decay=0.6)

    @staticmethod
    def _is_a_plain_kind(kind: Synset, synset: Synset) -> bool:
        if kind.lexfile == TOP_LEXFILE:
            return kind.lemmas[0] in KINDS_AT_THE_TOP
        return kind.lexfile in CONCRETE_LEXFILES or synset.lexfile not in CONCRETE_LEXFILES  # `basalt` is no `part`

    def synonyms(self) -> Iterator[Example]:
        for sense in self._flatly():
            yield from self._pair(sense, [sense[1]], "equivalence")

    def antonyms(self) -> Iterator[Example]:
        for example in super().antonyms():
            if self.wordnet.synsets[example.synsets[1]] in self.wordnet.senses(example.y)[:2]:
                yield example._replace(detail="opposite")

    def co_hyponyms(self) -> Iterator[Example]:
        for word, synset in self._flatly():
            is_concrete = synset.lexfile in SIBLING_LEXFILES
            sisters = self.wordnet.co_hyponyms(synset) if is_concrete else self._adjective_sisters(synset)
            opposites = {key for _, key, _ in synset.antonyms}
            if self._is_known(synset) and (len(sisters) <= MOST_SISTERS or synset.lexfile != ARTIFACT):
                sisters = [sister for sister in sisters if sister.id not in opposites and self._is_known(sister)]
                for example in self._pair((word, synset), sisters, "exclusion"):
                    if not self._may_be_related(*example.english) and not self._may_be_related(*example.english[::-1]):
                        yield example._replace(detail="sibling")

    def _is_known(self, synset: Synset) -> bool:
        return self._languages_naming(synset.id) >= 2

    def _adjective_sisters(self, synset: Synset) -> list[Synset]:
        return self.wordnet.exclusive_sisters(synset) if synset.similar else []

    def parts(self) -> Iterator[Example]:
        for sense in self._flatly():
            has_parts = sense[1].lexfile in (ANIMAL, ARTIFACT, BODY, PLANT)  # and not only members or ingredients
            for example in self._pair(sense, self._synsets(sense[1].meronyms * has_parts), "other"):
                yield example._replace(detail="whole")

    def related(self) -> Iterator[Example]:
        """A word, and a noun of its definition that is neither its kind, its rival nor its part."""
        for word, synset in self._flatly():
            defining = (self.wordnet.main_sense(other) for other in re.findall("[a-z]{3,}", synset.definition)[4:])
            nouns = [noun for noun in defining if noun and noun.lexfile in CONCRETE_LEXFILES - {PERSON}]
            nouns = [noun for noun in nouns if noun.lexfile != synset.lexfile and noun.id not in synset.meronyms]
            for example in self._pair((word, synset), nouns, "other"):
                if not self._may_be_related(*example.english) and not self._may_be_related(*example.english[::-1]):
                    yield example._replace(detail="associated")

    def unrelated(self) -> Iterator[Example]:
        return (example._replace(detail="unrelated") for example in super().unrelated())

    def are_strangers(self, word: str, other: str) -> bool:
        """Whether two words, in any form, are neither linked in WordNet nor things of one kind."""
        lemma, other_lemma = (next(iter(self.wordnet.base_forms(text)), text) for text in (word, other))
        senses = self.wordnet.main_sense(lemma), self.wordnet.main_sense(other_lemma)
        if senses[0] and senses[1] and senses[0].lexfile == senses[1].lexfile and senses[0].id.endswith("n"):
            return False
        is_linked = self._may_be_related(lemma, other_lemma) or self._may_be_related(other_lemma, lemma)
        return word[:4].lower() != other[:4].lower() and not is_linked
