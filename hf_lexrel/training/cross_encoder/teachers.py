"""What a teacher says of each example: a classifier over a frozen encoder, or a trained relation model."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.caches import cache_folder
from hf_crosslingual.errors import InputError
from hf_crosslingual.training.fingerprint import digest
from hf_lexrel.configuration_relation import RELATIONS
from hf_lexrel.lexicon.store import FOLDER as LEXICON_FOLDER
from hf_lexrel.loading import find_model, load_pipeline
from hf_lexrel.modeling_cross_encoder import SymmetricHead
from hf_lexrel.supervision.examples import Example
from hf_lexrel.training.cross_encoder.caching import files_under
from hf_lexrel.training.cross_encoder.recipe import TeacherSettings
from hf_lexrel.training.encoder_cache import EncoderCache

BATCH_SIZE = 128
EXAMPLES_PER_FILE = 20_000
LEAST_PROBABILITY = 1e-6


def teacher_logits(examples: Sequence[Example], settings: TeacherSettings, bf16: bool) -> torch.Tensor:
    return _model_logits(examples, settings) if settings.model else _classifier_logits(examples, settings, bf16)


def _model_logits(examples: Sequence[Example], settings: TeacherSettings) -> torch.Tensor:
    """The answers take hours for a long run, so they are kept under `HF_HOME` as they come."""
    folder = find_model(settings.model)
    pipeline = load_pipeline(folder, precision="fastest", lexicon=settings.lexicon)
    if tuple(pipeline.model.config.label2id) != RELATIONS:
        raise InputError(
            f"teacher.model: {settings.model} has labels of its own, but a teacher needs the five relations."
        )
    identity = [files_under(folder), settings.lexicon and files_under(LEXICON_FOLDER)]
    cache, parts = cache_folder("teacher_answers", digest(identity)), []
    for start in tqdm(range(0, len(examples), EXAMPLES_PER_FILE), desc="Teacher", disable=None):
        some = examples[start : start + EXAMPLES_PER_FILE]
        pairs = [example.for_pipeline() if settings.lexicon else example[:2] for example in some]
        if not (file := cache / f"{digest(pairs)}.npy").is_file():
            answers = np.array([[*result["probabilities"].values()] for result in pipeline(pairs)], dtype=np.float32)
            with atomic_file(file) as temporary, temporary.open("wb") as stream:
                np.save(stream, answers)
        parts.append(np.load(file))
    return torch.from_numpy(np.concatenate(parts)).clamp_min(LEAST_PROBABILITY).log()


def _classifier_logits(examples: Sequence[Example], settings: TeacherSettings, bf16: bool) -> torch.Tensor:
    """Train a classifier on a larger, frozen encoder, and return what it says of each example."""
    pairs = [e.english if settings.reads == "english" and all(e.english) else (e.x, e.y) for e in examples]
    terms = sorted({term for pair in pairs for term in pair})
    vectors = EncoderCache(settings.encoder, settings.revision)(terms)
    row_of = {term: row for row, term in enumerate(terms)}
    rows = torch.tensor([[row_of[x], row_of[y]] for x, y in pairs])
    labels = torch.tensor([RELATIONS.index(example.label) for example in examples])

    head = SymmetricHead(vectors.shape[1], head_size=256)
    optimizer = torch.optim.AdamW(head.parameters(), lr=1e-3, weight_decay=0.1)
    batches = [batch for _ in range(settings.epochs) for batch in torch.randperm(len(rows)).split(BATCH_SIZE)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, len(batches))

    def classify(batch: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", enabled=bf16):
            return head(head.features(*vectors[rows[batch]].unbind(1)))

    for batch in tqdm(batches, desc="Teacher", disable=None):
        nn.functional.cross_entropy(classify(batch), labels[batch]).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    with torch.no_grad():
        return torch.cat([classify(batch) for batch in torch.arange(len(rows)).split(BATCH_SIZE)])
