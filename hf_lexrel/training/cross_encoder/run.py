"""Train a cross-encoder from a recipe: draw examples, fit, compress to an adapter, calibrate, score and save."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import set_seed

from hf_crosslingual.atomic import check_not_an_input
from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_crosslingual.training.fingerprint import digest
from hf_crosslingual.training.run import Run
from hf_lexrel.configuration_cross_encoder import CrossEncoderConfig
from hf_lexrel.configuration_relation import RELATIONS, TASK
from hf_lexrel.data.pairs import read_labelled_pairs
from hf_lexrel.evaluation.calibration import fit_calibration, split_development
from hf_lexrel.evaluation.evaluate_pairs import development_sets, evaluate_pairs, held_out_sets, named_sets
from hf_lexrel.evaluation.examples import Example
from hf_lexrel.evaluation.reserved import HELD_OUT_LANGUAGES, Reserved
from hf_lexrel.evaluation.word_pool import Lexicon
from hf_lexrel.loading import explained_load_errors, fetch_encoder
from hf_lexrel.modeling_cross_encoder import CrossEncoderForRelationClassification
from hf_lexrel.pipeline_lexical_relation import LexicalRelationPipeline
from hf_lexrel.training.cross_encoder.adapter import extract_adapter, save_adapter
from hf_lexrel.training.cross_encoder.card import model_card
from hf_lexrel.training.cross_encoder.fitting import fit
from hf_lexrel.training.cross_encoder.recipe import ModelSettings, Recipe
from hf_lexrel.training.cross_encoder.supervision import Supervision

REPORTED_SCORES = ("pairs", "f1", "majority_f1", "calibration_error")


def train_cross_encoder(
    settings: Recipe, run: Run, data_dir: str | Path | None, options: TableOptions | None
) -> dict[str, Any] | None:
    """Write a model and its card, and return its scores. Only the main process does either."""
    check_not_an_input(run.output, settings.model.encoder, settings.teacher.encoder if settings.teacher else None)
    examples, development, tests = _load_data(settings, data_dir, run.arguments.seed, options)
    set_seed(run.arguments.seed)
    model = _untrained_model(settings.model)
    with explained_load_errors(settings.model.encoder):
        tokenizer = model.default_tokenizer()
    vocabulary = sorted(tokenizer.get_vocab().items())
    run.check_data({"the training pairs": digest(examples), "the tokenizer's entries": digest([vocabulary])})
    run.check_model(model.config)
    fit(model, tokenizer, examples, settings, run)
    if not run.is_main:
        return None

    rank, adapter = settings.model.adapter_rank, None
    if rank:
        # From here on the model is the compressed one, so that what is calibrated and scored is what is saved.
        trained, model = model, _untrained_model(settings.model)
        adapter = extract_adapter(trained, model, rank)
        model.merge_adapter(adapter)
    pipeline = LexicalRelationPipeline(model, tokenizer, task=TASK, device=run.arguments.device)
    if development:
        _calibrate(pipeline, split_development(development["development"])[0])
    scores = {name: evaluate_pairs(pipeline, pairs) for name, pairs in {**development, **tests}.items() if pairs}
    summary = {name: {key: values[key] for key in REPORTED_SCORES} for name, values in scores.items()}

    with run.saving() as folder:
        if rank and adapter:
            adapter |= model.head.output.state_dict(prefix="head.output.")
            save_adapter(model, adapter, rank, folder)
        else:
            model.save_pretrained(folder)
            tokenizer.save_pretrained(folder)
        model_card(settings, len(examples), summary).write(folder)
    return {"examples": len(examples), **summary}


def _load_data(
    recipe: Recipe, data_dir: str | Path | None, seed: int, options: TableOptions | None
) -> tuple[list[Example], dict, dict]:
    """The training examples, the development sets and the test sets."""
    data = recipe.data
    examples = _read_examples(data.train_file, options) if data.train_file else []
    development: dict[str, Sequence[Any]] = {}
    tests: dict[str, Sequence[Any]] = {}
    if data.validation_file:
        pairs = _read_examples(data.validation_file, options)
        development = {"development": pairs, "development, unfitted half": split_development(pairs)[1]}
    if data.examples:
        if data_dir is None:
            raise InputError("This recipe draws on dictionaries and wordnets. Name their folder with --data-dir.")
        reserved = Reserved(data_dir, Lexicon(data_dir, data.dictionaries))
        examples += Supervision(reserved, data.languages, seed, data.candidates).draw(data.examples)
        development = development or development_sets(reserved)
        # The user's own pairs are not searched for test pairs, so a score after them would prove nothing.
        if data.score_tests and not data.train_file:
            tests = named_sets("multilexrel", "test", data_dir) | named_sets("plain")
            if HELD_OUT_LANGUAGES.keys().isdisjoint(data.dictionaries):
                tests |= held_out_sets(reserved)
    return examples, development, tests


def _read_examples(path: str, options: TableOptions | None) -> list[Example]:
    return [Example(pair.x, pair.y, str(pair.label)) for pair in read_labelled_pairs(path, options, RELATIONS)]


def _untrained_model(settings: ModelSettings) -> CrossEncoderForRelationClassification:
    fetch_encoder(settings.encoder, settings.revision)
    config = CrossEncoderConfig(
        encoder_name=settings.encoder,
        encoder_revision=settings.revision,
        encoder_languages=settings.languages,
        separate_layers=settings.separate_layers,
        head_size=settings.head_size,
        prompt=settings.prompt,
    )
    with explained_load_errors(settings.encoder):
        return CrossEncoderForRelationClassification.from_encoder(config)


@torch.no_grad()
def _calibrate(pipeline: LexicalRelationPipeline, pairs: Sequence[Example]) -> None:
    """Fold the calibration into the last layer, so that the model's own logits are calibrated."""
    if not pairs:
        return
    probabilities = np.array([[*result["probabilities"].values()] for result in pipeline([pair[:2] for pair in pairs])])
    scale, biases = fit_calibration(np.log(probabilities + 1e-30), [RELATIONS.index(pair.label) for pair in pairs])
    output = pipeline.model.head.output
    output.weight.mul_(scale)
    output.bias.mul_(scale).add_(torch.from_numpy(biases).to(output.bias))
