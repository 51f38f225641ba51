"""Start the embeddings from counts, so that a short run does not spend its time finding out what words mean.

English tokens start near those with the same neighbours. A source token starts near the English tokens that occur in
the same verses. Only training verses are counted, and nothing but the corpus is used.
"""

import numpy as np
import torch
from scipy import sparse
from tqdm.auto import tqdm

from hf_langvec.modeling_langvec import EMBEDDING_STD, LangVecForTranslation
from hf_langvec.nmt.corpus.alignment import SPLITS
from hf_langvec.nmt.corpus.prepared import PreparedCorpus, Sentences

MAX_VERSES = 8000  # counted in each translation
MIN_OCCURRENCES = 2
MIN_CORRELATION = 0.12
FULL_MATCH = 0.15  # a token whose cubed correlations sum to less gets a shorter vector
NOISE = 0.3  # the share of the random start that is kept


def _training_verses(corpus: PreparedCorpus, shard: int) -> tuple[Sentences, Sentences]:
    table = corpus.open(shard)
    rows = np.flatnonzero(table["split"].to_numpy() == SPLITS.index("train"))[-MAX_VERSES:]
    table = table.take(rows)
    return Sentences.from_arrow(table["source"]), Sentences.from_arrow(table["english"])


def _occurrences(sentences: Sentences, vocab_size: int) -> sparse.csr_array:
    """Return 1 where a token occurs in a verse: (verses, vocabulary)."""
    bounds = np.append(sentences.starts, len(sentences.ids))
    matrix = sparse.csr_array(
        (np.ones(len(sentences.ids), np.float32), sentences.ids.copy(), bounds), (len(sentences.starts), vocab_size)
    )
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def _english_directions(corpus: PreparedCorpus, vocab_size: int, width: int) -> torch.Tensor:
    """Factor the positive mutual information of each token with its left and right neighbours."""
    largest = max(range(len(corpus.shards)), key=lambda shard: len(corpus.open(shard)))
    ids = _training_verses(corpus, largest)[1].ids
    pairs = sparse.coo_array((np.ones(len(ids) - 1, np.float32), (ids[:-1], ids[1:])), (vocab_size, vocab_size))
    counts = torch.from_numpy(sparse.hstack([pairs, pairs.T]).toarray())
    expected = counts.sum(1, keepdim=True) * counts.sum(0) / counts.sum()
    information = (counts / expected.clamp_min(1e-9)).clamp_min(1).log()
    factors = torch.svd_lowrank(torch.nn.functional.normalize(information), min(width, vocab_size), niter=3)[0]
    factors = torch.nn.functional.pad(factors, (0, width - factors.shape[1]))
    return torch.nn.functional.normalize(factors - factors.mean(0))


def _associations(source: sparse.csr_array, english: sparse.csr_array) -> sparse.csr_array:
    """Weigh English tokens by their correlation over verses with each source token: (source, English)."""
    verses = source.shape[0]
    source_counts, english_counts = source.sum(0), english.sum(0)
    together = (source.T.tocsr() @ english).tocoo()
    repeated = together.data >= MIN_OCCURRENCES
    rows, columns, both = together.row[repeated], together.col[repeated], together.data[repeated]
    left, right = source_counts[rows], english_counts[columns]
    correlation = (both * verses - left * right) / np.sqrt(left * (verses - left) * right * (verses - right) + 1)
    strong = correlation > MIN_CORRELATION
    rows, columns, weights = rows[strong], columns[strong], correlation[strong] ** 3
    weights /= np.maximum(np.bincount(rows, weights), FULL_MATCH)[rows]
    return sparse.csr_array((weights, (rows, columns)), together.shape)


@torch.no_grad()
def initialize_from_counts(model: LangVecForTranslation, corpus: PreparedCorpus) -> None:
    """Overwrite the source and English embeddings of a new model."""
    source_weight, english_weight = model.encoder.embed_tokens.weight, model.decoder.embed_tokens.weight
    (source_size, width), english_size = source_weight.shape, len(english_weight)
    english_weight.mul_(NOISE).add_(_english_directions(corpus, english_size, width), alpha=EMBEDDING_STD * width**0.5)

    sums, totals = np.zeros((source_size, width), np.float32), np.zeros(source_size, np.float32)
    for shard in tqdm(range(len(corpus.shards)), desc="Counting co-occurrences", unit="Bible"):
        source, english = _training_verses(corpus, shard)
        occurrences = _occurrences(source, source_size)
        counts = occurrences.sum(0)
        used = np.flatnonzero(counts >= MIN_OCCURRENCES)
        weights = _associations(occurrences[:, used], _occurrences(english, english_size))
        sums[used] += counts[used, None] * (weights @ english_weight.numpy(force=True))
        totals += counts
    # The doubling makes up for the shortening of a vector that is a mean of several.
    source_weight.mul_(NOISE).add_(torch.from_numpy(sums / np.maximum(totals, 1)[:, None]), alpha=2)
