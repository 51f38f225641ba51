"""Word vectors for training: `.vec` files, and an encoder's vectors cached on disk."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import cached_assets_path
from safetensors.torch import load_file, save_file
from tqdm.auto import tqdm
from transformers import AutoConfig

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.downloads import resolve_model
from hf_crosslingual.errors import InputError
from hf_crosslingual.hardware import supports_bf16
from hf_crosslingual.text import read_lines
from hf_lexrel.modeling_word_pair import WordPairPreTrainedModel, embed_words, from_buffer, load_word_encoder, to_buffer
from hf_lexrel.training.recipe import VectorSettings

_SHARD_WORDS = 4096


def read_vec(path: str | Path, max_words: int | None = None) -> tuple[list[str], torch.Tensor]:
    """Read the first `max_words` words of a fastText or word2vec text file, with its header line or without."""
    vectors: dict[str, np.ndarray] = {}
    width = None
    for number, line in enumerate(tqdm(read_lines(path), desc=f"Reading {Path(path).name}", disable=None), 1):
        if not line.strip():
            continue
        # Only a plain space separates: fastText has words that hold no-break spaces.
        word, *values = line.rstrip().split(" ")
        if number == 1 and len(values) == 1 and word.isdecimal() and values[0].isdecimal():
            width = int(values[0])
            continue
        width = width or len(values)
        try:
            with np.errstate(over="ignore"):
                vector = np.array(values, dtype=np.float32)
        except ValueError:
            vector = np.array([])
        if not values or len(vector) != width or not np.isfinite(vector).all():
            raise InputError(
                f"{path}, line {number}: found {line[:40]!r} and {len(values)} values, but expected a word and "
                f"{width or 'some'} finite numbers, separated by spaces. Give a .vec text file."
            )
        vectors.setdefault(word, vector)
        if len(vectors) == max_words:
            break
    if not vectors:
        raise InputError(f"{path}: found no word vectors. Give a .vec text file.")
    return list(vectors), torch.from_numpy(np.stack(list(vectors.values())))


class EncoderCache:
    """Embeds each distinct word once, across trainings, and keeps the vectors under `HF_HOME`."""

    def __init__(self, name: str, revision: str | None) -> None:
        self.name, self.revision = name, revision
        # A local encoder has no revision, so the sizes and dates of its files stand in for one.
        files = sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in Path(name).glob("*"))
        self.folder = cached_assets_path("hf_crosslingual", "word_vectors", _digest([name, revision, files]))
        self._vectors: dict[str, np.ndarray] = {}
        for shard in sorted(self.folder.glob("*.safetensors")):
            tensors = load_file(shard)
            self._vectors.update(zip(from_buffer(tensors["words"]), tensors["vectors"].numpy(), strict=True))

    def __call__(self, words: Sequence[str]) -> torch.Tensor:
        """Return shape (words, hidden)."""
        missing = sorted(set(words) - self._vectors.keys(), key=lambda word: (len(word), word))
        if missing:
            self._embed(missing)
        return torch.from_numpy(np.stack([self._vectors[word] for word in words])).float()

    def _embed(self, words: list[str]) -> None:
        on_gpu = torch.cuda.is_available()
        dtype = torch.bfloat16 if supports_bf16() and not on_gpu else torch.float32
        # Loading draws random numbers, and a seed must give one model whether or not the cache was filled.
        with torch.random.fork_rng():
            encoder, tokenizer = load_word_encoder(self.name, self.revision, dtype)
        encoder.to("cuda" if on_gpu else "cpu")
        with tqdm(total=len(words), desc="Embedding words", unit="word") as progress:
            for start in range(0, len(words), _SHARD_WORDS):
                shard = words[start : start + _SHARD_WORDS]
                vectors = embed_words(encoder, tokenizer, shard).half()
                with atomic_file(self.folder / f"{_digest(shard)}.safetensors") as temporary:
                    save_file({"words": to_buffer(shard), "vectors": vectors}, temporary)
                self._vectors.update(zip(shard, vectors.numpy(), strict=True))
                progress.update(len(shard))


class VectorSource:
    """The word vectors that a recipe names, read once and shared by any number of trainings."""

    def __init__(self, settings: VectorSettings) -> None:
        self.cache: EncoderCache | None = None
        if settings.files:
            words, matrices = zip(*(read_vec(file, settings.max_words) for file in settings.files), strict=True)
            widths = [matrix.shape[1] for matrix in matrices]
            if len(set(widths)) > 1:
                raise InputError(
                    f"{' and '.join(settings.files)} hold vectors of {widths[0]} and {widths[1]} values. "
                    "Give vectors that are aligned in one space."
                )
            self.table = (words[0], words[1] if len(words) > 1 else [], torch.cat(matrices))
            self.config_settings: dict[str, Any] = {"word_dim": widths[0]}
            self.names = [Path(file).name for file in settings.files]
            self.identity = f"{len(self.table[2])} words"
            return
        name = str(settings.encoder)
        folder = resolve_model(name, settings.revision)
        # A snapshot's folder is named by its commit, which pins the encoder for good.
        name, revision = (str(folder.resolve()), None) if Path(name).is_dir() else (name, folder.name)
        if not (folder / "config.json").is_file():
            raise InputError(f"{settings.encoder} has no config.json. Name a saved transformers encoder.")
        width = AutoConfig.from_pretrained(folder).hidden_size
        self.cache = EncoderCache(name, revision)
        self.config_settings = {"word_dim": width, "word_encoder": name, "word_encoder_revision": revision}
        self.names = [name if revision else folder.name]
        self.identity = self.cache.folder.name

    def attach(self, model: WordPairPreTrainedModel) -> None:
        """Give the model the `.vec` table, if there is one, so that it is saved with it."""
        if self.cache is None:
            model.word_vectors.set_table(*self.table)

    def embedder(self, model: WordPairPreTrainedModel) -> Callable[[Sequence[str], bool], torch.Tensor]:
        """Return the equal of `model.word_vectors` that goes through the cache."""

        def embed(words: Sequence[str], foreign: bool) -> torch.Tensor:
            if self.cache is None or not words:
                return model.word_vectors(words, foreign).cpu()
            return model.word_vectors.rescale(self.cache(words))

        return embed


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]
