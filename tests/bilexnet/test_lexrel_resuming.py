"""`lexrel train --resume` continues its own run exactly, and refuses another."""

import json
import os
import shutil

import pytest
import torch
from safetensors.torch import load_file

from hf_crosslingual.training.progress import StderrProgress
from hf_lexrel.cli import main
from hf_lexrel.training.recipe import RECIPE_FOLDER


@pytest.fixture
def command(tmp_path, quick):
    def arguments(*options, output="model"):
        fixed = ["train", "--output", tmp_path / output, "--paths", *quick, "--language", "hi"]
        return [*map(str, fixed), "--set=training.num_train_epochs=3", *map(str, options)]

    return arguments


@pytest.fixture
def interrupted(command, tmp_path, monkeypatch):
    """The checkpoints of two epochs out of three."""

    def interrupt(self, args, state, control, **kwargs):
        if state.global_step == 8:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(StderrProgress, "on_step_end", interrupt)
        assert main(command()) == 130
    assert os.listdir(tmp_path) == ["model.checkpoints"]
    return tmp_path / "model.checkpoints"


@pytest.mark.parametrize(
    ("harm", "status", "left"), [("SIGKILL", -9, [3, 6, 9]), ("SIGTERM", 143, [3, 6]), ("full disk", 2, [3, 6])]
)
def test_a_run_that_dies_in_a_checkpoint_resumes_to_the_same_weights(command, harmed_run, tmp_path, harm, status, left):
    process = harmed_run("hf_lexrel", harm, 3, command())
    assert process.returncode == status and "Traceback" not in process.stderr
    assert ("Is the disk full?" in process.stderr) == (harm == "full disk")
    assert os.listdir(tmp_path) == ["model.checkpoints"]
    assert sorted(os.listdir(tmp_path / "model.checkpoints")) == [f"checkpoint-{step}" for step in left]
    assert main(command("--resume")) == main(command(output="whole")) == 0
    assert sorted(os.listdir(tmp_path)) == ["model", "whole"]
    torch.testing.assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("model", "whole")))


def test_another_run_is_refused_by_name_and_touches_nothing(command, interrupted, toy, tmp_path, contents, capsys):
    (other_vectors := tmp_path / "other.vec").write_text((toy / "hi.vec").read_text().replace("0.", "1."))
    before = contents(tmp_path)
    for options, message in [
        (["--seed", 1], "training.seed was 0 and is now 1"),
        (["--set=training.per_device_train_batch_size=50"], "batch_size was 100"),
        (["--set=training.learning_rate=0.5"], "learning_rate was 0.03"),
        (["--set=training.num_train_epochs=1"], "num_train_epochs was 3"),
        (["--set=loss.alpha=0.5"], "loss.alpha was 0.75"),
        (["--dictionary", toy / "dictionary.tsv"], "the training pairs differ"),
        (["--paths", toy / "paths" / "en.tsv"], "the paths differ"),
        (["--vectors", toy / "en.vec", other_vectors], "the word vectors differ"),
    ]:
        assert main(command("--resume", *options)) == 2
        assert message in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_a_run_keeps_its_own_settings_when_the_packaged_recipe_changes(
    command, interrupted, tmp_path, monkeypatch, capsys
):
    assert main(command(output="whole")) == 0
    recipe = shutil.copytree(RECIPE_FOLDER, tmp_path / "recipes") / "bilexnet.yaml"
    recipe.write_text(recipe.read_text().replace("alpha: 0.75", "alpha: 0.1").replace("seed: 0", "seed: 7"))
    for module in ("recipe", "run"):
        monkeypatch.setattr(f"hf_lexrel.training.{module}.RECIPE_FOLDER", recipe.parent)
    assert main(command("--resume", "--seed", 7)) == main(command("--resume", "--recipe", "bilexnet-paper")) == 2
    assert main(command("--resume")) == 0
    assert "loss.alpha is 0.75" in capsys.readouterr().err
    torch.testing.assert_close(*(load_file(tmp_path / name / "model.safetensors") for name in ("model", "whole")))


def test_files_may_move_and_the_budget_may_rise(command, interrupted, toy, tmp_path, capsys):
    moved = shutil.copy(toy / "hi.vec", tmp_path / "moved.vec")
    assert main(command("--resume", "--vectors", toy / "en.vec", moved, "--set=training.num_train_epochs=4")) == 0
    assert "checkpoint-6" in capsys.readouterr().err
    assert json.loads((tmp_path / "model" / "training.json").read_text())["log"][-1]["step"] == 12


def test_a_checkpoint_without_a_fingerprint_resumes_with_a_warning(command, interrupted, forget_fingerprints, capsys):
    forget_fingerprints(interrupted)
    assert main(command("--resume", "--set=model.hidden_size=8")) == 2
    assert "another hidden_size" in capsys.readouterr().err
    assert main(command("--resume", "--set=training.num_train_epochs=1")) == 2
    assert "it has run 2 epochs" in capsys.readouterr().err
    assert main(command("--resume")) == 0
    assert "has no fingerprint" in capsys.readouterr().err


def test_a_forgotten_resume_is_refused_before_anything_is_lost(command, interrupted, contents, monkeypatch, capsys):
    def interrupt(*args, **kwargs):
        raise KeyboardInterrupt

    before = contents(interrupted)
    monkeypatch.setattr(StderrProgress, "on_step_end", interrupt)
    assert main(command()) == 2
    assert "--resume continues it" in capsys.readouterr().err
    assert main(command("--overwrite")) == 130  # the old checkpoints stay until the new run has one
    assert contents(interrupted) == before


def test_a_checkpoint_without_a_fingerprint_refuses_other_vectors(
    command, interrupted, forget_fingerprints, toy, tmp_path, capsys
):
    forget_fingerprints(interrupted)
    (other_vectors := tmp_path / "other.vec").write_text((toy / "hi.vec").read_text().replace("0.", "1."))
    assert main(command("--resume", "--vectors", toy / "en.vec", other_vectors)) == 2
    assert "other word vectors" in capsys.readouterr().err
