"""What a term means here: its senses in its language, weighed by its context."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from hf_crosslingual.unit_vectors import unit_length
from hf_lexrel.lexicon.qualifiers import brackets_translate_each_other, split_qualifier
from hf_lexrel.lexicon.senses import Lexicon, Sense

Embed = Callable[[Sequence[str]], np.ndarray]  # a unit vector for each text

MOST_SENSES = 12
# A sense's words in other languages tell it from its fellows better than its gloss does: rive and banque.
NAMING_LANGUAGES = ("de", "fr", "es", "ru", "zh")
NAMES_WEIGHT = 2.0  # against 1 each for the definition, the example and the English words
SHARPNESS = 25.0  # the log-odds of a sense for each unit of cosine with the context
PRIOR_POWER = 0.4  # a context is given when the commonest sense is in doubt
SHARED_SENSE_ODDS = 2.0
MOST_KEPT_SENSES = 20_000  # 120 MB of vectors


class Term(NamedTuple):
    text: str
    language: str = ""
    context: str = ""
    is_whole: bool = False  # what it has in brackets is no qualifier

    @property
    def is_bare(self) -> bool:
        """It has no context, and no brackets that might hold one."""
        return not (self.context or self.text.endswith(")"))


@dataclass
class Reading:
    term: Term
    word: str  # the term without a qualifier: `bank` in `bank (river)`
    context: str
    usual: list[Sense]  # whatever the context
    senses: list[Sense]  # in this context, likeliest first

    @property
    def chooses(self) -> bool:
        return bool(self.context) and len(self.usual) > 1


def _marked_as_whole(pair: Sequence[Term]) -> list[Term]:
    is_whole = brackets_translate_each_other([term.text for term in pair])
    return [term._replace(is_whole=is_whole) for term in pair]


class Reader:
    """Reads a window of terms at a time, so that the encoder works in batches."""

    def __init__(self, lexicon: Lexicon, embed: Embed) -> None:
        self.lexicon, self.embed = lexicon, embed
        self._sense_vectors: dict[str, np.ndarray] = {}  # (2, hidden): the whole sense, and its foreign names alone
        self._text_vectors: dict[str, np.ndarray] = {}

    def read(self, pairs: Sequence[Sequence[Term]]) -> list[list[Reading]]:
        pairs = list(map(_marked_as_whole, pairs))
        readings = {term: self.usual(term) for term in dict.fromkeys(chain.from_iterable(pairs))}
        choosing = [reading for reading in readings.values() if reading.chooses]
        partners = [readings[t].word for pair in pairs if any(readings[t].chooses for t in pair) for t in pair]
        self._text_vectors = self._vectors([*partners, *(reading.context for reading in choosing)])
        self._embed_senses({sense.synset for reading in choosing for sense in reading.usual})
        for reading in choosing:
            shares = self._posterior(reading, reading.context)
            senses = (sense._replace(probability=float(p)) for sense, p in zip(reading.usual, shares, strict=True))
            reading.senses = sorted(senses, key=lambda sense: -sense.probability)
        return [[readings[term] for term in pair] for pair in pairs]

    def usual(self, term: Term) -> Reading:
        """The reading before any context is weighed."""
        word, qualifier = (term.text, "") if term.is_whole else split_qualifier(term.text)
        senses = self.lexicon.senses(word, term.language or None)[:MOST_SENSES]
        return Reading(term, word, term.context or qualifier, senses, senses)

    def _vectors(self, texts: Iterable[str]) -> dict[str, np.ndarray]:
        distinct = sorted(set(texts))
        return dict(zip(distinct, self.embed(distinct), strict=True)) if distinct else {}

    def _embed_senses(self, keys: set[str]) -> None:
        if len(self._sense_vectors) > MOST_KEPT_SENSES:
            self._sense_vectors.clear()
        texts = {key: self._texts_of(key) for key in keys - self._sense_vectors.keys()}
        vectors = self._vectors(text for english, foreign in texts.values() for text in (*english, *foreign))
        for key, (english, foreign) in texts.items():
            names = np.mean([vectors[name] for name in foreign], axis=0)
            whole = unit_length(NAMES_WEIGHT * names + sum(vectors[text] for text in english))
            self._sense_vectors[key] = np.stack([whole, names])

    def _texts_of(self, key: str) -> tuple[list[str], list[str]]:
        synset = self.lexicon.synsets[key]
        broader = [self.lexicon.synsets[above].lemmas[0] for above in synset.hypernyms[:1]]
        english = ", ".join([*synset.lemmas[:4], *broader])
        example = synset.gloss.partition('; "')[2].strip('"') or synset.definition
        foreign = [words[0][0] for language in NAMING_LANGUAGES if (words := self.lexicon.words(key, language))]
        return [synset.definition, english, example], foreign or [english]

    def _prior(self, reading: Reading) -> np.ndarray:
        weights = np.array([sense.probability for sense in reading.usual]) ** PRIOR_POWER
        return weights / weights.sum()

    def _posterior(self, reading: Reading, text: str, log_odds: np.ndarray | float = 0.0) -> np.ndarray:
        vectors = np.stack([self._sense_vectors[sense.synset][0] for sense in reading.usual])
        return softmax(np.log(self._prior(reading)) + SHARPNESS * (vectors @ self._text_vectors[text]) + log_odds)

    def agreement(self, reading: Reading, other: Reading) -> list[float]:
        """Measures of whether a term's context and the other term point to the same sense. Both were just read."""
        theirs = {sense.synset for sense in other.senses}
        shared = np.array([sense.synset in theirs for sense in reading.usual])
        prior, by_context = self._prior(reading), self._posterior(reading, reading.context)
        by_other = self._posterior(reading, other.word, SHARED_SENSE_ODDS * shared)
        senses, names = np.stack([self._sense_vectors[sense.synset] for sense in reading.usual], axis=1)
        directions = unit_length(senses - prior @ senses)  # (senses, hidden): what sets each apart
        beyond_the_usual = self._text_vectors[other.word] - prior @ names
        return [
            float(np.sqrt(by_context @ shared)),
            float(np.sqrt(prior @ shared)),
            float(np.log((by_context * by_other / prior).sum() + 0.02)),
            float(unit_length(by_context @ directions) @ unit_length(by_other @ directions)),
            float(10 * self._text_vectors[reading.context] @ beyond_the_usual),
        ]
