import pytest
from huggingface_hub import ModelCard

from hf_crosslingual.atomic import atomic_directory, atomic_file
from hf_crosslingual.cards import Card, Result, Source
from hf_crosslingual.errors import InputError, MissingExtraError, require
from hf_crosslingual.recipes import read_recipe


def test_a_failed_write_keeps_the_old_file_and_leaves_nothing_else(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_file(tmp_path / "out.txt") as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.txt", "old")]


def test_a_failed_folder_is_never_created(tmp_path):
    with pytest.raises(RuntimeError), atomic_directory(tmp_path / "model") as folder:
        (folder / "config.json").touch()
        raise RuntimeError
    assert list(tmp_path.iterdir()) == []


def test_writing_into_an_existing_folder_keeps_the_files_of_other_names(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "config.json").write_text("old")
    with atomic_directory(tmp_path) as folder:
        (folder / "config.json").write_text("new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.txt": "mine", "config.json": "new"}


def test_a_missing_extra_names_the_install_command():
    with pytest.raises(MissingExtraError, match=r"pip install 'hf-crosslingual\[paths\]'"):
        require("a_module_that_is_not_installed", "paths")


def test_a_recipe_takes_overrides_and_exponents(tmp_path):
    (tmp_path / "recipe.yaml").write_text("training:\n  rate: 1e-3\n  epochs: 2\n")
    recipe = read_recipe(tmp_path / "recipe.yaml", ["training.epochs=5", "model.size=8"])
    assert recipe == {"training": {"rate": 0.001, "epochs": 5}, "model": {"size": 8}}


def test_a_recipe_extends_another_key_by_key(tmp_path):
    (tmp_path / "a.yaml").write_text("name: a\ndata: {size: 1, mix: {x: 1, y: 1}}\ntraining: {seed: 0}\n")
    (tmp_path / "b.yaml").write_text("extends: a.yaml\nname: b\ndata: {mix: {z: 2}}\n")
    expected = {"name": "b", "data": {"size": 1, "mix": {"z": 2}}, "training": {"seed": 3}}
    assert read_recipe(tmp_path / "b.yaml", ["training.seed=3"]) == expected
    (tmp_path / "a.yaml").write_text("extends: b.yaml\n")
    with pytest.raises(InputError, match="leads back"):
        read_recipe(tmp_path / "b.yaml")
    (tmp_path / "a.yaml").unlink()
    with pytest.raises(InputError, match=r"a\.yaml"):
        read_recipe(tmp_path / "b.yaml")


def test_the_hub_client_reads_a_card_and_its_results(tmp_path):
    sources = [Source("Open list", "CC BY 4.0"), Source("Closed list", "CC BY-NC 4.0")]
    Card("T", "S", "mit", ["no", "nan", "ber"], sources, "Use", "Limits", [Result("Set", "F1", 51.5)]).write(tmp_path)
    card = ModelCard.load(tmp_path / "README.md")
    assert card.data.language == ["no", "nan"]
    assert [(result.dataset_name, result.metric_value) for result in card.data.eval_results] == [("Set", 51.5)]
    assert "**Non-commercial sources:** Closed list." in card.text
