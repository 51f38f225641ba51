"""Encode the dependency paths that join a word pair.

A path is a string such as `X/NOUN/nmod/>_species/NOUN/root/^_Y/NOUN/nmod/<`, and a pair's *bag* maps its paths to
their counts. A pair with no path gets the zero vector, so its prediction rests on the word vectors alone.
"""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import unquote

import numpy as np
import torch
from torch import nn

from .configuration_bilexnet import BiLexNetConfig

Bag = Mapping[str, float]
Bags = Mapping[tuple[str, str], Bag]

PLACEHOLDERS = ("X", "Y")
_EDGE = re.compile(r"(.+?)/([^/]*)/([^/]*)/([^/_]+)(?:_(?=.)|$)")
_REVERSED = {"X": "Y", "Y": "X", ">": "<", "<": ">"}


@functools.lru_cache(maxsize=1 << 18)
def split_path(path: str) -> list[tuple[str, str, str, str]]:
    """Return the (lemma, tag, label, direction) of each edge, still percent-escaped."""
    edges = _EDGE.findall(path)
    if not edges or "_".join(map("/".join, edges)) != path:
        raise ValueError(f"Found the path {path[:80]!r}, but expected lemma/tag/label/direction edges joined by '_'.")
    return edges


def pair_key(x: str, y: str) -> tuple[str, str]:
    """The form under which a pair's bag is kept."""
    x, y = (" ".join(unicodedata.normalize("NFC", term).lower().split()) for term in (x, y))
    return x, y


def find_bag(bags: Bags, x: str, y: str) -> Bag:
    """Return the bag of (x, y), or else that of (y, x) with its paths walked backwards, or else an empty one."""
    x, y = pair_key(x, y)
    return bags.get((x, y)) or reversed_bag(bags.get((y, x), {}))


def reversed_bag(bag: Bag) -> Bag:
    return {_reverse(path): count for path, count in bag.items()}


def _reverse(path: str) -> str:
    return "_".join(
        "/".join((_REVERSED[lemma] if lemma in PLACEHOLDERS else lemma, tag, label, _REVERSED.get(side, side)))
        for lemma, tag, label, side in reversed(split_path(path))
    )


def as_bag(paths: Bag | Iterable[str | Mapping[str, Any]]) -> Bag:
    """Accept `{path: count}`, a list of paths, or the `{"path", "count"}` records that `lexrel paths` prints."""
    if isinstance(paths, Mapping):
        paths = [{"path": path, "count": count} for path, count in paths.items()]
    bag: dict[str, float] = {}
    for entry in [paths] if isinstance(paths, str) else paths:
        path, count = (entry, 1) if isinstance(entry, str) else (entry["path"], entry.get("count", 1))
        if not count > 0:
            raise ValueError(f"Found the count {count} for the path {path[:80]!r}, but expected a number above 0.")
        bag[path] = bag.get(path, 0) + count
    return bag


def concatenated_ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Return `start, start + 1, ...` for each start and length, in one array."""
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)


def pad_to_recurring_size(rows: torch.Tensor) -> torch.Tensor:
    """Add rows of zeros up to a multiple of 32. On a CPU, oneDNN compiles a kernel for each new shape that it meets."""
    return nn.functional.pad(rows, (0, 0, 0, -len(rows) % 32)) if len(rows) > 32 else rows


class PathIndex:
    """Many bags as arrays, from which the inputs of `PathEncoder` for any of them are cut without a Python loop."""

    def __init__(self, bags: Sequence[Bag], config: BiLexNetConfig, embed: Callable[[list[str]], torch.Tensor]) -> None:
        paths: dict[str, int] = {}
        ids, weights = [], []
        self.sizes = np.zeros(len(bags), dtype=np.int64)
        for row, bag in enumerate(bags):
            if bag:
                kept = Counter(bag).most_common(config.max_paths)
                total = sum(count for _, count in kept)
                ids += [paths.setdefault(path, len(paths)) for path, _ in kept]
                weights += [count / total for _, count in kept]
                self.sizes[row] = len(kept)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.ids, self.weights = np.array(ids, dtype=np.int64), np.array(weights, dtype=np.float32)

        lemmas = {lemma: number for number, lemma in enumerate(PLACEHOLDERS)}
        tags, labels, sides = (
            {symbol: number for number, symbol in enumerate(symbols, 1)}
            for symbols in (config.pos_tags, config.dependency_labels, config.directions)
        )
        edges = [
            (lemmas.setdefault(lemma, len(lemmas)), tags.get(tag, 0), labels.get(label, 0), sides.get(side, 0))
            for path in paths
            for lemma, tag, label, side in split_path(path)
        ]
        self.edges = np.array(edges, dtype=np.int64).reshape(-1, 4)
        self.lengths = np.array([len(split_path(path)) for path in paths], dtype=np.int64)
        self.edge_starts = np.cumsum(self.lengths) - self.lengths
        self.lemma_vectors = embed([unquote(lemma) for lemma in lemmas][len(PLACEHOLDERS) :])

    def inputs(self, rows: np.ndarray) -> dict[str, torch.Tensor]:
        """Return the bags at `rows`, with each distinct path and lemma once."""
        sizes = self.sizes[rows]
        entries = concatenated_ranges(self.starts[rows], sizes)
        paths, bag_paths = np.unique(self.ids[entries], return_inverse=True)
        lengths = self.lengths[paths]
        edges = self.edges[concatenated_ranges(self.edge_starts[paths], lengths)]
        reserved = len(PLACEHOLDERS)
        lemmas = np.union1d(np.arange(reserved), edges[:, 0])
        edges[:, 0] = np.searchsorted(lemmas, edges[:, 0])
        arrays = {
            "path_edges": edges,
            "path_lengths": lengths,
            "bag_paths": bag_paths,
            "bag_weights": self.weights[entries],
            "bag_offsets": np.cumsum(sizes) - sizes,
        }
        tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
        return tensors | {"lemma_vectors": self.lemma_vectors[torch.from_numpy(lemmas[reserved:] - reserved)]}


class PathEncoder(nn.Module):
    """An LSTM reads each path, and a bag is the count-weighted mean of its paths' last states (section 3.1)."""

    def __init__(self, config: BiLexNetConfig) -> None:
        super().__init__()
        lemma_size = config.lemma_size or config.word_dim
        self.lemma_projection = nn.Linear(config.word_dim, lemma_size) if config.lemma_size else nn.Identity()
        self.placeholders = nn.Embedding(len(PLACEHOLDERS), lemma_size)
        self.tags = nn.Embedding(len(config.pos_tags) + 1, config.pos_size)
        self.labels = nn.Embedding(len(config.dependency_labels) + 1, config.dependency_size)
        self.directions = nn.Embedding(len(config.directions) + 1, config.direction_size)
        edge_size = lemma_size + config.pos_size + config.dependency_size + config.direction_size
        input_sizes = [edge_size] + [config.path_size] * (config.path_layers - 1)
        self.layers = nn.ModuleList(nn.LSTM(size, config.path_size) for size in input_sizes)
        self.dropout = nn.Dropout(config.dropout)
        self.path_size = config.path_size

    def forward(
        self,
        path_edges: torch.Tensor,  # (edges, 4): lemma, tag, label and direction, path after path
        path_lengths: torch.Tensor,  # (paths,)
        lemma_vectors: torch.Tensor,  # (lemmas, word_dim)
        bag_paths: torch.Tensor,  # (entries,), bag after bag
        bag_weights: torch.Tensor,  # (entries,)
        bag_offsets: torch.Tensor,  # (bags,)
    ) -> torch.Tensor:
        """Return shape (bags, path_size)."""
        if not len(path_lengths):
            return lemma_vectors.new_zeros(len(bag_offsets), self.path_size)
        # Padding repeats a path's last edge. It comes after the state that is read, so it changes nothing.
        steps = torch.arange(int(path_lengths.max()), device=path_edges.device)[:, None]
        positions = path_lengths.cumsum(0) - path_lengths + torch.minimum(steps, path_lengths - 1)
        positions = pad_to_recurring_size(positions.T).T
        lemma, tag, label, direction = path_edges[positions].unbind(-1)  # each (steps, paths)
        lemmas = torch.cat([self.placeholders.weight, self.lemma_projection(pad_to_recurring_size(lemma_vectors))])
        edges = [nn.functional.embedding(lemma, lemmas), self.tags(tag), self.labels(label), self.directions(direction)]
        states = torch.cat(edges, dim=-1)
        for depth, layer in enumerate(self.layers):
            if depth:  # one mask for all the steps of a path: drawing one for each step took a fifth of the time
                states = states * self.dropout(torch.ones_like(states[0]))
            # CUDA's autocast would run it in float16 even when set to bfloat16, and small gradients would underflow.
            with torch.autocast("cuda", enabled=False):
                states, _ = layer(states.to(self.tags.weight.dtype) if states.is_cuda else states)
        last = states[path_lengths - 1, torch.arange(len(path_lengths), device=states.device)]  # (paths, path_size)
        return nn.functional.embedding_bag(
            bag_paths, last.float(), bag_offsets, mode="sum", per_sample_weights=bag_weights
        ).to(lemma_vectors.dtype)
