"""Notice runs of verses or sentence pairs that stand beside the wrong English, and work out by how much.

Verse lengths need no lexicon, so they find long shifts, even of a whole file. Matched words then find short ones.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking.alignment import Matches, incidence
from hf_langvec.profile.linking.foreign_text import ForeignText
from hf_langvec.profile.ragged import rank_in_group

MAX_SHIFT, MAX_SHORT_SHIFT = 10, 2  # in verses: found by lengths, and by words
MAX_RUNS = 200
MIN_MATCH_STRENGTH = 0.35
_VERSE_CORRELATION, _PAIR_CORRELATION = 0.7, 0.85  # typical, between the log lengths of a text and of its English
_OFFSETS = np.arange(-MAX_SHIFT, MAX_SHIFT + 1)[:, None]


@dataclass(frozen=True)
class Shift:
    """The verses or pairs numbered `first` to `last` translate the English ones `offset` places further on."""

    first: str
    last: str
    offset: int
    verses: int

    def __str__(self) -> str:
        direction = "later" if self.offset > 0 else "earlier"
        return f"{self.first} to {self.last} ({self.verses:,} in all) match the English {abs(self.offset)} {direction}"


def _best_runs(fits: np.ndarray, penalty: float, threshold: float, cap: float = np.inf) -> np.ndarray:
    """An offset for each verse, from its `fits` (offsets, verses) under the offsets -n to n.

    A moved verse gains its change in fit, up to `cap`, less `penalty`. The best run moves while it gains `threshold`.
    """
    unshifted = len(fits) // 2
    gains = np.clip(fits - fits[unshifted], -cap, cap) - penalty
    chosen = np.zeros(gains.shape[1], dtype=np.int64)
    for _ in range(MAX_RUNS):
        totals = np.pad(np.cumsum(gains, axis=1), ((0, 0), (1, 0)))
        rises = totals - np.minimum.accumulate(totals, axis=1)
        row, stop = np.unravel_index(rises.argmax(), rises.shape)
        if rises[row, stop] < threshold:
            break
        start = totals[row, : stop + 1].argmin()
        chosen[start:stop] = row - unshifted
        gains[:, start:stop] = -threshold  # so that these verses are not moved again
    return chosen


def _standardise(values: np.ndarray, reference: np.ndarray) -> np.ndarray:
    return (values - reference.mean()) / (reference.std() + 1e-6)


def _length_fits(foreign: np.ndarray, english: np.ndarray, r: float) -> np.ndarray:
    """(offsets, texts): the log likelihood ratio of correlated against independent log lengths, up to a constant."""
    x, y = _standardise(foreign, foreign), _standardise(english, english[MAX_SHIFT])
    return np.clip((2 * r * x * y - r * r * (x * x + y * y)) / (2 - 2 * r * r), -2, 2)


def offsets_by_length(lines: np.ndarray, spans: np.ndarray, texts: list[str], bible: EnglishText) -> np.ndarray:
    first = lines + _OFFSETS
    words = bible.starts.take(first + spans, mode="clip") - bible.starts.take(first, mode="clip")
    foreign, english = np.log(np.array(list(map(len, texts))) / spans), np.log1p(words / spans)
    return _best_runs(_length_fits(foreign, english, _VERSE_CORRELATION), penalty=0.1, threshold=25)


def offsets_of_pairs(pairs: list[tuple[str, str]]) -> np.ndarray:
    """For each (English, translation) pair, how many places further on its lengths suggest that the English is."""
    english, foreign = np.log([[len(side) for side in pair] for pair in pairs]).T
    nearby = english.take(np.arange(len(pairs)) + _OFFSETS, mode="clip")
    fits = _length_fits(foreign, nearby, _PAIR_CORRELATION)
    # A shift must also fit better than unrelated lengths do, or chance would find some in every list of words.
    fits[MAX_SHIFT] = np.maximum(fits[MAX_SHIFT], np.log(1 - _PAIR_CORRELATION**2) / 2)
    return _best_runs(fits, penalty=0, threshold=12)


def offsets_by_words(lines: np.ndarray, translation: ForeignText, matches: Matches, bible: EnglishText) -> np.ndarray:
    """A verse fits an English one by how many of its words have their best match there."""
    offsets = np.arange(-MAX_SHORT_SHIFT, MAX_SHORT_SHIFT + 1)
    best = np.flatnonzero((rank_in_group(matches.words) == 0) & (matches.strengths > MIN_MATCH_STRENGTH))
    lemmas, columns = np.unique(matches.lemmas[best], return_inverse=True)
    unmatched = len(lemmas)  # the column of all other lemmas and words
    lemma_columns = np.full(len(bible.lemma_names), unmatched)
    lemma_columns[lemmas] = np.arange(len(lemmas))
    word_columns = np.full(len(translation.words), unmatched)
    word_columns[matches.words[best]] = columns

    nearby, rows = np.unique(np.clip(lines + offsets[:, None], 0, bible.verse_count - 1), return_inverse=True)
    rows = rows.reshape(len(offsets), len(lines))  # NumPy 1 flattens them
    english = bible.select(nearby)
    present = np.zeros((len(nearby), len(lemmas) + 1), dtype=bool)
    present[english.verses, lemma_columns[english.lemmas]] = True
    present[:, unmatched] = False
    shape = len(lines), len(lemmas) + 1
    verses, columns = incidence(translation.verses, word_columns[translation.tokens], shape).nonzero()
    fits = np.stack([np.bincount(verses, present[row[verses], columns], len(lines)) for row in rows])
    # No single verse counts for much: translators often move a sentence into the next verse.
    return _best_runs(fits, penalty=0.3, threshold=9, cap=3)


def runs_of(offsets: np.ndarray) -> list[np.ndarray]:
    """The positions of each run of texts that are moved by the same offset."""
    return [run for run in np.split(np.arange(len(offsets)), np.flatnonzero(np.diff(offsets)) + 1) if offsets[run[0]]]


def describe_shifts(offsets: np.ndarray, reference: Callable[[int], str]) -> list[Shift]:
    """`reference` names the text at a position of `offsets`."""
    return [Shift(reference(run[0]), reference(run[-1]), int(offsets[run[0]]), len(run)) for run in runs_of(offsets)]
