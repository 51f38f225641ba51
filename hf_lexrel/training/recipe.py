"""Find and read the recipe of a relation model."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hf_crosslingual.errors import InputError
from hf_crosslingual.recipes import find_recipe, read_recipe

RECIPE_FOLDER = Path(__file__).parents[1] / "recipes"
MODEL_TYPES = ("bilexnet", "stm", "cross_encoder")


def load_recipe(name_or_path: str | Path, overrides: Iterable[str] = ()) -> dict[str, Any]:
    """Read a YAML file, or the packaged recipe of that name."""
    path = find_recipe(name_or_path, RECIPE_FOLDER)
    recipe = read_recipe(path, overrides)
    if recipe.get("model_type") not in MODEL_TYPES:
        raise InputError(f"{path}: model_type is {recipe.get('model_type')!r}. Use one of: {', '.join(MODEL_TYPES)}.")
    return recipe
