"""Run a recipe from the Bibles to a saved model, in one process or under `accelerate launch`."""

import contextlib
import dataclasses
import json
import logging
import sys
from pathlib import Path

import numpy as np
import torch
from transformers import set_seed

from hf_crosslingual.atomic import atomic_directory
from hf_crosslingual.errors import InputError
from hf_langvec.configuration_langvec import LangVecConfig, LangVecLMConfig
from hf_langvec.modeling_langvec import LangVecForLanguageModeling, LangVecForTranslation
from hf_langvec.modeling_langvec_ops import IGNORED_LABEL
from hf_langvec.nmt.corpus.prepared import PreparedCorpus, prepare_corpus
from hf_langvec.nmt.corpus.tokenization import ENGLISH_SUBFOLDER
from hf_langvec.nmt.corpus.translations import Translation, find_translations, split_english
from hf_langvec.nmt.training.batches import TokenBatches, held_out_batches
from hf_langvec.nmt.training.card import model_card, sources_table
from hf_langvec.nmt.training.checkpoints import TOTALS_NAME, last_sound_checkpoint
from hf_langvec.nmt.training.initialization import initialize_from_counts
from hf_langvec.nmt.training.recipe import Recipe
from hf_langvec.nmt.training.trainer import LangVecTrainer

logger = logging.getLogger(__name__)

Model = LangVecForTranslation | LangVecForLanguageModeling


def new_model(recipe: Recipe, corpus: PreparedCorpus) -> Model:
    source, english = corpus.tokenizers()
    settings = {"vocab_size": len(source), "target_vocab_size": len(english), "languages": corpus.languages}
    model: Model
    if recipe.translates:
        model = LangVecForTranslation(LangVecConfig(**settings, **recipe.model))
    else:
        model = LangVecForLanguageModeling(LangVecLMConfig(**settings, **recipe.model))
    if recipe.zero_language_vectors:  # after a short run, a random start would outweigh what was learned
        first = model.config.any_language_token_id
        model.encoder.embed_tokens.weight.data[first : first + len(corpus.languages) + 1] = 0
    return model


def _check_same_model(checkpoint: Path, config: LangVecConfig) -> None:
    saved = json.loads((checkpoint / "config.json").read_text())
    for name in ("model_type", "languages", "vocab_size", "target_vocab_size", *Recipe.MODEL_SHAPE):
        if saved.get(name) != getattr(config, name):
            raise InputError(
                f"{checkpoint} is from a run with another {name}. Resume with that run's recipe and data, "
                "or choose a new --output."
            )


@torch.no_grad()
def validation_loss(model: Model, corpus: PreparedCorpus, translates: bool) -> float | None:
    """Return the mean loss for each token on a few validation verses of every translation."""
    model.eval()
    losses, counts = [], []
    for batch in held_out_batches(corpus, translates):
        losses.append(model(**{name: tensor.to(model.device) for name, tensor in batch.items()}).loss.item())
        counts.append(int((batch["labels"] != IGNORED_LABEL).sum()))
    return round(float(np.average(losses, weights=counts)), 4) if losses else None


def _save(
    model: Model,
    corpus: PreparedCorpus,
    recipe: Recipe,
    used: list[Translation],
    totals: dict[str, float],
    output: Path,
) -> None:
    source_tokenizer, english_tokenizer = corpus.tokenizers()
    with atomic_directory(output) as folder:
        model.save_pretrained(folder)
        source_tokenizer.save_pretrained(folder)
        if recipe.translates:
            english_tokenizer.save_pretrained(folder / ENGLISH_SUBFOLDER)
        (folder / TOTALS_NAME).write_text(json.dumps({**totals, "recipe": dataclasses.asdict(recipe)}, indent=2))
        (folder / "sources.tsv").write_text(sources_table(used), encoding="utf-8")
        model_card(used, corpus.languages, recipe.translates, totals).write(folder)


def train(recipe: Recipe, output: str | Path, data_dir: str | Path | None = None) -> dict[str, float] | None:
    """Train, or resume from the checkpoints in `output`, and save the model there.

    Returns the run's totals in the main process, and None in the others.
    """
    output = Path(output)
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file. Name a folder to write.")
    arguments = recipe.training_arguments(output)
    with arguments.main_process_first(desc="corpus preparation"):
        translations = find_translations(data_dir, recipe.corpus.languages)
        english, sources = split_english(translations, recipe.corpus.english, recipe.corpus.languages)
        corpus = prepare_corpus(english, sources, recipe.corpus)
    batches = TokenBatches(corpus, recipe.batches, arguments.seed, recipe.translates)

    set_seed(arguments.seed)
    model = new_model(recipe, corpus)
    checkpoint = last_sound_checkpoint(output, arguments.world_size)
    if checkpoint:
        _check_same_model(checkpoint, model.config)
        logger.info("Resuming from %s.", checkpoint)
    elif recipe.initialize_from_counts and isinstance(model, LangVecForTranslation):
        initialize_from_counts(model, corpus)
    trainer = LangVecTrainer(model, arguments, batches)
    set_seed(arguments.seed + arguments.process_index)  # each process draws its own dropout
    with contextlib.redirect_stdout(sys.stderr):  # Trainer prints its progress
        trainer.train(resume_from_checkpoint=str(checkpoint) if checkpoint else None)
    if not trainer.is_world_process_zero():
        return None

    totals = trainer.schedule.totals() | {"processes": arguments.world_size}
    if (loss := validation_loss(model, corpus, recipe.translates)) is not None:
        totals["validation_loss"] = loss
    _save(model, corpus, recipe, [english, *sources], totals, output)
    return totals
