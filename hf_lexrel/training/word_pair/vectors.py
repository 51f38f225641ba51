"""Word vectors for training: `.vec` files, or an encoder."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm.auto import tqdm
from transformers import AutoConfig

from hf_crosslingual.downloads import resolve_model
from hf_crosslingual.errors import InputError
from hf_crosslingual.text import read_lines
from hf_lexrel.modeling_word_pair import WordPairPreTrainedModel
from hf_lexrel.training.encoder_cache import EncoderCache
from hf_lexrel.training.word_pair.recipe import VectorSettings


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


class VectorSource:
    """The word vectors that a recipe names, read once and shared by any number of trainings."""

    def __init__(self, settings: VectorSettings) -> None:
        if len(settings.files) > 2 or not (settings.files or settings.encoder):
            raise InputError("Name an encoder, or one or two .vec files: the English one, then the foreign one.")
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
