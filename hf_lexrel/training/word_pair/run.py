"""Train the model of a recipe, score it on its validation set, and save it with a card."""

import dataclasses
import json
import logging
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hf_crosslingual.cards import Card, Result, Source
from hf_crosslingual.downloads import content_hash
from hf_crosslingual.tables import TableOptions
from hf_crosslingual.training.fingerprint import digest
from hf_crosslingual.training.run import Run
from hf_lexrel.data.pairs import Pair
from hf_lexrel.evaluation.scores import relation_scores
from hf_lexrel.modeling_bilexnet import BiLexNetForRelationClassification
from hf_lexrel.modeling_paths import Bags, find_bag
from hf_lexrel.training.word_pair.encoder_choice import with_an_encoder_for
from hf_lexrel.training.word_pair.fitting import build_trainer, predict
from hf_lexrel.training.word_pair.recipe import FILE_KEYS, WordPairRecipe
from hf_lexrel.training.word_pair.task import Task, load_task
from hf_lexrel.training.word_pair.vectors import VectorSource

logger = logging.getLogger(__name__)


def train_word_pair_model(
    recipe: WordPairRecipe, run: Run, data_dir: str | Path | None, options: TableOptions | None
) -> dict[str, Any] | None:
    task = load_task(recipe.data, data_dir, options)
    recipe = with_an_encoder_for(task, recipe)
    vectors = VectorSource(recipe.vectors)
    files = recipe.vectors.files or sorted(map(str, Path(str(recipe.vectors.encoder)).glob("*.safetensors")))
    run.check_data(
        {
            "the training pairs": digest([task.labels, *task.train]),
            "the paths": digest([*task.train_bags.items(), *task.bags.items()]),
            "the word vectors": digest([vectors.config_settings, content_hash(files)]),
        }
    )
    trainer = build_trainer(recipe, task, vectors, run.folder)
    model = trainer.model
    run.check_model(model.config)
    if run.is_main:
        _warn_of_unknown_words(model, task)
    run.train(trainer)
    if not run.is_main:
        return None

    predictions = predict(model, task.validation, task.bags, vectors, foreign=bool(task.language))
    gold = [task.labels.index(str(pair.label)) for pair in task.validation]
    commonest = task.labels.index(statistics.mode(str(pair.label) for pair in task.train))
    scores = relation_scores(predictions.tolist(), gold, task.labels)
    summary = {
        "model_type": recipe.model_type,
        "language": task.language,
        "labels": list(task.labels),
        "processes": trainer.args.world_size,
        "train_pairs": len(task.train),
        "validation_pairs": len(task.validation),
        "path_coverage": {
            "train": path_coverage(task.train, task.train_bags),
            "validation": path_coverage(task.validation, task.bags),
        },
        "validation": {name: scores[name] for name in ("precision", "recall", "f1")},
        "majority_f1": relation_scores([commonest] * len(gold), gold, task.labels)["f1"],
    }
    if isinstance(model, BiLexNetForRelationClassification):
        model.add_paths(task.bags)
    with run.saving() as folder:
        model.save_pretrained(folder)
        record = summary | {"recipe": _without_folders(recipe), "log": trainer.state.log_history}
        (folder / "training.json").write_text(json.dumps(record, indent=1, ensure_ascii=False), encoding="utf-8")
        _card(recipe, task, vectors, summary).write(folder)
    return summary


def _warn_of_unknown_words(model: Any, task: Task) -> None:
    if model.config.word_encoder is None:
        words = {word for pair in task.train for word in (pair.x, pair.y, *pair.candidates)}
        if unknown := sum(not model.word_vectors.find_rows(word) for word in words):
            logger.warning("%d of %d training terms are not in the .vec files, and get zeros.", unknown, len(words))


def path_coverage(pairs: Sequence[Pair], bags: Bags) -> float:
    """The share of `pairs` that have a path."""
    return sum(bool(find_bag(bags, pair.x, pair.y)) for pair in pairs) / len(pairs)


def _without_folders(recipe: WordPairRecipe) -> dict[str, Any]:
    """The recipe with bare file names, since the record may be published with the model."""
    record = dataclasses.asdict(recipe)
    for section, key in (name.split(".") for name in FILE_KEYS):
        if files := record[section][key]:
            record[section][key] = [Path(file).name for file in files] if isinstance(files, list) else Path(files).name
    return record


def _card(recipe: WordPairRecipe, task: Task, vectors: VectorSource, summary: Mapping[str, Any]) -> Card:
    name = "STM" if recipe.model_type == "stm" else "BiLexNet" if task.language else "LexNET"
    sides = f"an English x and a y in the language `{task.language}`" if task.language else "two terms, x and y"
    noisy = task.language and not recipe.data.validation
    validation = "Validation pairs, translated by a dictionary" if noisy else "Validation pairs"
    sources = [*task.sources, *(Source(f"Word vectors: {file}", "see their own terms") for file in vectors.names)]
    return Card(
        title=f"{name} (en-{task.language})" if task.language else name,
        summary=f"Classifies the relation of {sides}, as one of: {', '.join(task.labels)}. "
        f"It was trained on {len(task.train):,} pairs, over frozen word vectors.",
        licence="other",
        languages=["en", task.language] if task.language else ["en"] if recipe.data.language else [],
        sources=sources,
        intended_use="Research on lexical semantics, and a first pass over word lists that a person then checks.",
        limits="It sees terms without context, so it cannot tell their senses apart. Its probabilities are not "
        "calibrated. It has paths only for the pairs in its path files, and the zero vector for all others."
        + (" Translation changes some relations, so the validation labels are noisy." if noisy else ""),
        results=[
            Result(validation, "weighted F1", summary["validation"]["f1"]),
            Result(validation, "weighted F1 of the majority class", summary["majority_f1"]),
        ],
        usage="```sh\nlexrel classify X Y --model FOLDER_OR_REPOSITORY\n```",
    )
