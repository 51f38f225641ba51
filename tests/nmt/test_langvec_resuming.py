"""`langvec train` resumes its own run exactly, and never writes over another."""

import json
import os
import shutil
import signal

import pytest
import torch
from safetensors.torch import load_file

from hf_langvec.cli import main


def assert_same_weights(first, second):
    torch.testing.assert_close(*(load_file(folder / "model.safetensors") for folder in (first, second)), rtol=0, atol=0)


@pytest.fixture
def finished(tmp_path, train_arguments):
    assert main(["train", *train_arguments(tmp_path / "finished")]) == 0
    return tmp_path / "finished"


def test_a_run_killed_in_a_checkpoint_resumes_to_the_same_weights(
    finished, tmp_path, train_arguments, harmed_run, capsys
):
    killed, broken = tmp_path / "killed", tmp_path / "broken"
    assert harmed_run("hf_langvec", "SIGKILL", 3, ["train", *train_arguments(killed)]).returncode == -signal.SIGKILL
    assert sorted(os.listdir(killed)) == ["checkpoint-3", "checkpoint-6", "checkpoint-9"]
    shutil.copytree(killed, broken)

    assert main(["train", *train_arguments(killed)]) == 0
    assert f"Resuming from {killed / 'checkpoint-6'}" in capsys.readouterr().err
    assert_same_weights(finished, killed)

    os.truncate(broken / "checkpoint-6" / "optimizer.pt", 1000)
    assert main(["train", *train_arguments(broken, "training.save_steps=5")]) == 0
    assert "checkpoint-6 is broken" in capsys.readouterr().err
    assert_same_weights(finished, broken)
    assert {path.name for path in broken.glob("checkpoint-*")} == {"checkpoint-10", "checkpoint-12"}


def test_a_finished_run_trains_on_only_with_a_larger_budget(finished, train_arguments, contents, capsys):
    before = contents(finished)
    assert main(["train", *train_arguments(finished, "training.logging_steps=7")]) == 0
    assert "no step was taken" in capsys.readouterr().err
    assert contents(finished) == before
    assert main(["train", *train_arguments(finished, "training.max_steps=15")]) == 0
    assert json.loads((finished / "training.json").read_text())["steps"] == 15


def test_another_run_is_refused_by_name_and_touches_nothing(finished, train_arguments, contents, capsys):
    before = contents(finished)
    settings = ["corpus.max_verses=80", "training.seed=1", "training.learning_rate=0.5", "batches.tokens=90"]
    for setting in [*settings, "model.hidden_size=9", "training.max_steps=5", "training.decay_share=0.1"]:
        assert main(["train", *train_arguments(finished, setting)]) == 2
        assert f"{setting.partition('=')[0]} was" in capsys.readouterr().err
    assert contents(finished) == before


def test_the_bibles_may_move_but_not_change(finished, train_arguments, toy, toy_corpus, tmp_path, capsys):
    moved = shutil.copytree(toy_corpus, tmp_path / "moved")
    command = ["train", *train_arguments(finished), "--data-dir", str(moved)]
    assert main(command) == 0
    toy.write(moved / "corpus" / "deu-second.txt", toy.verses("nld"))
    assert main(command) == 2
    assert "the Bibles differ" in capsys.readouterr().err


@pytest.mark.parametrize("is_finished", [True, False])
def test_a_checkpoint_without_a_fingerprint_resumes_but_never_under_another_tokenizer(
    tmp_path, toy, train_arguments, forget_fingerprints, contents, capsys, is_finished
):
    """Both corpora fill both vocabularies, so the model's shape cannot tell them apart."""
    for language in ("eng", "deu", "kor"):
        toy.write(tmp_path / "bibles" / f"{language}.txt", toy.verses(language))
    output = tmp_path / "run"
    sizes = ["corpus.source_vocab_size=40", "corpus.english_vocab_size=40"]
    command = ["train", *train_arguments(output, *sizes), "--data-dir", str(tmp_path / "bibles")]
    assert main(command) == 0
    forget_fingerprints(output)
    if not is_finished:
        shutil.rmtree(output / "checkpoint-12")
        (output / "tokenizer.json").unlink()
    before = contents(output)
    assert main([*command, "--set=corpus.max_verses=40"]) == 2
    assert "tokenizer" in capsys.readouterr().err.splitlines()[-1]
    assert contents(output) == before
    assert main([*command, "--set=training.max_steps=14"]) == 0
    assert "has no fingerprint" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["tokenizer.json", "corpus.json", "00001.arrow"])
def test_a_truncated_cache_file_is_made_again(tmp_path, train_arguments, assets_cache, name):
    command = ["train", *train_arguments(tmp_path / "run", "corpus.languages=[deu, kor]")]
    assert main(command) == 0
    (file,) = assets_cache.glob(f"**/corpora/*/*/{name}")
    whole = file.read_bytes()
    os.truncate(file, 50)
    assert main(command) == 0
    assert file.read_bytes() == whole


def test_a_truncated_sample_is_read_again_and_a_truncated_tokenizer_is_named(
    translation_model, toy_corpus, assets_cache, tmp_path, capsys
):
    model = shutil.copytree(translation_model, tmp_path / "model")
    command = ["extract", "--model", str(model), str(toy_corpus / "corpus" / "deu-toy.txt"), "--json"]
    assert main(command) == 0
    expected = capsys.readouterr().out
    samples = list(assets_cache.glob("**/samples/*/*.arrow"))
    for sample in samples:
        os.truncate(sample, 50)
    assert samples and main(command) == 0 and capsys.readouterr().out == expected
    os.truncate(model / "tokenizer.json", 50)
    assert main(command) == 2
    assert "its tokenizer cannot be read" in capsys.readouterr().err
