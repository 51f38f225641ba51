"""A training recipe: a YAML file with the sections `corpus`, `model`, `batches` and `training`."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

import torch
from transformers import PreTrainedConfig

from hf_crosslingual.errors import InputError
from hf_crosslingual.hardware import supports_bf16
from hf_crosslingual.recipes import build, read_recipe
from hf_langvec.configuration_langvec import LangVecConfig
from hf_langvec.nmt.corpus.prepared import CorpusSettings
from hf_langvec.nmt.training.batches import BatchSettings
from hf_langvec.nmt.training.trainer import LangVecTrainingArguments

RECIPE_FOLDER = Path(__file__).parents[2] / "recipes"
TASKS = ("translation", "language_model")
_SET_BY_THE_CORPUS = ("vocab_size", "target_vocab_size", "languages")


def _check_value(name: str, value: object, default: object) -> None:
    if type(value) not in ((int, float) if isinstance(default, float) else (type(default),)):
        raise ValueError(f"{name} is {value!r}, but must be of type {type(default).__name__}.")


@dataclass
class Recipe:
    """`model` holds settings of `LangVecConfig`, and `training` those of `LangVecTrainingArguments`."""

    MODEL_SHAPE: ClassVar = ("embedding_size", "hidden_size", "decoder_hidden_size", "sparse_embeddings")

    task: str = "translation"
    zero_language_vectors: bool = False
    initialize_from_counts: bool = False
    corpus: CorpusSettings = field(default_factory=CorpusSettings)
    model: dict[str, Any] = field(default_factory=dict)
    batches: BatchSettings = field(default_factory=BatchSettings)
    training: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.task not in TASKS:
            raise ValueError(f"task is {self.task!r}, but must be one of: {', '.join(TASKS)}.")
        if self.initialize_from_counts and not self.translates:
            raise ValueError("initialize_from_counts needs the task translation.")
        inherited = {item.name for item in dataclasses.fields(PreTrainedConfig)}
        defaults = {item.name: item.default for item in dataclasses.fields(LangVecConfig) if item.name not in inherited}
        known = [name for name in defaults if name not in _SET_BY_THE_CORPUS and not name.endswith("_id")]
        for name, value in self.model.items():
            if name not in known:
                raise ValueError(f"unknown setting model.{name}. Expected one of: {', '.join(known)}.")
            _check_value(f"model.{name}", value, defaults[name])
            if (name.endswith("dropout") and not 0 <= value < 1) or (name.endswith("size") and value < 1):
                raise ValueError(f"model.{name} is {value}, but a dropout is from 0 to under 1, and a size above 0.")
        for item in dataclasses.fields(LangVecTrainingArguments):
            if self.training.get(item.name) is not None and item.type in (int, float, float | None):
                _check_value(f"training.{item.name}", self.training[item.name], 0 if item.type is int else 0.0)

    @property
    def translates(self) -> bool:
        return self.task == "translation"

    def training_arguments(self, output: Path) -> LangVecTrainingArguments:
        defaults = {
            "bf16": supports_bf16(),
            "use_cpu": not torch.cuda.is_available(),
            "max_steps": 1_000_000 if self.training.get("max_minutes") else -1,
            "save_total_limit": 2,
            "report_to": "none",
            "ddp_find_unused_parameters": False,
        }
        arguments = build(
            LangVecTrainingArguments, {**defaults, **self.training, "output_dir": str(output)}, "training"
        )
        if arguments.max_steps < 1:
            raise InputError("The recipe has no end. Set training.max_steps or training.max_minutes.")
        return arguments


def load_recipe(name_or_path: str | Path, overrides: Iterable[str] = ()) -> Recipe:
    """Read a YAML file, or the package's recipe of that name. Overrides look like `training.max_minutes=30`."""
    shipped = {path.stem: path for path in sorted(RECIPE_FOLDER.glob("*.yaml"))}
    path = shipped.get(str(name_or_path), Path(name_or_path))
    if not path.is_file():
        raise InputError(f"{path}: no such recipe. Name a YAML file, or one of: {', '.join(shipped)}.")
    settings = read_recipe(path, overrides)
    for section in ("corpus", "model", "batches", "training"):
        if not isinstance(settings.setdefault(section, {}), dict):
            raise InputError(f"{path}: {section} must be a section of `key: value` lines.")
    settings["corpus"] = build(CorpusSettings, settings["corpus"], f"{path}, corpus")
    settings["batches"] = build(BatchSettings, settings["batches"], f"{path}, batches")
    return build(Recipe, settings, path)
