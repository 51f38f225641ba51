"""An encoder's word vectors, cached on disk."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from tqdm.auto import tqdm

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.caches import cache_folder
from hf_crosslingual.hardware import supports_bf16
from hf_crosslingual.training.fingerprint import digest
from hf_lexrel.loading import explained_load_errors
from hf_lexrel.modeling_word_pair import embed_words, from_buffer, load_word_encoder, to_buffer

_SHARD_WORDS = 4096


class EncoderCache:
    """Embeds each distinct word once, across trainings, and keeps the vectors under `HF_HOME`."""

    def __init__(self, name: str, revision: str | None) -> None:
        self.name, self.revision = name, revision
        # A local encoder has no revision, so the sizes and dates of its files stand in for one.
        files = sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in Path(name).glob("*"))
        self.folder = cache_folder("word_vectors", digest([[name, revision, files]]))
        self._vectors: dict[str, np.ndarray] = {}
        for shard in sorted(self.folder.glob("*.safetensors")):
            try:
                tensors = load_file(shard)
            except SafetensorError:  # its words are embedded again
                shard.unlink(missing_ok=True)
                continue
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
        with torch.random.fork_rng(), explained_load_errors(self.name):
            encoder, tokenizer = load_word_encoder(self.name, self.revision, dtype)
        encoder.to("cuda" if on_gpu else "cpu")
        with tqdm(total=len(words), desc="Embedding words", unit="word") as progress:
            for start in range(0, len(words), _SHARD_WORDS):
                shard = words[start : start + _SHARD_WORDS]
                vectors = embed_words(encoder, tokenizer, shard).half()
                with atomic_file(self.folder / f"{digest(shard)}.safetensors") as temporary:
                    save_file({"words": to_buffer(shard), "vectors": vectors}, temporary)
                self._vectors.update(zip(shard, vectors.numpy(), strict=True))
                progress.update(len(shard))
