"""What the user's own corpora add to a ranking: their sizes, their scripts, and the words that they share."""

import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import NamedTuple, TypeVar

import numpy as np

from hf_crosslingual.errors import InputError, first_few
from hf_crosslingual.tables import TableOptions
from hf_crosslingual.tables.named_records import Dataset, refuse_splits
from hf_crosslingual.text import tidy
from hf_langvec.languages.resolve import NamedLanguage, Query, name_languages
from hf_langvec.languages.twins import standard_code
from hf_langvec.lookup.scripts import script_key, script_of, script_of_words
from hf_langvec.texts.text_columns import TextColumns

logger = logging.getLogger(__name__)

MAX_SAMPLE_WORDS = 200_000  # the rest of a text is not read
MIN_SAMPLE_WORDS = 20
LEAST_STUDIED_SIZE = 80  # examples; no source of any study had fewer
_UNSPACED_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
SampleText = str | Iterable[str] | Dataset  # a whole text, or its lines
_Value = TypeVar("_Value")


class CorpusStatistics(NamedTuple):
    """`sizes` is (candidates,) and `overlaps` is (targets, candidates). NaN stands for what was not given."""

    sizes: np.ndarray | None = None
    overlaps: np.ndarray | None = None


def corpus_sizes(sizes: Mapping[Query, float], candidates: Sequence[NamedLanguage]) -> np.ndarray:
    for language, size in sizes.items():
        if not (isinstance(size, Real) and 0 < size < math.inf):
            raise InputError(f"Found {size!r} as the corpus size of {language}. Expected a number above 0.")
    found = np.array([np.nan if size is None else size for size in _matched(sizes, candidates)], dtype=float)
    _warn_of_gaps("corpus size", candidates, np.isnan(found).tolist())
    return found


def tiny_corpus_penalties(sizes: np.ndarray) -> np.ndarray:
    """What a score loses where the studies say nothing: they found size of no use in tagging, but tried no tiny corpus.

    It is a rule of thumb: 1 for each factor e. Corpora within a factor 10 of the largest are spared, in any unit.
    """
    enough = min(LEAST_STUDIED_SIZE, np.nan_to_num(sizes).max() / 10)
    return np.log(np.fmax(enough / sizes, 1))


def vocabularies(texts: Mapping[Query, SampleText], languages: Sequence[NamedLanguage]) -> list[frozenset[str]]:
    """The distinct words of each language's sample, or none if it has no sample. A sample is read once."""
    keys = _matched({key: key for key in texts}, languages)
    read = {key: _vocabulary(texts[key], key) for key in dict.fromkeys(keys) if key is not None}
    _warn_of_gaps("sample text", languages, [key is None for key in keys])
    return [frozenset() if key is None else read[key] for key in keys]


def with_script_of_sample(language: NamedLanguage, words: frozenset[str]) -> NamedLanguage:
    if language.script or not words:
        return language
    return language._replace(script=script_of_words(words, expected=script_of(language)))


def word_overlaps(first: Sequence[frozenset[str]], second: Sequence[frozenset[str]]) -> np.ndarray:
    """LangRank's measure: the words in both vocabularies, over the sum of their sizes. NaN where one is empty."""
    from scipy import sparse

    numbers = {word: number for number, word in enumerate(frozenset().union(*first, *second))}
    sides = []
    for side in first, second:
        ends = np.cumsum([0, *map(len, side)])
        columns = np.fromiter((numbers[word] for words in side for word in words), np.int64)
        sides.append(sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(side), len(numbers))))
    row_sizes, column_sizes = (np.array([len(words) or np.nan for words in side]) for side in (first, second))
    return (sides[0] @ sides[1].T).toarray() / (row_sizes[:, None] + column_sizes)


def _vocabulary(text: SampleText, language: Query) -> frozenset[str]:
    import regex

    name = language if isinstance(language, str) else language.given
    refuse_splits(text)
    if isinstance(text, Dataset):
        text = TextColumns(text, TableOptions()).lines()
    if not isinstance(text, Iterable) or isinstance(text, bytes):
        raise InputError(f"Found {text!r:.60} as the sample text of {name}. Expected a string, or its lines.")
    # These scripts put no space between words, so each character stands for one.
    unspaced = "".join(rf"\p{{{script}}}" for script in _UNSPACED_SCRIPTS)
    word = regex.compile(rf"[[{unspaced}]&&\p{{L}}]\p{{M}}*|[[\p{{L}}\p{{M}}]--[{unspaced}]]+", regex.V1)
    lines = text.splitlines() if isinstance(text, str) else text
    words = list(islice((found for line in lines for found in word.findall(tidy(line).casefold())), MAX_SAMPLE_WORDS))
    if len(words) < MIN_SAMPLE_WORDS:
        raise InputError(
            f"The sample text of {name} has {len(words)} words. Expected {MIN_SAMPLE_WORDS} or more, and if you can "
            "a few thousand."
        )
    return frozenset(words)


def _matched(values: Mapping[Query, _Value], languages: Sequence[NamedLanguage]) -> list[_Value | None]:
    """Each language's value: that under the same name, or else under another name of it in the same script."""
    entries = list(zip(name_languages(values), values.values(), strict=True))
    by_given = {key.given: value for key, value in entries}
    by_script = {(standard_code(key.code), script_key(key)): value for key, value in reversed(entries)}
    by_code = {standard_code(key.code): value for key, value in reversed(entries)}
    found = []
    for language in languages:
        code = standard_code(language.code)
        in_any_script = None if language.script else by_code.get(code)
        found.append(by_given.get(language.given, by_script.get((code, script_key(language)), in_any_script)))
    return found


def _warn_of_gaps(what: str, languages: Sequence[NamedLanguage], gaps: Sequence[bool]) -> None:
    if missing := list(dict.fromkeys(language.given for language, gap in zip(languages, gaps, strict=True) if gap)):
        logger.warning("Found no %s for %s. Each counts as average in that respect.", what, first_few(missing, 10))
