"""Read training recipes: YAML files whose keys are the fields of a dataclass."""

import dataclasses
import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import yaml

from .errors import InputError
from .files import StrPath
from .text import read_lines

T = TypeVar("T")


class _RecipeLoader(yaml.SafeLoader):
    """Reads `1e-3` as a number, as YAML 1.2 does. PyYAML alone makes it a string."""


_RecipeLoader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^\d+\.?\d*[eE][-+]?\d+$"), "0123456789")


def read_recipe(path: StrPath, overrides: Iterable[str] = ()) -> dict[str, Any]:
    """Read a recipe and apply overrides of the form `section.key=value`."""
    recipe = _parse("\n".join(read_lines(path)), path)
    if not isinstance(recipe, dict):
        raise InputError(f"{path} is not a recipe: expected lines of the form `key: value`.")
    for override in overrides:
        dotted_key, equals, value = override.partition("=")
        if not equals:
            raise InputError(f"--set {override}: expected key=value, such as training.learning_rate=0.001.")
        *sections, key = dotted_key.strip().split(".")
        settings = recipe
        for section in sections:
            settings = settings.setdefault(section, {})
            if not isinstance(settings, dict):
                raise InputError(f"--set {override}: {section} is a value, not a section.")
        settings[key] = _parse(value, f"--set {override}")
    return recipe


def build(dataclass_type: type[T], mapping: Mapping[str, Any], where: object) -> T:
    """Make a dataclass from part of a recipe, refusing keys that it does not have."""
    known = [field.name for field in dataclasses.fields(dataclass_type) if field.init]  # type: ignore[arg-type]
    for key in mapping:
        if key not in known:
            nearest = difflib.get_close_matches(str(key), known) or known
            raise InputError(f"{where}: unknown setting {key!r}. Did you mean one of: {', '.join(nearest)}?")
    try:
        return dataclass_type(**mapping)
    except (TypeError, ValueError) as error:
        raise InputError(f"{where}: {error}") from error


def _parse(text: str, where: object) -> Any:
    try:
        return yaml.load(text, _RecipeLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{where} is not valid YAML: {' '.join(str(error).split())}") from error
