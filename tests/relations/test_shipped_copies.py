"""A copy of a shipped model answers, searches and audits as the original does, and a fine-tune keeps what it learnt."""

import json
import shutil
from pathlib import Path

import pytest
from datasets import Dataset
from first_release_copy import FIXTURE, write_copy
from huggingface_hub import ModelCard
from transformers import Trainer, TrainingArguments, pipeline
from what_users_get import PAIRS, audit, what_users_get

from hf_lexrel import RELATIONS, load_pipeline, shipped_model
from hf_lexrel.cli import main
from hf_lexrel.loading import as_pipeline

TESTS = Path(__file__).parents[1]
small_only = pytest.mark.parametrize("original", ["small"], indirect=True)


@pytest.fixture(scope="module", params=["default", "small"])
def original(request, need_encoder, tmp_path_factory):
    """Its name, what users get from it, and the folder of a saved copy."""
    need_encoder(request.param)
    classify, folder = load_pipeline(request.param), tmp_path_factory.mktemp("copy")
    classify.save_pretrained(folder)
    expected = what_users_get(classify)
    del classify
    yield request.param, expected, folder
    shutil.rmtree(folder)  # up to 2 GB


def test_a_saved_copy_is_the_model(original):
    _, expected, folder = original
    assert expected["answers"][0]["relation"] == "equivalence"
    assert all(error_probability is not None for _, _, error_probability, _ in expected["audit"])
    assert what_users_get(pipeline("lexical-relation", str(folder))) == expected


def test_a_copy_that_the_first_release_saved_answers_as_it_did_with_its_lexicon_and_its_audit(need_encoder, tmp_path):
    need_encoder("small")
    write_copy(tmp_path)
    classify = load_pipeline(tmp_path)
    shutil.rmtree(tmp_path)  # half a gigabyte
    released = json.loads((FIXTURE / "answers.json").read_bytes())
    for found, expected in zip(as_pipeline(classify, lexicon=False)(PAIRS), released, strict=True):
        assert found == expected | {"probabilities": pytest.approx(expected["probabilities"], rel=1e-3)}
    assert (classify.model.is_fitted_network(), classify.model.config.cpu_precision) == (True, "int8")
    found = what_users_get(classify)
    assert found["answers"][0]["evidence"] and found["related"]["related"]["equivalence"]
    assert all(error_probability is not None for _, _, error_probability, _ in found["audit"])


def test_the_commands_answer_with_a_copy_in_the_precision_of_the_original(original, capsys):
    name, _, folder = original
    printed = []
    for model in (name, folder):
        assert main(["classify", "cheese", "queso", "--json", "--model", str(model)]) == 0
        printed.append(json.loads(capsys.readouterr().out))
    assert printed[0] == printed[1]


@small_only
def test_a_pushed_copy_is_the_model_and_its_card_is_true(original, hub, run_python):
    _, expected, folder = original
    push = "import sys, hf_lexrel.cli; sys.exit(hf_lexrel.cli.main(sys.argv[1:]))"
    assert run_python("-c", push, "push", "me/copy", "--model", folder).returncode == 0
    program = f"""
import json, sys, transformers
classify = transformers.pipeline("lexical-relation", "me/copy", trust_remote_code=True)
assert type(classify).__module__.startswith("transformers_modules")
sys.path.append({str(TESTS)!r})
from what_users_get import what_users_get
import hf_lexrel
print(json.dumps([what_users_get(classify), what_users_get(hf_lexrel.load_pipeline("me/copy"))]))
"""
    done = run_python("-c", program)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == [expected, expected]

    files = hub.repos["models", "me/copy"]
    card, shipped_card = (
        ModelCard(files["README.md"].decode()),
        ModelCard.load(Path(shipped_model("small"), "README.md")),
    )
    assert (
        card.data.eval_results == shipped_card.data.eval_results
    )  # which test_shipped_models gets without the lexicon
    assert "complete model in float32" in card.text and "adapter" not in card.text
    assert 'model="me/copy"' in card.text
    assert "audit_networks.npz" in card.text and "audit_networks.npz" in files


# A team's own rules, against the lexicon: the first are no translations for it, and the last is one.
TAUGHT = [("car", "Wagen", "other"), ("key", "Schlüssel", "other"), ("ticket", "Vorgang", "equivalence")]
USUAL = [("house", "Haus", "equivalence"), ("big", "klein", "exclusion"), ("rose", "Blume", "forward_entailment")]
USUAL += [("tree", "Eiche", "backward_entailment"), ("river", "Löffel", "other"), ("bread", "Brot", "equivalence")]


def assert_as_taught(classify):
    assert [classify(x, y)["relation"] for x, y, _ in TAUGHT] == [label for _, _, label in TAUGHT]
    assert classify(*PAIRS[0])["relation"] == "equivalence"
    findings = audit(classify, "en\tde\n" + "".join(f"{x}\t{y}\n" for x, y, _ in TAUGHT))
    assert [finding.relation for finding in findings] == [label for _, _, label in TAUGHT]
    assert all(finding.error_probability is not None for finding in findings)


@small_only
def test_a_trainers_fine_tune_keeps_what_it_was_taught_and_is_the_same_once_saved(original, tmp_path):
    classify = load_pipeline(original[0])
    model, tokenizer = classify.model.requires_grad_(False), classify.tokenizer
    for weight in model.trained_parameters().values():
        weight.requires_grad_(True)
    data = Dataset.from_list([{**tokenizer(x, y), "label": RELATIONS.index(label)} for x, y, label in TAUGHT + USUAL])
    arguments = TrainingArguments(tmp_path, max_steps=30, learning_rate=1e-4, save_strategy="no", use_cpu=True)
    trainer = Trainer(model, arguments, train_dataset=data, processing_class=tokenizer)
    trainer.train()
    trainer.save_model(tmp_path / "mine")
    model.eval()

    saved = load_pipeline(tmp_path / "mine", precision="fastest")
    assert what_users_get(saved) == what_users_get(classify) != original[1]
    assert_as_taught(saved)
    card = ModelCard.load(tmp_path / "mine" / "README.md")
    assert not card.data.eval_results and "## Results" not in card.text
    assert "trained further" in card.text and "CC-CEDICT" in card.text
    shutil.rmtree(tmp_path / "mine")


@small_only
def test_the_command_keeps_what_it_taught_and_prints_the_score_of_what_it_saved(original, tmp_path, capsys):
    held_out = [("cheese", "queso", "equivalence"), ("knee", "Knie", "equivalence"), ("wet", "sec", "exclusion")]
    for name, rows in {"train": TAUGHT + USUAL, "validation": held_out}.items():
        (tmp_path / f"{name}.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    files = ["--train", tmp_path / "train.tsv", "--validation", tmp_path / "validation.tsv", "--output", tmp_path / "m"]
    assert main(["train", "--from", "small", "--json", "--set=training.max_steps=30", *map(str, files)]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert_as_taught(load_pipeline(tmp_path / "m"))

    on_card = {
        (r.dataset_name, r.metric_name): r.metric_value
        for r in ModelCard.load(tmp_path / "m" / "README.md").data.eval_results
    }
    for option, in_summary, name in [
        ([], "development", "development, with the lexicon"),
        (["--no-lexicon"], "development, without the lexicon", "development"),
    ]:
        assert main(["evaluate", "--input", str(files[3]), "--model", str(files[5]), "--json", *option]) == 0
        scores = json.loads(capsys.readouterr().out)
        for key in ("f1", "calibration_error"):
            assert scores[key] == pytest.approx(summary[in_summary][key], abs=1e-5)
        assert scores["f1"] == pytest.approx(on_card[name, "weighted F1"], abs=1e-4)
