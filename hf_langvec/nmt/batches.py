"""Turn tokenised sentences into the padded tensors that the models take."""

import numpy as np
import torch

from hf_langvec.modeling_langvec_ops import IGNORED_LABEL
from hf_langvec.nmt.corpus.prepared import Sentences
from hf_langvec.nmt.corpus.tokenization import END_ID, PAD_ID

Batch = dict[str, torch.Tensor]


def pad_sentences(sentences: Sentences, rows: np.ndarray, padding: int) -> np.ndarray:
    """Return the chosen sentences, each followed by the end token: (rows, longest + 1)."""
    lengths = sentences.lengths[rows]
    positions = np.arange(lengths.max() + 1)
    real = positions < lengths[:, None]
    padded = np.full(real.shape, padding, np.int64)
    padded[real] = sentences.ids[(sentences.starts[rows, None] + positions)[real]]
    padded[np.arange(len(rows)), lengths] = END_ID
    return padded


def make_batch(source: Sentences, english: Sentences | None, language_ids: np.ndarray, rows: np.ndarray) -> Batch:
    """Build the model's inputs. Without `english`, the labels are the source itself, for the language model."""
    input_ids = np.column_stack([language_ids[rows], pad_sentences(source, rows, PAD_ID)])
    mask = input_ids != PAD_ID
    labels = pad_sentences(english, rows, IGNORED_LABEL) if english else np.where(mask, input_ids, IGNORED_LABEL)
    arrays = {"input_ids": input_ids, "attention_mask": mask, "labels": labels}
    return {name: torch.from_numpy(array) for name, array in arrays.items()}
