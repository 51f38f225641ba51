"""The English side of a parallel text: tagged and lemmatised tokens in flat arrays."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import TypeVar

import numpy as np

from hf_langvec.profile.english.tagger import TAGS, Tagger, tokenize_english
from hf_langvec.profile.ragged import ranges

Item = TypeVar("Item")
# A token's "look" is 1 if a space stands before it, plus 2 or 4 if its quotation mark curls to the left or right.
_CURLS = {"‘": 2, "“": 2, "’": 4, "”": 4}
_RECURLED = (str.maketrans("", ""), str.maketrans("'\"", "‘“"), str.maketrans("'\"", "’”"))


def _looks(sentences: Sequence[str], lengths: np.ndarray) -> np.ndarray:
    """What tokenising loses. The tokens, with these `lengths`, hold every character but the spaces."""
    spaced = "".join(f" {word}" for sentence in sentences for word in sentence.split())
    codes = np.frombuffer(spaced.encode("utf-32-le"), dtype=np.uint32)
    places, starts = np.flatnonzero(codes != ord(" ")), np.cumsum(lengths) - lengths
    curls = np.select([codes[places] == ord(mark) for mark in _CURLS], list(_CURLS.values()))
    return ((codes[places[starts] - 1] == ord(" ")) + np.maximum.reduceat(curls, starts)).astype(np.uint8)


def number_tokens(tokens: Sequence[Item]) -> tuple[list[Item], np.ndarray]:
    """The distinct words in order of appearance, and each token's index among them."""
    numbers = {word: number for number, word in enumerate(dict.fromkeys(tokens))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, tokens), dtype=np.int32, count=len(tokens))


@dataclass(frozen=True)
class EnglishText:
    """A "form" is a word with one tag. The verses (or sentences) follow each other in `tokens`."""

    form_words: np.ndarray  # (forms,) strings
    form_tags: np.ndarray  # (forms,) indices into TAGS
    form_lemmas: np.ndarray  # (forms,) indices into lemma_names
    lemma_names: np.ndarray
    tokens: np.ndarray  # (tokens,) forms
    starts: np.ndarray  # (verses + 1,) where each verse begins in tokens
    looks: np.ndarray  # (tokens,) how each was written, for quoting

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], tagger: Tagger) -> "EnglishText":
        sentences = list(sentences)
        tokenized = [tokenize_english(sentence) for sentence in sentences]
        words, tokens = number_tokens(list(chain.from_iterable(tokenized)))
        looks = _looks(sentences, np.array(list(map(len, words)), dtype=np.int64)[tokens])
        forms, tokens = np.unique(tokens * len(TAGS) + tagger.tag(words, tokens), return_inverse=True)
        form_words, form_tags = [words[form] for form in forms // len(TAGS)], (forms % len(TAGS)).astype(np.uint8)
        lemmas = [tagger.lemma(word, TAGS[tag]) for word, tag in zip(form_words, form_tags, strict=True)]
        lemma_names, form_lemmas = number_tokens(lemmas)
        starts = np.cumsum([0, *map(len, tokenized)])
        return cls(np.array(form_words), form_tags, form_lemmas, np.array(lemma_names), tokens, starts, looks)

    def select(self, first: np.ndarray, counts: np.ndarray | int = 1) -> "EnglishText":
        """A text whose verse i joins the `counts[i]` verses from `first[i]` on."""
        begin, end = self.starts[first], self.starts[first + counts]
        starts = np.concatenate([[0], np.cumsum(end - begin)])
        chosen = ranges(begin, end - begin)
        return replace(self, tokens=self.tokens[chosen], starts=starts, looks=self.looks[chosen])

    @property
    def verse_count(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def lemmas(self) -> np.ndarray:
        return self.form_lemmas[self.tokens]

    @cached_property
    def verses(self) -> np.ndarray:
        return np.repeat(np.arange(self.verse_count), np.diff(self.starts))

    @cached_property
    def _lemma_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.lemma_names.tolist())}

    def lemma_numbers(self, names: np.ndarray) -> np.ndarray:
        """The index into `lemma_names` of each name, or -1 for a lemma that the text lacks."""
        return np.reshape([self._lemma_numbers.get(name, -1) for name in names.ravel().tolist()], names.shape)

    def has_tag(self, *tags: str) -> np.ndarray:
        """For each token, whether its tag is among these tags or groups of tags."""
        return np.array([tag in "".join(tags) for tag in TAGS])[self.form_tags][self.tokens]

    def has_lemma(self, lemmas: str) -> np.ndarray:
        """For each token, whether its lemma is one of these space-separated ones."""
        wanted = np.zeros(len(self.lemma_names), dtype=bool)
        wanted[[self._lemma_numbers[name] for name in lemmas.split() if name in self._lemma_numbers]] = True
        return wanted[self.lemmas]

    def has_lemma_like(self, pattern: re.Pattern[str]) -> np.ndarray:
        """For each token, whether the pattern matches its whole lemma."""
        present = self.lemma_names[np.unique(self.lemmas)].tolist()
        return self.has_lemma(" ".join(filter(pattern.fullmatch, present)))

    def verses_with(self, tokens: np.ndarray) -> np.ndarray:
        """For each verse, whether it holds any of these tokens, which are a mask."""
        return np.bincount(self.verses, tokens, self.verse_count) > 0

    def words(self, verse: int) -> list[str]:
        return self.form_words[self.tokens[self.starts[verse] : self.starts[verse + 1]]].tolist()

    def as_written(self, token: int) -> tuple[str, str]:
        """The space before a token, if any, and the token with its own quotation marks."""
        curl, spaces = divmod(int(self.looks[token]), 2)
        return " " * spaces, str(self.form_words[self.tokens[token]]).translate(_RECURLED[curl])
