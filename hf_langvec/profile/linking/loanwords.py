"""The words of a translation that are not its language's own: names, English that was copied, and loans.

News is full of them. They would give every language English letters, and English phrases keep their English order.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex
from anyascii import anyascii

from hf_langvec.profile.english.text import EnglishText, number_tokens
from hf_langvec.profile.linking.foreign_text import ForeignText, normalise
from hf_langvec.profile.ragged import pair_keys

MAX_SHARE = 0.4  # of a text's tokens. With more, it is English or a creole of it, or is written in capitals.
MAX_STRAYS = 3  # an English word that occurs more often, though not beside its English, is a native one too
NAME_CAPITAL_SHARE = 0.7  # a word that is capitalised more often is a name
MIN_CONSONANTS, MAX_CONSONANTS = 3, 4  # that a loan shares with the start of its English word
_CONSONANT_CLASSES = str.maketrans("bfvdgqcxzjl", "ppptkkkkssr")
_NOT_CONSONANTS = regex.compile(r"[^bcdfgj-np-tvxz\n]+")
_DOUBLED = regex.compile(r"(.)\1+")
_CAPITALISED = regex.compile(r"\p{Lu}[\p{L}\p{M}'’ʼꞌʻ]*")
_LATIN = regex.compile(r"'?\p{Latin}")


def _if_few(mask: np.ndarray, translation: ForeignText) -> np.ndarray:
    return mask & (translation.counts[mask].sum() < MAX_SHARE * len(translation.tokens))


def _echoes(
    keys: Sequence[str], english_keys: Sequence[str], english: EnglishText, translation: ForeignText
) -> np.ndarray:
    """For each foreign word, whether its verses mostly have an English word with the same key. An empty key is none."""
    numbers = number_tokens(["", *keys, *english_keys])[1][1:]
    own, theirs = numbers[: len(keys)], numbers[len(keys) :]
    in_english = np.isin(
        pair_keys(translation.verses, own[translation.tokens]), pair_keys(english.verses, theirs[english.tokens])
    )
    echoed = np.bincount(translation.tokens[in_english], minlength=len(keys))
    return _if_few((own > 0) & (2 * echoed > translation.counts), translation)


def copied_words(english: EnglishText, translation: ForeignText) -> np.ndarray:
    """A mask of the words that stand so in the English too, or are in Latin letters amid another script."""
    is_latin = np.array([bool(_LATIN.match(word)) for word in translation.words])
    english_words = np.char.lower(english.form_words).tolist()
    vocabulary = set(english_words)
    is_stray = np.array([word in vocabulary for word in translation.words]) & (translation.counts <= MAX_STRAYS)
    return _echoes(translation.words, english_words, english, translation) | _if_few(is_latin | is_stray, translation)


def _first_consonants(words: Sequence[str]) -> list[str]:
    """Sounds that often replace each other count as one, so that *президент* and *president* agree."""
    letters = _NOT_CONSONANTS.sub("", anyascii("\n".join(words)).lower()).translate(_CONSONANT_CLASSES)
    return [word[:MAX_CONSONANTS] * (len(word) >= MIN_CONSONANTS) for word in _DOUBLED.sub(r"\1", letters).split("\n")]


def borrowed_words(english: EnglishText, translation: ForeignText) -> np.ndarray:
    """A mask of the words that sound like an English word of their verses."""
    keys, english_keys = _first_consonants(translation.spellings), _first_consonants(english.form_words.tolist())
    return _echoes(keys, english_keys, english, translation)


def capitalised_words(texts: Sequence[str], translation: ForeignText) -> np.ndarray:
    """A mask of the words that are nearly always written with a capital."""
    capitals = Counter(normalise(" ".join(_CAPITALISED.findall(" ".join(texts)))).split())
    counts = np.array([capitals[word] for word in translation.words])
    return _if_few(counts > NAME_CAPITAL_SHARE * translation.counts, translation)
