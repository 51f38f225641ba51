"""Word pairs as tensors, made once, so that a batch is a few array look-ups."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from hf_lexrel.configuration_bilexnet import BiLexNetConfig
from hf_lexrel.configuration_word_pair import WordPairConfig
from hf_lexrel.data.pairs import Pair
from hf_lexrel.modeling_paths import Bags, PathIndex, concatenated_ranges, find_bag

Embed = Callable[[Sequence[str], bool], torch.Tensor]


class PairBatches(torch.utils.data.Dataset):
    """A data set whose items are row numbers. Pass its `collate` to the Trainer as `data_collator`.

    Args:
        embed: Maps words, and whether they are foreign, to their vectors.
        bags: The paths of the pairs.
        candidate_bags: The paths of each (x, candidate). If given, even empty, batches hold the candidates.
        foreign: Whether y is foreign.
    """

    def __init__(
        self,
        pairs: Sequence[Pair],
        config: WordPairConfig,
        embed: Embed,
        bags: Bags,
        candidate_bags: Bags | None = None,
        foreign: bool = False,
    ) -> None:
        label_ids = {label: number for number, label in config.id2label.items()}  # type: ignore[union-attr]
        self.labels = torch.tensor([label_ids.get(pair.label, -100) for pair in pairs])  # type: ignore[arg-type]
        self.x = _WordColumn([pair.x for pair in pairs], embed, False)
        self.y = _WordColumn([pair.y for pair in pairs], embed, foreign)
        found = [find_bag(bags, pair.x, pair.y) if bags else {} for pair in pairs]

        self.candidates = None
        if candidate_bags is not None:
            limit = None if config.attention else 1
            translated = [(pair.x, word) for pair in pairs for word in pair.candidates[:limit]]
            self.candidates = _WordColumn([word for _, word in translated], embed, True)
            self.counts = np.array([len(pair.candidates[:limit]) for pair in pairs])
            self.starts = np.cumsum(self.counts) - self.counts
            found += [find_bag(candidate_bags, x, word) if candidate_bags else {} for x, word in translated]

        self.paths = None
        if isinstance(config, BiLexNetConfig):
            self.paths = PathIndex(found, config, lambda lemmas: embed(lemmas, False))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, row: int) -> int:
        return row

    def __getitems__(self, rows: list[int]) -> list[int]:
        return rows

    def collate(self, items: Sequence[int]) -> dict[str, torch.Tensor]:
        rows = bag_rows = np.asarray(items)
        batch = {"x_vectors": self.x[rows], "y_vectors": self.y[rows], "labels": self.labels[rows]}
        if self.candidates is not None:
            counts = self.counts[rows]
            positions = concatenated_ranges(self.starts[rows], counts)
            bag_rows = np.concatenate([rows, len(self) + positions])
            batch |= {
                "candidate_vectors": self.candidates[positions],
                "candidate_mask": torch.from_numpy(np.arange(max(counts.max(), 1)) < counts[:, None]),
                "attention_labels": batch["labels"],
                "student_mask": torch.from_numpy(counts > 0),
            }
        return batch if self.paths is None else batch | self.paths.inputs(bag_rows)


class _WordColumn:
    """A list of words with one vector for each distinct word."""

    def __init__(self, words: Sequence[str], embed: Embed, foreign: bool) -> None:
        numbers: dict[str, int] = {}
        self.ids = np.array([numbers.setdefault(word, len(numbers)) for word in words], dtype=np.int64)
        self.vectors = embed(list(numbers), foreign)

    def __getitem__(self, rows: np.ndarray) -> torch.Tensor:
        return self.vectors.index_select(0, torch.from_numpy(self.ids[rows]))
