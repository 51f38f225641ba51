"""Training batches of similar lengths and equal token counts, with languages sampled by a temperature.

Batch number i depends only on the seed and on i. A resumed run therefore starts at once where it stopped, and
several processes share the work without talking to each other.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pyarrow as pa
import torch
from pydantic import Field, PositiveFloat, PositiveInt

from hf_crosslingual.errors import InputError
from hf_langvec.nmt.batches import Batch, make_batch
from hf_langvec.nmt.corpus.alignment import SPLITS
from hf_langvec.nmt.corpus.prepared import PreparedCorpus, Sentences
from hf_langvec.nmt.corpus.tokenization import ANY_LANGUAGE_ID
from hf_langvec.texts.bibles.references import LINE_COUNT

HELD_OUT_BATCH_SIZE = 32


@dataclass
class BatchSettings:
    """The `batches` section of a recipe."""

    tokens: PositiveInt = 4096  # predicted tokens in a batch, for each process
    temperature: PositiveFloat = 5.0  # a language's share is its number of verses to the power 1 / temperature
    max_source_length: PositiveInt = 128
    max_english_length: PositiveInt = 96
    length_bins: PositiveInt = 32  # verses are sorted in pools of length_bins ** 2 batches
    verse_temperature: Annotated[float, Field(ge=1)] = 1.0  # the same for a verse and its number of translations
    size_multiple: PositiveInt = 1  # of a batch's verses: in bf16, a CPU compiles kernels for each new size


def language_token_ids(corpus: PreparedCorpus) -> np.ndarray:
    """Return the id of the language token of each of the corpus's translations."""
    return ANY_LANGUAGE_ID + 1 + np.searchsorted(corpus.languages, [shard["language"] for shard in corpus.shards])


def held_out_batches(corpus: PreparedCorpus, translate: bool, verses: int = 2000) -> Iterator[Batch]:
    """Yield about `verses` validation verses, evenly from the translations."""
    share = math.ceil(verses / len(corpus.shards))
    for shard, language_id in enumerate(language_token_ids(corpus)):
        table = corpus.open(shard)
        rows = np.flatnonzero(table["split"].to_numpy() == SPLITS.index("validation"))
        rows = np.random.default_rng(shard).permutation(rows)[:share]
        source, english = Sentences.from_arrow(table["source"]), Sentences.from_arrow(table["english"])
        for start in range(0, len(rows), HELD_OUT_BATCH_SIZE):
            chosen = rows[start : start + HELD_OUT_BATCH_SIZE]
            yield make_batch(source, english if translate else None, np.full(len(table), language_id), chosen)


def _cut(rows: np.ndarray, key: np.ndarray, tokens: np.ndarray, parts: int, multiple: int) -> list[np.ndarray]:
    """Sort rows by `key`, and cut them into non-empty parts with about equal numbers of tokens."""
    rows = rows[np.argsort(key[rows], kind="stable")]
    total = np.cumsum(tokens[rows])
    bounds = np.searchsorted(total, total[-1] * np.arange(parts + 1) / parts, side="right")
    if len(rows) >= 2 * multiple * parts:
        bounds[:-1] = (bounds[:-1] + multiple // 2) // multiple * multiple
    starts = np.minimum(bounds[:-1], len(rows) - 1)
    return [rows[start : max(end, start + 1)] for start, end in zip(starts, bounds[1:], strict=True)]


def _repeats(corpus: PreparedCorpus, temperature: float) -> np.ndarray:
    """How often one pass over a translation takes each verse.

    Most Bibles hold the same few books, whose English the decoder would learn by heart. Rarer verses give it more.
    """
    holders = np.zeros(LINE_COUNT)
    for shard in range(len(corpus.shards)):
        holders[corpus.open(shard)["line"].to_numpy()] += 1
    return np.rint((holders.max() / np.maximum(holders, 1)) ** (1 - 1 / temperature)).astype(int)


class TokenBatches(torch.utils.data.Dataset[Batch]):
    """An endless sequence of batches, which takes the verses of each translation in shuffled passes."""

    def __init__(self, corpus: PreparedCorpus, settings: BatchSettings, seed: int, translate: bool = True) -> None:
        self.corpus, self.settings, self.seed, self.translate = corpus, settings, seed, translate
        self.language_ids, self._repeats = language_token_ids(corpus), _repeats(corpus, settings.verse_temperature)
        counts, tokens = np.zeros((2, len(corpus.shards)))
        for shard in range(len(corpus.shards)):
            table = corpus.open(shard)
            rows = self._usable_rows(table)
            counts[shard] = len(rows)
            tokens[shard] = (Sentences.from_arrow(table["english" if translate else "source"]).lengths[rows] + 1).sum()
        language_counts = np.bincount(self.language_ids, counts)[self.language_ids]
        if not language_counts.all():
            language = corpus.shards[language_counts.argmin()]["language"]
            raise InputError(
                f"{language} has no training verse within the length limits. "
                "Raise batches.max_source_length and batches.max_english_length, or leave the language out."
            )
        shares = language_counts ** (1 / settings.temperature) * counts / language_counts
        self.pool_batches = settings.length_bins**2
        mean_lengths = tokens / np.maximum(counts, 1)
        # Verses that each translation gives to a pool; fractions carry over to the next pool.
        self.quotas = shares * self.pool_batches * settings.tokens / (shares @ mean_lengths)
        self.quotas *= max(1, 1 / self.quotas.max())  # no pool may be empty
        self._pool_number, self._pool = -1, list[Batch]()

    def _usable_rows(self, table: pa.RecordBatch) -> np.ndarray:
        usable = table["split"].to_numpy() == SPLITS.index("train")
        usable &= Sentences.from_arrow(table["source"]).lengths <= self.settings.max_source_length
        usable &= Sentences.from_arrow(table["english"]).lengths <= self.settings.max_english_length
        return np.repeat(np.flatnonzero(usable), self._repeats[table["line"].to_numpy()[usable]])

    def _draw(self, shard: int, pool: int) -> pa.RecordBatch:
        table = self.corpus.open(shard)
        usable = self._usable_rows(table)
        draws = np.arange(*np.ceil(self.quotas[shard] * np.array([pool, pool + 1])).astype(int))
        epochs, places = np.divmod(draws, max(len(usable), 1))
        rows = np.empty_like(draws)
        for epoch in np.unique(epochs):
            order = np.random.default_rng([self.seed, shard, epoch]).permutation(usable)
            rows[epochs == epoch] = order[places[epochs == epoch]]
        return table.select(["source", "english"]).take(rows)

    def _make_pool(self, pool: int) -> list[Batch]:
        drawn = [self._draw(shard, pool) for shard in range(len(self.corpus.shards))]
        language_ids = np.repeat(self.language_ids, [len(table) for table in drawn])
        verses = pa.concat_batches(drawn)
        source, english = Sentences.from_arrow(verses["source"]), Sentences.from_arrow(verses["english"])
        lengths = (english if self.translate else source).lengths
        random, bins = np.random.default_rng([self.seed, pool]), self.settings.length_bins
        multiple = self.settings.size_multiple
        groups = [
            rows
            for strip in _cut(random.permutation(len(verses)), source.lengths, lengths + 1, bins, multiple)
            for rows in _cut(random.permutation(strip), lengths, lengths + 1, bins, multiple)
        ]
        target = english if self.translate else None
        return [make_batch(source, target, language_ids, groups[index]) for index in random.permutation(len(groups))]

    def __getitem__(self, index: int) -> Batch:
        pool, place = divmod(index, self.pool_batches)
        if pool != self._pool_number:
            self._pool.clear()
            self._pool_number, self._pool = pool, self._make_pool(pool)
        return self._pool[place]
