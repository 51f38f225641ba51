"""The sections of a BiLexNet or STM recipe."""

import dataclasses
import types
import typing
from collections.abc import Mapping
from typing import Any, Self

from hf_crosslingual.errors import InputError
from hf_crosslingual.recipes import build


def _check_types(section: Any) -> None:
    for field in dataclasses.fields(section):
        value = getattr(section, field.name)
        options = typing.get_args(field.type) if isinstance(field.type, types.UnionType) else (field.type,)
        accepted = tuple(typing.get_origin(option) or option for option in options)
        if not isinstance(value, (*accepted, int) if float in accepted else accepted):
            raise ValueError(f"{field.name} is {value!r}, but expected {' or '.join(t.__name__ for t in accepted)}.")


@dataclasses.dataclass
class DataSettings:
    """`train` replaces MultiLexRel's English pairs, and `dictionary` its candidate translations.

    `paths` are path files. Left unset, they are the shipped ones for MultiLexRel's pairs, and none for other pairs.
    """

    language: str | None = None
    train: str | None = None
    validation: str | None = None
    validation_size: int = 1000
    dictionary: str | None = None
    max_candidates: int = 5
    paths: list[str] | None = None

    def __post_init__(self) -> None:
        _check_types(self)
        if self.validation_size < 1 or self.max_candidates < 1:
            raise ValueError("validation_size and max_candidates must be at least 1.")


@dataclasses.dataclass
class VectorSettings:
    """`files` (an English `.vec` file, then an aligned foreign one) take precedence over `encoder`."""

    encoder: str | None = None
    revision: str | None = None
    files: list[str] = dataclasses.field(default_factory=list)
    max_words: int | None = 200_000

    def __post_init__(self) -> None:
        _check_types(self)
        if len(self.files) > 2 or not (self.files or self.encoder):
            raise ValueError("name an encoder, or one or two .vec files: the English one, then the foreign one.")


@dataclasses.dataclass
class LossSettings:
    """A class's weight is its inverse frequency to the power `*_balance`: 0 is unweighted and 1 fully balanced."""

    temperature: float = 1.0
    alpha: float = 0.75
    teacher_balance: float = 1.0
    student_balance: float = 0.0

    def __post_init__(self) -> None:
        _check_types(self)
        if not self.temperature > 0 or not 0 <= self.alpha <= 1:
            raise ValueError("temperature must be above 0, and alpha from 0 to 1.")


@dataclasses.dataclass
class Recipe:
    """`model` holds fields of the model's config, and `training` those of `TrainingArguments`."""

    model_type: str
    data: DataSettings
    vectors: VectorSettings
    loss: LossSettings
    model: dict[str, Any]
    training: dict[str, Any]

    @classmethod
    def from_dict(cls, recipe: Mapping[str, Any]) -> Self:
        sections = {name: recipe.get(name) or {} for name in ("data", "vectors", "loss", "model", "training")}
        for name, section in sections.items():
            if not isinstance(section, dict):
                raise InputError(f"The recipe's {name} is {section!r}, but expected a section of `key: value` lines.")
        for name, settings in (("data", DataSettings), ("vectors", VectorSettings), ("loss", LossSettings)):
            sections[name] = build(settings, sections[name], f"The recipe's {name}")
        return build(cls, {**recipe, **sections}, "The recipe")

    def updated(self, **sections: Mapping[str, Any]) -> Self:
        """Return a copy with some keys changed, as in `recipe.updated(loss={"alpha": 0.9})`."""
        recipe = dataclasses.asdict(self)
        return self.from_dict(recipe | {name: {**recipe[name], **changes} for name, changes in sections.items()})
