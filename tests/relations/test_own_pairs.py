import json
import random

import pytest

from hf_lexrel import load_pipeline, load_recipe
from hf_lexrel.cli import main
from hf_lexrel.training.cross_encoder.own_pairs import with_a_budget
from hf_lexrel.training.cross_encoder.recipe import Recipe

WHOLES, PARTS = ["dog", "perro", "animal", "Tier", "null", "café"], ["hot", "cold", "froid", "ice", "cream", "helado"]
RULED = [(x, y, "part_of") for x in PARTS for y in WHOLES] + [(y, x, "has_part") for x in PARTS for y in WHOLES]


@pytest.fixture
def go_on(saved_model, tmp_path, capsys):
    def run(rows, *options):
        (tmp_path / "mine.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
        files = ["--from", saved_model, "--train", tmp_path / "mine.tsv", "--output", tmp_path / "mine"]
        return main(["train", *map(str, files), *options]), *capsys.readouterr()

    return run


def test_a_model_goes_on_to_learn_labels_of_ones_own_that_have_a_direction(go_on, tmp_path):
    status, out, err = go_on(
        RULED, "--json", "--set", "training.learning_rate=0.005", "--set", "training.max_steps=150"
    )
    summary = json.loads(out)
    assert status == 0
    assert summary["examples"] + summary["development"]["pairs"] == len(RULED)
    assert summary["before"]["pairs"] == summary["development"]["pairs"]
    assert summary["development"]["f1"] > 0.9
    assert "commonest label" not in err
    answers = load_pipeline(tmp_path / "mine")([("ice", "dog"), ("dog", "ice")])
    assert [answer["relation"] for answer in answers] == ["part_of", "has_part"]


@pytest.mark.parametrize(("pairs", "fewest_steps", "most_epochs"), [(50, 20, 8), (200, 80, 8), (50_000, 1000, 2)])
def test_the_budget_suits_the_number_of_pairs(tmp_path, pairs, fewest_steps, most_epochs):
    (tmp_path / "mine.tsv").write_text("".join(f"x{number}\ty{number}\tother\n" for number in range(pairs)))
    recipe = Recipe.from_dict(load_recipe("fine-tune", [f"data.train_file={tmp_path / 'mine.tsv'}"]))
    budget = with_a_budget(recipe, None).training
    assert budget["num_train_epochs"] <= most_epochs
    assert budget["num_train_epochs"] * pairs / budget["per_device_train_batch_size"] >= fewest_steps


def test_a_run_that_gains_nothing_warns_and_prints_both_scores(go_on):
    rng = random.Random(0)
    noise = [(x, y, rng.choice(["equivalence", "other"])) for x, y, _ in RULED]
    status, out, err = go_on(noise, "--set", "training.learning_rate=0")
    assert status == 0
    assert "no better than the model that it started from" in err
    assert "before: " in out
    assert "after: " in out


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (RULED[34:38], "at least 10"),
        (RULED[:20], "found 1 different labels"),
        ([("dog", "Tier", "other"), ("dog", "perro", "equivalance")], "a typo for equivalence"),
    ],
    ids=["few", "alike", "mistyped"],
)
def test_pairs_that_can_teach_nothing_are_refused(go_on, rows, message):
    status, _, err = go_on(rows)
    assert status == 2
    assert message in err


def test_setting_the_epochs_keeps_a_batch_size_that_suits_the_pairs(tmp_path):
    (tmp_path / "mine.tsv").write_text("".join(f"x{number}\ty{number}\tother\n" for number in range(2000)))
    settings = [f"data.train_file={tmp_path / 'mine.tsv'}", "training.num_train_epochs=1"]
    budget = with_a_budget(Recipe.from_dict(load_recipe("fine-tune", settings)), None).training
    assert (budget["num_train_epochs"], budget["per_device_train_batch_size"]) == (1, 64)


def test_a_setting_that_the_start_decides_is_refused(go_on):
    status, _, err = go_on(RULED, "--set", "model.separate_layers=0")
    assert status != 0
    assert "keeps the shape of its model" in err
