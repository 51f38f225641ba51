"""Read training recipes: YAML files whose keys are the fields of a dataclass, checked against the fields' types."""

import dataclasses
import difflib
import re
import typing
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import pydantic
import yaml

from .errors import InputError
from .files import StrPath
from .text import read_lines

T = TypeVar("T")
Share = Annotated[float, pydantic.Field(ge=0, le=1)]
_TYPE_RULES = pydantic.ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class _RecipeLoader(yaml.SafeLoader):
    """Reads `1e-3` as a number and `no` as text, as YAML 1.2 does. A setting that is a switch still takes `no`."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is yaml.ScalarNode and value.lower() in ("yes", "no", "on", "off"):
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)


_RecipeLoader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^\d+\.?\d*[eE][-+]?\d+$"), "0123456789")


@dataclasses.dataclass
class Origin:
    """The name of the packaged recipe that a recipe began as, and the keys that the user gave."""

    packaged: str | None = None
    given: list[str] = dataclasses.field(default_factory=list)


def open_recipe(name_or_path: StrPath, folder: Path, overrides: Iterable[str] = ()) -> dict[str, Any]:
    """Read a YAML file or the recipe of that name in `folder`, with a section `origin` that says whose each key is."""
    path, overrides = find_recipe(name_or_path, folder), list(overrides)
    recipe = read_recipe(path, overrides)
    if path.parent.samefile(folder):
        origin = Origin(path.stem, [override.partition("=")[0].strip() for override in overrides])
    else:
        origin = Origin(None, list(flatten(recipe)))
    return recipe | {"origin": dataclasses.asdict(origin)}


def flatten(recipe: Mapping[str, Any]) -> dict[str, Any]:
    """The settings under their dotted keys, such as `training.seed`."""
    settings: dict[str, Any] = {}
    for name, section in recipe.items():
        is_section = isinstance(section, Mapping)
        settings |= {f"{name}.{key}": value for key, value in section.items()} if is_section else {name: section}
    return settings


def find_recipe(name_or_path: StrPath, folder: Path) -> Path:
    """A YAML file, or else the recipe of that name in `folder`."""
    packaged = {path.stem: path for path in sorted(folder.glob("*.yaml"))}
    path = Path(name_or_path) if Path(name_or_path).is_file() else packaged.get(str(name_or_path))
    if path is None:
        raise InputError(f"{name_or_path}: no such recipe. Name a YAML file, or one of: {', '.join(packaged)}.")
    return path


def _read_extended(path: Path, extended_by: tuple[Path, ...] = ()) -> dict[str, Any]:
    """A recipe's settings, over those of the file that it names under `extends`."""
    recipe = _parse("\n".join(read_lines(path)), path)
    if not isinstance(recipe, dict):
        raise InputError(f"{path} is not a recipe: expected lines of the form `key: value`.")
    if (name := recipe.pop("extends", None)) is None:
        return recipe
    parent = (path.parent / str(name)).resolve()
    if parent in extended_by:
        raise InputError(f"{path}: it extends {name}, which leads back to it.")
    base = _read_extended(parent, (*extended_by, parent))
    shared = [key for key in recipe if isinstance(recipe[key], dict) and isinstance(base.get(key), dict)]
    return base | recipe | {key: base[key] | recipe[key] for key in shared}


def read_recipe(path: StrPath, overrides: Iterable[str] = ()) -> dict[str, Any]:
    """Read a recipe and apply overrides of the form `section.key=value`."""
    recipe = _read_extended(Path(path))
    for override in overrides:
        dotted_key, equals, value = override.partition("=")
        if not equals:
            raise InputError(f"The setting {override}: expected key=value, such as training.learning_rate=0.001.")
        *sections, key = dotted_key.strip().split(".")
        settings = recipe
        for section in sections:
            if settings.get(section) is None:
                settings[section] = {}
            if not isinstance(settings := settings[section], dict):
                raise InputError(f"The setting {override}: {section} is a value, not a section.")
        settings[key] = _parse(value, f"The setting {override}")
    return recipe


def check(dataclass_type: Any, mapping: Any, where: object, section: str = "") -> dict[str, Any]:
    """Return `mapping` with each value converted to its field's type. A field that is a dataclass is a section."""
    if not isinstance(mapping, Mapping):
        raise InputError(f"{where}: {section} is {mapping!r}, but must be a section of `key: value` lines.")
    types = {field.name: field.type for field in dataclasses.fields(dataclass_type) if field.init}
    checked: dict[str, Any] = {}
    for key, value in mapping.items():
        name = f"{section}.{key}".lstrip(".")
        if key not in types:
            nearest = difflib.get_close_matches(str(key), types) or types
            raise InputError(f"{where}: unknown setting {name!r}. Did you mean one of: {', '.join(nearest)}?")
        options: tuple[Any, ...] = (types[key], *typing.get_args(types[key]))
        if _is_section(options[0]):
            checked[key] = build(options[0], {} if value is None else value, where, name)
        elif type(None) in options and _is_section(options[1]):
            checked[key] = build(options[1], value, where, name) if value and value not in ("no", "off") else None
        else:
            is_empty_section = value is None and typing.get_origin(types[key]) is dict
            checked[key] = {} if is_empty_section else convert(value, types[key], f"{where}: {name}")
    return checked


def build(dataclass_type: type[T], mapping: Any, where: object, section: str = "") -> T:
    """Make a dataclass from a recipe, or from one of its sections."""
    settings = check(dataclass_type, mapping, where, section)
    try:
        return dataclass_type(**settings)
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"{where}: {f'in {section}, ' if section else ''}{error}") from error


def convert(value: Any, annotation: Any, name: str) -> Any:
    """Return `value` as the annotated type, so that a quoted "false" is false, or say why it is not one."""
    if isinstance(annotation, str):  # an annotation that its library left unresolved
        return value
    try:
        converted = pydantic.TypeAdapter(annotation, config=_TYPE_RULES).validate_python(value)
    except pydantic.ValidationError as error:
        reason = error.errors()[0]["msg"].replace("Input", "it").partition(", unable")[0]
        hint = " Write decimals with a point." if re.fullmatch(r"-?\d+,\d+", str(value)) else ""
        raise InputError(f"{name} is {value!r}, but {reason}.{hint}") from None
    if isinstance(value, bool) and not isinstance(converted, bool):
        raise InputError(f"{name} is {value!r}, but it should be a number.")
    return value if isinstance(value, int) and isinstance(converted, float) else converted


def _is_section(annotation: Any) -> bool:
    return isinstance(annotation, type) and dataclasses.is_dataclass(annotation)


def _parse(text: str, where: object) -> Any:
    try:
        return yaml.load(text, _RecipeLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{where} is not valid YAML: {' '.join(str(error).split())}") from error
