"""The sections of a cross-encoder's training recipe."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from hf_crosslingual.errors import InputError
from hf_crosslingual.recipes import build
from hf_lexrel.training.cross_encoder.supervision import KINDS


@dataclass
class ModelSettings:
    encoder: str
    revision: str | None = None
    licence: str = "see the encoder's card"
    languages: list[str] | None = None
    separate_layers: int = 8
    head_size: int = 384
    prompt: str = "{}"
    adapter_rank: int | None = None  # without it, the whole model is saved

    def __post_init__(self) -> None:
        if "{}" not in self.prompt:
            raise ValueError(f"the prompt is {self.prompt!r}, but must hold {{}} in the term's place.")


@dataclass
class DataSettings:
    size: int = 0  # how many examples to draw
    mix: dict[str, float] = field(default_factory=dict)  # the weight of each kind among them
    languages: dict[str, float] = field(default_factory=lambda: {"en": 1, "hi": 3, "zh": 3, "de": 1, "es": 1})
    dictionaries: dict[str, str] = field(default_factory=dict)  # further languages: code and file
    candidates: int = 1  # above 1, the paper's rows attend over that many translations
    train_file: str | None = None  # labelled pairs of one's own
    validation_file: str | None = None  # in place of the development set
    score_tests: bool = False

    def __post_init__(self) -> None:
        if unknown := [kind for kind in self.mix if kind not in KINDS]:
            raise ValueError(f"found examples of the kind {unknown[0]!r}, but expected: {', '.join(KINDS)}.")
        if min([self.size, self.candidates - 1, *self.mix.values(), *self.languages.values()]) < 0:
            raise ValueError("size and the weights cannot be negative, and candidates must be at least 1.")
        if not self.examples and not self.train_file:
            raise ValueError("there is nothing to train on. Set train_file, or size and mix.")

    @property
    def examples(self) -> dict[str, int]:
        """How many examples to draw of each kind."""
        total = sum(self.mix.values())
        return {kind: round(self.size * weight / total) for kind, weight in self.mix.items() if self.size * weight}


@dataclass
class TeacherSettings:
    encoder: str
    revision: str | None = None
    licence: str = "see the encoder's card"
    reads: str = "english"  # the English pair behind an example, or its "terms" if the encoder is multilingual
    epochs: int = 3
    temperature: float = 1.0
    alpha: float = 0.75

    def __post_init__(self) -> None:
        if self.reads not in ("english", "terms"):
            raise ValueError(f"reads is {self.reads!r}, but expected english or terms.")
        if self.temperature <= 0 or not 0 <= self.alpha <= 1 or self.epochs < 1:
            raise ValueError("temperature and epochs must be above 0, and alpha from 0 to 1.")


@dataclass
class Recipe:
    model: ModelSettings
    data: DataSettings
    teacher: TeacherSettings | None
    training: dict[str, Any]  # for `TrainingArguments`
    name: str | None = None  # of a packaged recipe, for the card

    @classmethod
    def from_mapping(cls, recipe: Mapping[str, Any]) -> "Recipe":
        if unknown := sorted(set(recipe) - {"model_type", "name", "model", "data", "teacher", "training"}):
            raise InputError(f"The recipe has the section {unknown[0]!r}. Expected model, data, teacher and training.")
        return cls(
            build(ModelSettings, recipe.get("model") or {}, "model"),
            build(DataSettings, recipe.get("data") or {}, "data"),
            build(TeacherSettings, recipe["teacher"], "teacher") if recipe.get("teacher") else None,
            dict(recipe.get("training") or {}),
            recipe.get("name"),
        )
