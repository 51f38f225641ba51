"""Train the model of a recipe, score it on its validation set, and save it with a card."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hf_crosslingual.errors import InputError
from hf_crosslingual.tables import TableOptions
from hf_lexrel.training.word_pair.recipe import Recipe
from hf_lexrel.training.word_pair.run import train_word_pair_model
from hf_lexrel.training.word_pair.task import load_task


def train(
    recipe: Mapping[str, Any],
    output: str | Path,
    data_dir: str | Path | None = None,
    resume: bool = False,
    options: TableOptions | None = None,
) -> dict[str, Any] | None:
    """Train any relation model from what `load_recipe` returns. Only the main process saves and returns a summary."""
    output = Path(output)
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file. Give --output a folder.")
    if recipe["model_type"] == "cross_encoder":
        from hf_lexrel.training.cross_encoder.run import train_from_recipe

        settings = {key: value for key, value in recipe.items() if key != "model_type"}
        return train_from_recipe(settings, output, Path(data_dir) if data_dir else None, resume)
    parsed = Recipe.from_dict(recipe)
    return train_word_pair_model(parsed, load_task(parsed.data, data_dir, options), output, resume)
