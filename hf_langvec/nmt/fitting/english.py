"""The part of a translation model that a fitted vector rests on: its English embeddings and its alignment layer."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors import safe_open

from hf_crosslingual.errors import InputError
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.english.tagger import TAGS
from hf_langvec.profile.english.text import EnglishText

OWN_SHARE = 0.4  # of a word's embedding; the rest is that of its part of speech, which carries over to other texts
MIN_TAG_SHARE = 0.1  # a word's embedding says little of a use that is rarer in the Bible
_WEIGHTS = ("decoder.embed_tokens.weight", "alignment.roles.weight", "alignment.roles.bias")


@dataclass(frozen=True)
class EnglishNetwork:
    """A word that the network does not have whole, as is common in news, stands for its part of speech."""

    words: np.ndarray
    embeddings: np.ndarray  # (words, embedding_size)
    usual_tags: np.ndarray  # (words, tags), a mask
    tag_embeddings: np.ndarray  # (tags, embedding_size)
    role_weights: np.ndarray  # (2 * embedding_size, embedding_size): a word as the first of a pair, and as the second
    role_bias: np.ndarray

    @classmethod
    def from_model(cls, folder: Path) -> "EnglishNetwork":
        with safe_open(folder / "model.safetensors", "np") as file:
            if not set(_WEIGHTS) <= set(file.keys()):
                raise InputError(f"{folder} has no alignment layer. Train a translation model with alignment_weight.")
            embeddings, weights, bias = (file.get_tensor(name).astype(np.float16) for name in _WEIGHTS)
        vocabulary = json.loads((folder / "english_tokenizer" / "tokenizer.json").read_bytes())["model"]["vocab"]
        bible = load_english().bible
        ids = _rows(bible.form_words, {token[1:]: id_ for token, id_ in vocabulary.items() if token[0] == "▁"})
        known = ids >= 0
        counts = np.zeros((len(embeddings), len(TAGS)))
        np.add.at(counts, (ids[known], bible.form_tags[known]), np.bincount(bible.tokens, minlength=len(ids))[known])
        shares = np.log1p(counts) + 1e-9  # a tag with no known word gets the mean of all
        tag_embeddings = (shares / shares.sum(axis=0)).T @ embeddings
        kept = np.flatnonzero(counts.any(axis=1))
        tokens = {id_: token[1:] for token, id_ in vocabulary.items()}
        usual = counts[kept] > MIN_TAG_SHARE * counts[kept].sum(axis=1, keepdims=True)
        pair = slice(2 * embeddings.shape[1])
        words = np.array([tokens[id_] for id_ in kept.tolist()])
        return cls(words, embeddings[kept], usual, tag_embeddings.astype(np.float16), weights[pair], bias[pair])

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words.tolist())}

    def embed(self, english: EnglishText, forms: np.ndarray) -> np.ndarray:
        """(forms, embedding_size)"""
        rows, tags = _rows(english.form_words[forms], self._row_of), english.form_tags[forms]
        of_tag = self.tag_embeddings.astype(np.float32)[tags]
        own = np.where(((rows >= 0) & self.usual_tags[rows, tags])[:, None], self.embeddings[rows], of_tag)
        return OWN_SHARE * own + (1 - OWN_SHARE) * of_tag

    def pair_inputs(self, embeddings: np.ndarray, earlier: np.ndarray, later: np.ndarray) -> np.ndarray:
        """What `AlignmentLoss` multiplies a language's embedding by, to tell whether two words keep their order."""
        first, second = np.hsplit(embeddings @ self.role_weights.T.astype(np.float32) + self.role_bias, 2)
        return first[earlier] * second[later]


def _rows(words: np.ndarray, row_of: dict[str, int]) -> np.ndarray:
    return np.array([row_of.get(word.lower(), row_of.get(word, -1)) for word in words.tolist()], dtype=np.intp)
