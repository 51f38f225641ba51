"""Train the model of a recipe, score it on its validation set, and save it with a card."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hf_crosslingual.files import StrPath
from hf_crosslingual.outputs import check_not_an_input
from hf_crosslingual.tables import TableOptions, TableSource
from hf_crosslingual.tables.named_records import Dataset, refuse_splits
from hf_lexrel.training.recipe import RECIPE_FOLDER, build_recipe


def train(
    recipe: Mapping[str, Any] | StrPath | None,
    output: StrPath,
    data_dir: str | Path | None = None,
    resume: bool = False,
    options: TableOptions | None = None,
    overwrite: bool = False,
    *,
    train: TableSource | None = None,
    validation: TableSource | None = None,
    start: StrPath | None = None,
    language: str | None = None,
    dictionary: TableSource | None = None,
    paths: Sequence[StrPath] | None = None,
    encoder: str | None = None,
    vectors: Sequence[StrPath] | None = None,
    seed: int | None = None,
    overrides: Sequence[str] = (),
) -> dict[str, Any] | None:
    """Train any relation model, as `lexrel train` does. Only the main process saves and returns a summary.

    Args:
        recipe: a packaged recipe's name, a YAML file, or what `load_recipe` returns. `None` is the command's default.
        train, validation: files or data sets with the columns `x`, `y` and `label`.
        start: a cross-encoder to go on from: `default`, `small`, a folder or a Hub repository.
        language, dictionary, paths: for a BiLexNet, the language of y, its translations, and path files.
        encoder, vectors: a pretrained encoder, or `.vec` files: English, then the aligned foreign one.
        overrides: changes to a recipe that is given by its name, such as `loss.alpha=0.9`.
    """
    with tempfile.TemporaryDirectory() as folder:
        tables = {"train": train, "validation": validation, "dictionary": dictionary}
        data: dict[str, Any] = {"language": language, "paths": paths and list(map(str, paths))}
        data |= {name: _as_file(table, Path(folder, f"{name}.parquet")) for name, table in tables.items()}
        built = build_recipe(
            recipe,
            overrides,
            {name: value for name, value in data.items() if value is not None},
            start=start,
            encoder=encoder,
            vectors=vectors,
            seed=seed,
            has_data_dir=bool(data_dir),
        )
        sections = [section for section in built.values() if isinstance(section, Mapping)]
        check_not_an_input(output, *(section.get(key) for section in sections for key in ("encoder", "start")))
        return _run_recipe(built, output, data_dir, resume, options, overwrite)


def _as_file(table: Any, file: Path) -> str | None:
    """A recipe names files, so a data set is written to one. A run that resumes compares the content, not the name."""
    refuse_splits(table)
    if isinstance(table, Dataset):
        table.with_format(None).to_parquet(file)
        return str(file)
    return None if table is None else str(table)


def _run_recipe(
    recipe: Mapping[str, Any],
    output: StrPath,
    data_dir: str | Path | None,
    resume: bool,
    options: TableOptions | None,
    overwrite: bool,
) -> dict[str, Any] | None:
    # These load torch, which takes seconds that a wrong option need not wait for.
    from hf_crosslingual.training.run import Run, check_model_folder
    from hf_lexrel.auto import MODEL_CLASSES
    from hf_lexrel.training.cross_encoder.own_pairs import with_a_budget
    from hf_lexrel.training.cross_encoder.recipe import Recipe as CrossEncoderRecipe
    from hf_lexrel.training.cross_encoder.run import train_cross_encoder
    from hf_lexrel.training.word_pair.recipe import WordPairRecipe
    from hf_lexrel.training.word_pair.run import train_word_pair_model

    check_model_folder(output, [model.config_class.model_type for model in MODEL_CLASSES], overwrite=overwrite)
    if recipe["model_type"] == "cross_encoder":
        budgeted = with_a_budget(CrossEncoderRecipe.from_dict(recipe), options)
        cross_encoder = Run(budgeted, RECIPE_FOLDER, output, resume, overwrite)
        return train_cross_encoder(cross_encoder.recipe, cross_encoder, data_dir, options)
    word_pair = Run(WordPairRecipe.from_dict(recipe), RECIPE_FOLDER, output, resume, overwrite)
    return train_word_pair_model(word_pair.recipe, word_pair, data_dir, options)
