"""Run a recipe from the Bibles to a saved model, in one process or under `accelerate launch`."""

import contextlib
import dataclasses
import json
import logging
from pathlib import Path

import numpy as np
import torch
from tqdm.auto import tqdm
from transformers import set_seed

from hf_crosslingual.downloads import content_hash
from hf_crosslingual.training.fingerprint import digest
from hf_crosslingual.training.run import Run, check_model_folder
from hf_langvec.configuration_langvec import LangVecConfig, LangVecLMConfig
from hf_langvec.modeling_langvec import LangVecForLanguageModeling, LangVecForTranslation
from hf_langvec.modeling_langvec_ops import IGNORED_LABEL
from hf_langvec.nmt.corpus.prepared import PreparedCorpus, prepare_corpus, training_texts
from hf_langvec.nmt.corpus.translations import find_translations, split_english
from hf_langvec.nmt.loading import TOTALS_NAME, load_tokenizer
from hf_langvec.nmt.training.batches import TokenBatches, held_out_batches
from hf_langvec.nmt.training.card import model_card, sources_table
from hf_langvec.nmt.training.initialization import initialize_from_counts
from hf_langvec.nmt.training.recipe import RECIPE_FOLDER, Recipe
from hf_langvec.nmt.training.trainer import LangVecTrainer
from hf_langvec.tokenization_langvec import ENGLISH_SUBFOLDER, LangVecTokenizer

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


def _vocabulary(folder: Path) -> list[tuple[str, int]]:
    return sorted(load_tokenizer(folder).get_vocab().items())


def _check_tokenizers_without_fingerprint(run: Run, checkpoint: Path, batches: TokenBatches) -> None:
    """A finished run has its tokenizers. An unfinished one has counted its verses and tokens, which depend on them."""
    if (run.output / "tokenizer.json").exists():
        folders = ("", ENGLISH_SUBFOLDER) if batches.translate else ("",)
        if any(_vocabulary(run.output / name) != _vocabulary(batches.corpus.folder / name) for name in folders):
            run.refuse(["this corpus gives another tokenizer"])
        return
    counted = torch.load(checkpoint / "scheduler.pt", weights_only=True)
    processes = run.arguments.world_size
    numbers = range(0, run.state["global_step"] * run.arguments.gradient_accumulation_steps * processes, processes)
    labels = (batches[number]["labels"] for number in tqdm(numbers, desc="Checking the tokenizers", disable=None))
    counts = np.sum([(len(batch), int((batch != IGNORED_LABEL).sum())) for batch in labels], axis=0)
    if counts.tolist() != [counted["verses"], counted["target_tokens"]]:
        run.refuse(["it saw other batches, so its tokenizer, seed or batch settings differ"])


@torch.no_grad()
def validation_loss(model: Model, corpus: PreparedCorpus, translates: bool) -> float | None:
    """Return the mean loss for each token on a few validation verses of every translation."""
    model.eval()
    losses, counts = [], []
    for batch in held_out_batches(corpus, translates):
        losses.append(model(**{name: tensor.to(model.device) for name, tensor in batch.items()}).loss.item())
        counts.append(int((batch["labels"] != IGNORED_LABEL).sum()))
    return round(float(np.average(losses, weights=counts)), 4) if losses else None


def train(
    recipe: Recipe, output: str | Path, data_dir: str | Path | None = None, overwrite: bool = False
) -> dict[str, float] | None:
    """Train, or resume from the checkpoints in `output`, and save the model there.

    Returns the run's totals in the main process, and None in the others.
    """
    check_model_folder(output, (LangVecConfig.model_type, LangVecLMConfig.model_type), [data_dir], overwrite)
    run = Run(recipe, RECIPE_FOLDER, output, resume=True, keep_checkpoints=True)
    recipe, arguments = run.recipe, run.arguments
    with arguments.main_process_first(desc="corpus preparation"):
        translations = find_translations(data_dir, recipe.corpus.languages, recipe.corpus.english)
        english, sources = split_english(translations, recipe.corpus.english, recipe.corpus.languages)
        sources = training_texts(sources, data_dir, recipe.corpus)
        used = [english, *sources]
        hashes = {"the Bibles": digest((bible.language, content_hash([bible.path])) for bible in used)}
        run.check_data(hashes)
        corpus = prepare_corpus(english, sources, recipe.corpus)
    vocabularies = (_vocabulary(corpus.folder / name) for name in ("", ENGLISH_SUBFOLDER))
    run.check_data(hashes | {"the tokenizers": digest(vocabularies)})
    batches = TokenBatches(corpus, recipe.batches, arguments.seed, recipe.translates)

    set_seed(arguments.seed)
    model = new_model(recipe, corpus)
    run.check_model(model.config)
    if run.checkpoint and run.lacks_fingerprint:
        _check_tokenizers_without_fingerprint(run, run.checkpoint, batches)
    if not run.checkpoint and recipe.initialize_from_counts and isinstance(model, LangVecForTranslation):
        initialize_from_counts(model, corpus)
    trainer = LangVecTrainer(model, arguments, batches)
    set_seed(arguments.seed + arguments.process_index)  # each process draws its own dropout
    run.train(trainer)
    if not run.is_main:
        return None

    totals = trainer.schedule.totals() | {"processes": arguments.world_size}
    if (loss := validation_loss(model, corpus, recipe.translates)) is not None:
        totals["validation_loss"] = loss
    record = {**totals, "recipe": dataclasses.asdict(recipe)}
    if totals["steps"] == run.state.get("global_step"):
        logger.warning("The run had spent its budget, so no step was taken. Raise the budget to train further.")
        with contextlib.suppress(FileNotFoundError, ValueError):
            saved = json.loads((run.output / TOTALS_NAME).read_text())
            if saved["steps"] == totals["steps"]:
                record = saved  # the settings that were in force
    tokenizer = LangVecTokenizer.from_pretrained(corpus.folder) if recipe.translates else corpus.tokenizers()[0]
    with run.saving() as folder:
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        (folder / TOTALS_NAME).write_text(json.dumps(record, indent=2))
        (folder / "sources.tsv").write_text(sources_table(used), encoding="utf-8")
        model_card(used, corpus.languages, recipe.translates, totals).write(folder)
    return totals
