import json
import shutil

import pytest
import yaml
from safetensors.torch import load_file, save_file

from hf_lexrel.cli import main
from hf_lexrel.training.cross_encoder import run as training

LABELLED = [
    ("dog", "perro", "equivalence"),
    ("dog", "Tier", "forward_entailment"),
    ("animal", "perro", "backward_entailment"),
    ("hot", "froid", "exclusion"),
    ("null", "民主", "other"),
]


@pytest.fixture
def lexrel(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out, err

    return run


def write_table(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def test_a_file_gives_what_its_pairs_give_one_by_one(lexrel, saved_model, tmp_path):
    table = write_table(tmp_path / "pairs.tsv", [("Y", "X"), ("Tier", "dog"), ("ice cream", "null")])
    _, rows, _ = lexrel("classify", "--input", table, "--model", saved_model, "--json")
    _, (single,), _ = lexrel("classify", "null", "ice cream", "--model", saved_model, "--json")
    assert [(row["x"], row["y"]) for row in rows] == [("dog", "Tier"), ("null", "ice cream")]
    assert list(single) == ["x", "y", "relation", "probabilities", "evidence"]
    assert rows[1]["probabilities"] == pytest.approx(single["probabilities"], abs=1e-5)
    _, text, _ = lexrel("classify", "null", "ice cream", "--model", saved_model)
    assert text.split("\t")[:3] == ["null", "ice cream", single["relation"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["classify"], "found 0"),
        (["classify", "ice", "cream", "helado"], "Quote"),
        (["classify", "dog", " "], "y is empty"),
        (["classify", "dog", "perro", "--input", "empty.tsv"], "one or the other"),
        (["classify", "--input", "missing.tsv"], "missing.tsv"),
        (["classify", "--input", "empty.tsv"], "empty.tsv"),
        (["classify", "dog", "perro", "--batch-size", "0"], "at least 1"),
        (["classify", "dog", "perro", "--device", "abacus"], "abacus"),
        (["classify", "dog", "perro", "--paths", "empty.tsv"], "reads no dependency paths"),
        (["evaluate", "--input", "labels.tsv"], "line 2: found the unknown label 'cousin'"),
        (["evaluate", "--dataset", "development"], "--data-dir"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(lexrel, saved_model, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "empty.tsv", [])
    write_table(tmp_path / "labels.tsv", [LABELLED[0], ("dog", "Tier", "cousin")])
    status, out, err = lexrel(*arguments, "--model", saved_model)
    (error,) = (line for line in err.splitlines() if "read as a header" not in line and "found no header" not in line)
    assert (status, out) == (2, "")
    assert message in error


@pytest.fixture
def recipe(tiny_encoder, tmp_path):
    table = str(write_table(tmp_path / "train.tsv", LABELLED * 8))
    settings = {
        "model_type": "cross_encoder",
        "model": {"encoder": str(tiny_encoder), "separate_layers": 1, "head_size": 16},
        "data": {"train_file": table, "validation_file": table},
        "training": {"learning_rate": 0.005, "num_train_epochs": 8},
    }
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(settings))
    return tmp_path / "recipe.yaml"


@pytest.mark.parametrize("setting", ["model.adapter_rank=null", "model.adapter_rank=8", "data.candidates=2"])
def test_a_trained_model_knows_its_pairs_and_scores_as_training_said(lexrel, recipe, tmp_path, setting):
    output = tmp_path / "model"
    _, (summary,), _ = lexrel("train", "--recipe", recipe, "--output", output, "--set", setting, "--json")
    _, (scores,), _ = lexrel("evaluate", "--input", tmp_path / "train.tsv", "--model", output, "--json")
    assert scores["f1"] == 1
    assert scores["majority_f1"] == pytest.approx(1 / 5 * 1 / 3)
    assert scores["calibration_error"] == pytest.approx(summary["development"]["calibration_error"], abs=1e-5)
    assert (output / "adapter.safetensors").is_file() == setting.endswith("8")
    assert "model-index" in (output / "README.md").read_text()
    assert not (tmp_path / "model.checkpoints").exists()


def test_a_student_learns_from_the_teacher_alone(lexrel, recipe, tiny_encoder, tmp_path):
    teacher = f"teacher={{encoder: {tiny_encoder}, alpha: 1, epochs: 60}}"
    _, (summary,), _ = lexrel("train", "--recipe", recipe, "--output", tmp_path / "model", "--set", teacher, "--json")
    assert summary["development"]["f1"] == 1


@pytest.mark.parametrize("budget", ["training.num_train_epochs=8", "training.max_steps=37"])
def test_a_run_interrupted_after_its_last_step_resumes_without_another(lexrel, recipe, tmp_path, monkeypatch, budget):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    command = ["train", "--recipe", recipe, "--output", tmp_path / "model", "--json", "--set", budget]
    with monkeypatch.context() as patch:
        patch.setattr(training, "_calibrate", interrupt)
        assert lexrel(*command)[0] == 130
    assert not (tmp_path / "model").exists()
    status, _, err = lexrel(*command, "--resume", "--train", write_table(tmp_path / "other.tsv", LABELLED * 7))
    assert status == 2 and "the training pairs differ" in err
    monkeypatch.setattr("accelerate.optimizer.AcceleratedOptimizer.step", interrupt)
    _, (summary,), _ = lexrel(*command, "--resume")
    assert summary["development"]["f1"] == 1


def test_a_cross_encoder_reads_its_pairs_as_the_options_say(lexrel, recipe, tmp_path):
    rows = "".join(f"{label}|{x}|é|{y}\n" for x, y, label in LABELLED * 8)
    (table := tmp_path / "pairs.txt").write_text(rows, encoding="utf-32-be")
    options = [
        "--train",
        table,
        "--validation",
        table,
        "--columns",
        "2,4,1",
        "--delimiter",
        "|",
        "--encoding",
        "utf-32-be",
    ]
    assert lexrel("train", "--recipe", recipe, "--output", tmp_path / "model", *options, "--json")[0] == 0
    _, (scores,), _ = lexrel("evaluate", "--input", tmp_path / "train.tsv", "--model", tmp_path / "model", "--json")
    assert scores["f1"] == 1


@pytest.mark.parametrize(
    ("setting", "message"),
    [("model.depth=2", "separate_layers"), ("model.separate_layers=9", "0 to 2"), ("data.mix.puns=1", "antonyms")],
)
def test_a_bad_recipe_is_explained(lexrel, recipe, tmp_path, setting, message):
    status, _, err = lexrel("train", "--recipe", recipe, "--output", tmp_path / "model", "--set", setting)
    assert status == 2
    assert message in err


@pytest.fixture
def encoder(tiny_encoder, tmp_path):
    """A copy that a test may change."""
    return shutil.copytree(tiny_encoder, tmp_path / "encoder")


@pytest.fixture(params=["cross-encoder", "cross-encoder with candidates", "lexnet"])
def over_encoder(request, recipe, encoder, tmp_path):
    """A short training of each kind of model that stands on an encoder."""
    options = ["--recipe", recipe, f"--set=data.candidates={1 + request.param.endswith('candidates')}"]
    if request.param == "lexnet":
        options = ["--train", tmp_path / "train.tsv", "--validation", tmp_path / "train.tsv"]
    return ["train", "--encoder", encoder, "--output", tmp_path / "model", "--set=training.max_steps=2", *options]


def test_a_run_does_not_resume_over_an_encoder_that_has_changed(lexrel, over_encoder, encoder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("hf_crosslingual.training.run.Run.saving", interrupt)
        assert lexrel(*over_encoder)[0] == 130
    file = encoder / "model.safetensors"
    original = file.read_bytes()
    save_file({name: -weight for name, weight in load_file(file).items()}, file, {"format": "pt"})
    status, _, err = lexrel(*over_encoder, "--resume")
    assert status == 2 and "is from another run" in err
    file.write_bytes(original)
    assert lexrel(*over_encoder, "--resume")[0] == 0


def test_a_run_that_diverges_leaves_the_earlier_model(lexrel, over_encoder, tmp_path, contents):
    assert lexrel(*over_encoder)[0] == 0
    before = contents(tmp_path / "model")
    status, _, err = lexrel(*over_encoder, "--set=training.learning_rate=1e30", "--set=training.max_steps=6")
    assert status == 2 and "diverged" in err
    assert contents(tmp_path / "model") == before


def test_an_adapter_keeps_no_tokenizer_or_weights_of_the_model_that_it_replaces(lexrel, recipe, encoder, tmp_path):
    output = tmp_path / "model"
    assert lexrel("train", "--recipe", recipe, "--output", output, "--set=training.max_steps=1")[0] == 0
    (output / "notes.txt").write_text("mine")
    tokenizer = json.loads((encoder / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    vocabulary["dog"], vocabulary["hot"] = vocabulary["hot"], vocabulary["dog"]
    (encoder / "tokenizer.json").write_text(json.dumps(tokenizer))
    options = ["--encoder", encoder, "--set=model.adapter_rank=8"]
    assert lexrel("train", "--recipe", recipe, "--output", output, *options)[0] == 0
    _, (scores,), _ = lexrel("evaluate", "--input", tmp_path / "train.tsv", "--model", output, "--json")
    assert scores["f1"] == 1
    assert (output / "notes.txt").exists() and not (output / "model.safetensors").exists()


def test_a_model_is_not_saved_over_its_own_encoder(lexrel, over_encoder, encoder, contents):
    before = contents(encoder)
    status, _, err = lexrel(*over_encoder, "--output", encoder)
    assert status == 2 and "is also an input" in err
    assert contents(encoder) == before


@pytest.mark.parametrize("name", ["tokenizer.json", "model.safetensors"])
def test_an_encoder_with_a_truncated_file_is_named(lexrel, over_encoder, encoder, name):
    (encoder / name).write_bytes((encoder / name).read_bytes()[:50])
    status, _, err = lexrel(*over_encoder)
    assert status == 2 and f"{encoder}: the model cannot be loaded" in err


def test_the_card_claims_calibration_only_after_validation(lexrel, recipe, tmp_path):
    command = ["train", "--recipe", recipe, "--output", tmp_path / "model", "--set=training.max_steps=1"]
    for options, claim in [([], "are calibrated"), (["--set=data.validation_file=null"], "are not calibrated")]:
        assert lexrel(*command, *options)[0] == 0
        assert claim in (tmp_path / "model" / "README.md").read_text()


def test_no_epochs_save_the_untrained_model(lexrel, recipe, tmp_path):
    output = tmp_path / "model"
    assert lexrel("train", "--recipe", recipe, "--output", output, "--set=training.num_train_epochs=0")[0] == 0
    assert lexrel("classify", "dog", "Tier", "--model", output)[0] == 0
