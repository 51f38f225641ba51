"""Frozen word vectors, and the base class of the classifiers that read them.

Whatever a model needs beside its weights is kept in buffers, so `model.safetensors` and the config are all of it.
"""

import functools
import json
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer, initialization

from .configuration_word_pair import WordPairConfig
from .modeling_relation import RelationPreTrainedModel

MAX_WORD_TOKENS = 32
MAX_REMEMBERED_WORDS = 50_000


def to_buffer(value: Any) -> torch.Tensor:
    """Write `value` as the bytes of its JSON."""
    return torch.frombuffer(bytearray(json.dumps(value, ensure_ascii=False).encode()), dtype=torch.uint8)


def from_buffer(buffer: torch.Tensor) -> Any:
    """Read what `to_buffer` wrote; an empty buffer is an empty list."""
    return json.loads(buffer.cpu().numpy().tobytes() or b"[]")


@functools.lru_cache(maxsize=1)
def load_word_encoder(name: str, revision: str | None, dtype: torch.dtype = torch.float32) -> tuple[Any, Any]:
    """Return an encoder and its tokenizer, loaded once and kept outside the classifier's own weights."""
    encoder = AutoModel.from_pretrained(name, revision=revision, dtype=dtype, use_safetensors=True)
    return encoder.eval(), AutoTokenizer.from_pretrained(name, revision=revision)


@torch.no_grad()
def embed_words(encoder: Any, tokenizer: Any, words: Sequence[str], batch_size: int = 256) -> torch.Tensor:
    """Return the mean of each word's last hidden states, of shape (words, hidden)."""
    token_ids = tokenizer(list(words), truncation=True, max_length=MAX_WORD_TOKENS)["input_ids"]
    lengths = torch.tensor([len(ids) for ids in token_ids])
    vectors = torch.empty(len(words), encoder.config.hidden_size)
    for length in lengths.unique():  # batches of one length need no padding
        for rows in (lengths == length).nonzero()[:, 0].split(batch_size):
            input_ids = torch.tensor([token_ids[row] for row in rows.tolist()], device=encoder.device)
            vectors[rows] = encoder(input_ids=input_ids).last_hidden_state.float().mean(1).cpu()
    return vectors


class WordVectors(nn.Module):
    """Maps any term to a vector. Nothing here is a parameter, so nothing here can be trained by mistake."""

    table: torch.Tensor
    table_words: torch.Tensor
    encoder_dtype = torch.float32

    def __init__(self, config: WordPairConfig) -> None:
        super().__init__()
        self.config = config
        self.register_buffer("table", torch.zeros(config.table_size, config.word_dim))
        self.register_buffer("table_words", torch.zeros(config.table_words_bytes, dtype=torch.uint8))
        self._rows: list[dict[str, int]] | None = None
        self._remembered: dict[str, torch.Tensor] = {}

    def set_table(self, english: Sequence[str], foreign: Sequence[str], vectors: torch.Tensor) -> None:
        """Use `vectors`, whose rows are those of the `english` words and then those of the `foreign` ones."""
        expected = (len(english) + len(foreign), self.config.word_dim)
        if vectors.shape != expected:
            raise ValueError(f"Found vectors of shape {tuple(vectors.shape)}, but expected {expected}.")
        self.table = vectors.to(self.table)
        self.table_words = to_buffer([list(english), list(foreign)]).to(self.table.device)
        self.config.table_size, self.config.table_words_bytes = len(self.table), len(self.table_words)
        self.config.word_encoder = self.config.word_encoder_revision = self._rows = None

    def find_rows(self, term: str, foreign: bool = False) -> list[int]:
        """Return the table's row for `term`, or else the rows of those of its words that the table has."""
        if self._rows is None:
            english_words, foreign_words = from_buffer(self.table_words) or ([], [])
            self._rows = [
                {word: row for row, word in enumerate(english_words)},
                {word: row for row, word in enumerate(foreign_words, len(english_words))},
            ]
        for form in (term, term.lower(), term.replace(" ", "_")):
            for rows in (self._rows[foreign], self._rows[not foreign]):
                if form in rows:
                    return [rows[form]]
        words = term.replace("_", " ").split()
        return [row for word in words for row in self.find_rows(word, foreign)] if len(words) > 1 else []

    def forward(self, terms: Sequence[str], foreign: bool = False) -> torch.Tensor:
        """Return shape (terms, word_dim). `foreign` settles spellings that both languages of a table have."""
        vectors = self.table.new_zeros(len(terms), self.config.word_dim)
        if self.config.word_encoder is None:
            for position, term in enumerate(terms):
                if rows := self.find_rows(term, foreign):
                    vectors[position] = self.table[rows].mean(0)
        elif terms:
            vectors = self._encode(terms).to(vectors)
        return self.rescale(vectors)

    def _encode(self, terms: Sequence[str]) -> torch.Tensor:
        # Words recur from batch to batch, and the encoder costs far more than the classifier.
        if len(self._remembered) > MAX_REMEMBERED_WORDS:
            self._remembered.clear()
        if missing := [term for term in dict.fromkeys(terms) if term not in self._remembered]:
            name, revision = self.config.word_encoder, self.config.word_encoder_revision
            encoder, tokenizer = load_word_encoder(name, revision, self.encoder_dtype)
            vectors = embed_words(encoder.to(self.table.device), tokenizer, missing)
            self._remembered.update(zip(missing, vectors, strict=True))
        return torch.stack([self._remembered[term] for term in terms])

    def rescale(self, vectors: torch.Tensor) -> torch.Tensor:
        norm = self.config.word_norm
        return vectors if norm is None else nn.functional.normalize(vectors, dim=-1) * norm


class WordPairPreTrainedModel(RelationPreTrainedModel):
    """Has no tokenizer: `encode_pairs` turns words into vectors."""

    main_input_name = "x_vectors"
    accepts_loss_kwargs = False

    def __init__(self, config: WordPairConfig) -> None:
        super().__init__(config)
        self.word_vectors = WordVectors(config)

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            initialization.normal_(module.weight, std=self.config.initializer_range)
            return
        for name, parameter in module.named_parameters(recurse=False):
            if "bias" in name:
                initialization.zeros_(parameter)
            else:
                bound = parameter.shape[-1] ** -0.5
                initialization.uniform_(parameter, -bound, bound)

    def encode_pairs(self, pairs: Sequence[Mapping[str, Any]], tokenizer: Any = None) -> dict[str, torch.Tensor]:
        """Return the inputs of `forward` for a batch of `{"x": ..., "y": ...}`."""
        return {
            "x_vectors": self.word_vectors([pair["x"] for pair in pairs]),
            "y_vectors": self.word_vectors([pair["y"] for pair in pairs], foreign=True),
        }
