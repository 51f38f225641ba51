"""BiLexNet (Vyas and Carpuat, 2019): a relation classifier over two word vectors and the paths between the words.

In training the model sees an English pair and the candidate translations of y. The teacher classifies the English
pair, and the student a mixture of the translated pairs. They share the path encoder. Inference runs the student.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from transformers import PreTrainedConfig
from transformers.utils import ModelOutput

from .configuration_bilexnet import BiLexNetConfig
from .modeling_packed import PACKED_WEIGHTS, load_packed
from .modeling_paths import (
    Bag,
    Bags,
    PathEncoder,
    PathIndex,
    as_bag,
    find_bag,
    pad_to_recurring_size,
    pair_key,
    reversed_bag,
)
from .modeling_word_pair import WordPairPreTrainedModel, from_buffer, to_buffer


@dataclass
class BiLexNetOutput(ModelOutput):
    """`teacher_logits` and `attention_weights`, of shape (batch, candidates), need candidates in the input."""

    loss: torch.Tensor | None = None
    logits: torch.Tensor | None = None
    teacher_logits: torch.Tensor | None = None
    attention_weights: torch.Tensor | None = None


class UniformDropout(nn.Dropout):
    """Dropout whose mask comes from `rand`, which a CPU draws several times faster than `bernoulli`."""

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        if not self.training or self.p in (0, 1):
            return super().forward(input)
        return input * torch.rand(input.shape, device=input.device).ge_(self.p).div_(1 - self.p).to(input.dtype)


class RelationHead(nn.Module):
    """One hidden layer (equation 1)."""

    def __init__(self, config: BiLexNetConfig) -> None:
        super().__init__()
        # One layer over [x; y; paths], in parts, so that no gradient is computed for the frozen parts of its input.
        self.x = nn.Linear(config.word_dim, config.hidden_size)
        y_size = 3 * config.word_dim + 1 if config.pair_features else config.word_dim
        self.y = nn.Linear(y_size, config.hidden_size, bias=False)
        self.paths = nn.Linear(config.path_size, config.hidden_size, bias=False)
        self.dropout = UniformDropout(config.dropout)
        self.output = nn.Linear(config.hidden_size, config.num_labels)

    def forward(self, x_vectors: torch.Tensor, y_features: torch.Tensor, paths: torch.Tensor) -> torch.Tensor:
        hidden = self.x(x_vectors) + self.y(y_features) + self.paths(paths)
        return self.output(self.dropout(hidden.relu()))


class TranslationAttention(nn.Module):
    """Weighs the candidates by how well each keeps the English pair's label (equation 3)."""

    def __init__(self, config: BiLexNetConfig) -> None:
        super().__init__()
        self.temperature = config.attention_temperature
        self.labels = nn.Embedding(config.num_labels, config.label_size)
        # One layer over [x; t; l], split so that the part of x and l is computed once for all candidates.
        self.query = nn.Linear(config.word_dim + config.label_size, config.attention_size)
        self.key = nn.Linear(config.word_dim, config.attention_size, bias=False)
        self.dropout = UniformDropout(config.dropout)
        self.score = nn.Linear(config.attention_size, 1, bias=False)

    def forward(
        self, x_vectors: torch.Tensor, candidate_vectors: torch.Tensor, mask: torch.Tensor, labels: torch.Tensor
    ) -> torch.Tensor:
        """Return shape (batch, candidates). A row without a candidate is all zeros."""
        query = self.query(torch.cat([x_vectors, self.labels(labels)], dim=-1))
        keys = self.key(pad_to_recurring_size(candidate_vectors))[: len(candidate_vectors)]
        hidden = self.dropout((query.index_select(0, mask.nonzero()[:, 0]) + keys).relu())
        scores = (hidden.float() * self.score.weight).sum(-1) / self.temperature
        padded = scores.new_full(mask.shape, torch.finfo(scores.dtype).min).masked_scatter(mask, scores)
        return padded.softmax(dim=-1) * mask


def _mix(features: torch.Tensor, weights: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Sum each pair's candidates by their weights: (true cells of mask, width) to (batch, width)."""
    counts = mask.sum(-1)
    rows = torch.arange(len(features), device=features.device)
    return nn.functional.embedding_bag(
        rows, features, counts.cumsum(0) - counts, mode="sum", per_sample_weights=weights[mask].to(features.dtype)
    )


class BiLexNetForRelationClassification(WordPairPreTrainedModel):
    """Call `model(**model.encode_pairs([{"x": "dog", "y": "जानवर"}]))`, or use the `lexical-relation` pipeline."""

    config_class = BiLexNetConfig
    pair_keys = ("x", "y", "paths")
    carried_paths: torch.Tensor

    def __init__(self, config: BiLexNetConfig) -> None:
        super().__init__(config)
        self.path_encoder = PathEncoder(config)
        self.classifier = RelationHead(config)
        self.teacher = RelationHead(config) if config.distillation else None
        self.attention = TranslationAttention(config) if config.distillation and config.attention else None
        self.register_buffer("carried_paths", torch.zeros(config.carried_paths_bytes, dtype=torch.uint8))
        self._bags: dict[tuple[str, str], Bag] | None = None
        self.post_init()

    @classmethod
    def from_pretrained(cls, name: Any, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        """Load a saved model, or a shipped one, whose weights are packed."""
        folder = Path(str(name), kwargs.get("subfolder") or "")
        if not (folder / PACKED_WEIGHTS).is_file() or (folder / "model.safetensors").is_file():
            return super().from_pretrained(name, *args, **kwargs)
        if not isinstance(kwargs.get("config"), PreTrainedConfig):
            # A config would store the dtype "auto" as if it were one.
            dtypes = {key: kwargs.pop(key) for key in ("dtype", "torch_dtype") if key in kwargs}
            source = kwargs.pop("config", None) or name
            config, unused = BiLexNetConfig.from_pretrained(source, return_unused_kwargs=True, **kwargs)
            kwargs = unused | dtypes | {"config": config}
        loaded = super().from_pretrained(None, *args, state_dict=load_packed(folder), **kwargs)
        model = loaded[0] if kwargs.get("output_loading_info") else loaded
        model.name_or_path = model.config.name_or_path = str(name)
        model.read_companion_files(folder, {})
        return loaded

    @property
    def reads_english_first(self) -> bool:
        return self.config.distillation

    def turned_round(self, pair: dict[str, Any]) -> dict[str, Any]:
        """A pair's own paths lead from its x to its y, so they turn with it."""
        paths = {} if pair.get("paths") is None else {"paths": reversed_bag(as_bag(pair["paths"]))}
        return super().turned_round(pair) | paths

    @property
    def bags(self) -> Bags:
        """The paths that the model carries, by pair."""
        if self._bags is None:
            self._bags = {(x, y): bag for x, y, bag in from_buffer(self.carried_paths)}
        return self._bags

    def add_paths(self, bags: Bags) -> None:
        """Carry `{(x, y): {path: count}}` too, in place of any earlier paths of the same pairs."""
        self._bags = {**self.bags, **{pair_key(*pair): as_bag(bag) for pair, bag in bags.items()}}
        self.carried_paths = to_buffer([[x, y, bag] for (x, y), bag in self._bags.items()]).to(self.device)
        self.config.carried_paths_bytes = len(self.carried_paths)

    def encode_pairs(self, pairs: Sequence[Mapping[str, Any]], tokenizer: Any = None) -> dict[str, torch.Tensor]:
        """A pair's own `paths`, if it has that key, take the place of those that the model carries."""
        bags = [
            find_bag(self.bags, pair["x"], pair["y"]) if pair.get("paths") is None else as_bag(pair["paths"])
            for pair in pairs
        ]
        paths = PathIndex(bags, self.config, self.word_vectors).inputs(np.arange(len(pairs)))
        return super().encode_pairs(pairs) | {name: tensor.to(self.device) for name, tensor in paths.items()}

    def forward(
        self,
        x_vectors: torch.Tensor,
        y_vectors: torch.Tensor,
        candidate_vectors: torch.Tensor | None = None,
        candidate_mask: torch.Tensor | None = None,
        attention_labels: torch.Tensor | None = None,
        path_edges: torch.Tensor | None = None,
        path_lengths: torch.Tensor | None = None,
        lemma_vectors: torch.Tensor | None = None,
        bag_paths: torch.Tensor | None = None,
        bag_weights: torch.Tensor | None = None,
        bag_offsets: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
    ) -> BiLexNetOutput:
        """Classify (x, y); or, given candidates, classify (x, y) by the teacher and their mixture by the student.

        Args:
            candidate_vectors: One row for each true cell of `candidate_mask`, of shape (batch, candidates).
            attention_labels: The labels of the English pairs, which steer the attention.
            path_edges: With the next five, what `PathIndex.inputs` gives: the bag of each (x, y), and then that of
                each (x, candidate).
            labels: If given, `loss` is the student's cross-entropy. `DistillationTrainer` computes the full loss.
        """
        batch_size = len(x_vectors)
        if path_edges is None:
            bag_count = batch_size + (0 if candidate_vectors is None else len(candidate_vectors))
            paths = x_vectors.new_zeros(bag_count, self.config.path_size)
        else:
            paths = self.path_encoder(path_edges, path_lengths, lemma_vectors, bag_paths, bag_weights, bag_offsets)
        features = [self._word_features(x_vectors, y_vectors), paths[:batch_size]]

        teacher_logits = weights = None
        if candidate_vectors is not None:
            if self.teacher is None or candidate_mask is None:
                raise ValueError("Candidates need a candidate_mask, and a model whose config has distillation=True.")
            teacher_logits = self.teacher(x_vectors, *features)
            weights = self._weigh(x_vectors, candidate_vectors, candidate_mask, attention_labels)
            words = self._word_features(x_vectors.index_select(0, candidate_mask.nonzero()[:, 0]), candidate_vectors)
            # Equation 4. The weights sum to 1, so x, which all candidates share, stays outside the mixture.
            features = [_mix(part, weights, candidate_mask) for part in (words, paths[batch_size:])]

        logits = self.classifier(x_vectors, *features)
        loss = None if labels is None else nn.functional.cross_entropy(logits, labels)
        return BiLexNetOutput(loss=loss, logits=logits, teacher_logits=teacher_logits, attention_weights=weights)

    def _word_features(self, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
        """The features of a pair that depend on y."""
        if not self.config.pair_features:
            return y
        product = x * y
        cosine = product.sum(-1) / (x.norm(dim=-1) * y.norm(dim=-1)).clamp_min(1e-8)
        return torch.cat([y, product, (x - y).abs_(), cosine[:, None]], dim=-1)

    def _weigh(
        self, x_vectors: torch.Tensor, candidate_vectors: torch.Tensor, mask: torch.Tensor, labels: torch.Tensor | None
    ) -> torch.Tensor:
        if self.attention is None:
            return (mask & (mask.cumsum(-1) == 1)).float()
        if labels is None:
            raise ValueError("Attention over candidates needs attention_labels, the labels of the English pairs.")
        return self.attention(x_vectors, candidate_vectors, mask, labels)


BiLexNetForRelationClassification.register()
