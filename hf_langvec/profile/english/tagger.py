"""A small English part-of-speech tagger and lemmatiser, so that a profile needs no parser.

It is a linear model over hashed features of a five-word window, applied to the whole text at once with NumPy.
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import numpy as np


class Tag(StrEnum):
    """A part of speech. The shipped data stores both the letters and the positions, so neither may change."""

    SINGULAR_NOUN = "N"
    PLURAL_NOUN = "S"
    NAME = "P"
    PRONOUN = "O"  # personal
    POSSESSIVE = "H"  # my, your
    OTHER_PRONOUN = "Q"
    WH_WORD = "W"  # interrogative or relative
    DETERMINER = "D"
    ADJECTIVE = "J"
    NUMERAL = "C"
    PREPOSITION = "I"
    SUBORDINATOR = "U"
    INFINITIVE_TO = "T"
    PRESENT_VERB = "V"  # or the base form
    PAST_VERB = "E"
    ING_VERB = "G"
    PARTICIPLE = "K"
    AUXILIARY = "A"  # or the copula
    ADVERB = "R"
    NOT = "X"
    GENITIVE_S = "Y"
    CONJUNCTION = "&"
    PUNCTUATION = ","
    OTHER = "Z"


# A group of tags is the string of their letters.
TAGS = "".join(Tag)
COMMON_NOUNS = Tag.SINGULAR_NOUN + Tag.PLURAL_NOUN
NOUNS = COMMON_NOUNS + Tag.NAME
VERBS = Tag.PRESENT_VERB + Tag.PAST_VERB + Tag.ING_VERB + Tag.PARTICIPLE
BUCKETS = 1 << 16
_ENDINGS: dict[str, str] = {
    Tag.PLURAL_NOUN: "s",
    Tag.PRESENT_VERB: "s",
    Tag.PAST_VERB: "ed",
    Tag.PARTICIPLE: "ed",
    Tag.ING_VERB: "ing",
}
_TOKEN = re.compile(r"\w+?(?=n't\b)|n't\b|\bcan(?=not\b)|(?<=\w)'(?:s|re|ve|ll|d|m)\b|\w+|[^\w\s]", re.IGNORECASE)


def tokenize_english(sentence: str) -> list[str]:
    """Split as the Universal Dependencies treebanks do: "didn't" is "did" and "n't"."""
    return _TOKEN.findall(sentence.replace("’", "'").replace("“", '"').replace("”", '"').replace("‘", "'"))


def _shape(word: str) -> str:
    return "9" if word[0].isdigit() else "A" if word[0].isupper() else "a" if word[0].isalpha() else "."


def window_features(words: Sequence[str], tokens: np.ndarray, usual_tags: dict[str, str]) -> np.ndarray:
    """The buckets (features, tokens) for a running text, given as indices into `words`."""

    def hashed(values: Iterable[str]) -> np.ndarray:
        return np.array([zlib.crc32(value.encode()) for value in values], dtype=np.int64)[tokens]

    word, shape = hashed(map(str.lower, words)), hashed(map(_shape, words))
    usual = hashed(usual_tags.get(word.lower(), _shape(word) + word.lower()[-1]) for word in words)
    columns = [hashed(word.lower()[-length:] for word in words) for length in (1, 2, 3, 4)]
    columns += [np.roll(word, shift) for shift in (0, 1, -1, 2)] + [np.roll(usual, shift) for shift in range(-2, 3)]
    before, after = np.roll(usual, 1), np.roll(usual, -1)
    pairs = [(before, usual), (usual, after), (before, after), (np.roll(usual, 2), before), (after, np.roll(usual, -2))]
    pairs += [(word, before), (word, after), (shape, np.roll(shape, 1)), (shape, usual), (np.roll(word, 1), usual)]
    # The primes only scramble the hashes. The shipped weights depend on them, and on the order of the columns.
    columns += [left * 31 + right for left, right in pairs]
    return np.stack([(column + 7919 * number) % 1_000_003 % BUCKETS for number, column in enumerate(columns)])


@cache
def _with_classes(tags: str) -> list[bool]:
    """A mask of TAGS. A noun or a verb may be in any of its forms."""
    tags += "".join(group for group in (COMMON_NOUNS, VERBS) if set(group) & set(tags))
    return [tag in tags for tag in TAGS]


@dataclass(frozen=True)
class Tagger:
    weights: np.ndarray  # (BUCKETS, tags), int8
    usual_tags: dict[str, str]  # lower-case word: the tags that it commonly has
    rare_tags: dict[str, str]  # the others that it can have, if any
    lemmas: dict[str, str]  # by tag letter + lower-case word, only where `strip_inflection` would be wrong

    def tag(self, words: Sequence[str], tokens: np.ndarray) -> np.ndarray:
        """The index into TAGS of each token."""
        scores = np.zeros((len(tokens), len(TAGS)), dtype=np.int16)
        for buckets in window_features(words, tokens, self.usual_tags):
            scores += self.weights[buckets]
        is_possible = np.array([self._possible_tags(word) for word in words], dtype=bool).reshape(-1, len(TAGS))
        return np.where(is_possible[tokens], scores, np.iinfo(np.int16).min).argmax(axis=1).astype(np.uint8)

    def _possible_tags(self, word: str) -> list[bool]:
        """A word of the lexicon stays in its word classes, though with a capital it may be a name."""
        tags = self.usual_tags.get(word.lower(), TAGS) + self.rare_tags.get(word.lower(), "")
        return _with_classes(tags + Tag.NAME * word[0].isupper())

    def known_share(self, text: str) -> float:
        """The share of a text's longer words that are English: near 0.9 for English, and low for anything else."""
        words = re.findall(r"[^\W\d]{3,}", text.lower())
        return sum(word in self.usual_tags for word in words) / max(len(words), 1)

    def lemma(self, word: str, tag: str) -> str:
        word = word.lower()
        return self.lemmas.get(tag + word) or strip_inflection(word, tag, self.usual_tags)


def strip_inflection(word: str, tag: str, known: dict[str, str]) -> str:
    """The base form by regular spelling rules; a known word wins among the candidates."""
    ending = _ENDINGS.get(tag)
    if ending is None or not word.endswith(ending) or word.endswith("ss") or len(word) < len(ending) + 2:
        return word
    stem = word.removesuffix(ending)
    if ending == "s":
        candidates = [re.sub("ie$", "y", stem), stem, stem.removesuffix("e")]
    else:
        candidates = [stem + "e", stem, re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)]
    return next((candidate for candidate in candidates if candidate in known), candidates[0])
