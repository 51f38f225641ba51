"""Notice runs of verses that sit under the wrong numbers, and work out by how much.

Verse lengths need no lexicon, so they find long shifts, even of a whole file. Matched words then find short ones.
"""

from dataclasses import dataclass

import numpy as np

from hf_langvec.profile.english.text import EnglishText
from hf_langvec.profile.linking.alignment import Matches, incidence
from hf_langvec.profile.linking.foreign_text import Translation
from hf_langvec.profile.ragged import rank_in_group
from hf_langvec.texts.bibles import verse_references

MAX_SHIFT = 10
_LENGTH_CORRELATION = 0.7  # typical, between the log lengths of a verse and of its English text


@dataclass(frozen=True)
class Shift:
    """The verses numbered `first` to `last` translate the English ones `offset` places further on."""

    first: str
    last: str
    offset: int
    verses: int

    def __str__(self) -> str:
        direction = "later" if self.offset > 0 else "earlier"
        return f"{self.first} to {self.last} ({self.verses:,} verses) match the English {abs(self.offset)} {direction}"


def _best_runs(gains: np.ndarray, offsets: np.ndarray, threshold: float) -> np.ndarray:
    """An offset for each verse: take the run with the greatest summed gain (offsets, verses), while one is large."""
    chosen = np.zeros(gains.shape[1], dtype=np.int64)
    gains = gains.copy()
    for _ in range(200):
        totals = np.pad(np.cumsum(gains, axis=1), ((0, 0), (1, 0)))
        rises = totals - np.minimum.accumulate(totals, axis=1)
        row, stop = np.unravel_index(rises.argmax(), rises.shape)
        if rises[row, stop] < threshold:
            break
        start = totals[row, : stop + 1].argmin()
        chosen[start:stop] = offsets[row]
        gains[:, start:stop] = -threshold
    return chosen


def _standardise(values: np.ndarray, reference: np.ndarray) -> np.ndarray:
    return (values - reference.mean()) / (reference.std() + 1e-6)


def offsets_by_length(lines: np.ndarray, spans: np.ndarray, texts: list[str], index: EnglishText) -> np.ndarray:
    offsets = np.arange(-MAX_SHIFT, MAX_SHIFT + 1)
    first = lines + offsets[:, None]
    words = index.starts.take(first + spans, mode="clip") - index.starts.take(first, mode="clip")
    lengths, english = (
        np.log([len(text) / span for text, span in zip(texts, spans, strict=True)]),
        np.log1p(words / spans),
    )
    x, y, r = _standardise(lengths, lengths), _standardise(english, english[MAX_SHIFT]), _LENGTH_CORRELATION
    fits = np.clip((2 * r * x * y - r * r * (x * x + y * y)) / (2 - 2 * r * r), -2, 2)  # a log likelihood ratio
    return _best_runs(fits - fits[MAX_SHIFT] - 0.1, offsets, threshold=25)


def offsets_by_words(lines: np.ndarray, translation: Translation, matches: Matches, index: EnglishText) -> np.ndarray:
    offsets = np.arange(-2, 3)
    best = np.flatnonzero((rank_in_group(matches.words) == 0) & (matches.strengths > 0.35))
    lemmas, columns = np.unique(matches.lemmas[best], return_inverse=True)
    lemma_columns = np.full(len(index.lemma_names), len(lemmas))
    lemma_columns[lemmas] = np.arange(len(lemmas))
    word_columns = np.full(len(translation.words), len(lemmas))
    word_columns[matches.words[best]] = columns

    nearby, rows = np.unique(np.clip(lines + offsets[:, None], 0, len(index.starts) - 2), return_inverse=True)
    english = index.select(nearby, np.ones(len(nearby), dtype=np.int64))
    present = np.zeros((len(nearby), len(lemmas) + 1), dtype=bool)
    present[english.verses, lemma_columns[english.lemmas]] = True
    present[:, -1] = False
    shape = len(lines), len(lemmas) + 1
    verses, columns = incidence(translation.verses, word_columns[translation.tokens], shape).nonzero()
    fits = np.stack([np.bincount(verses, present[row[verses], columns], len(lines)) for row in rows])
    # No single verse counts for much: translators often move a sentence into the next verse.
    return _best_runs(np.clip(fits - fits[2], -3, 3) - 0.3, offsets, threshold=9)


def describe_shifts(lines: np.ndarray, offsets: np.ndarray) -> list[Shift]:
    references = verse_references() if offsets.any() else ()
    runs = np.split(np.arange(len(lines)), np.flatnonzero(np.diff(offsets)) + 1)
    return [
        Shift(references[lines[run[0]]], references[lines[run[-1]]], int(offsets[run[0]]), len(run))
        for run in runs
        if offsets[run[0]]
    ]
