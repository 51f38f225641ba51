"""`find_related`, `evaluate_model` and `train` as Python calls: what their commands do, with data sets too."""

import json

import pytest
from datasets import ClassLabel, Dataset, DatasetDict
from transformers import AutoModel, dynamic_module_utils, pipeline

from hf_crosslingual import InputError
from hf_lexrel import Search, evaluate_model, find_related, load_pipeline, load_recipe, read_labelled_pairs, train
from hf_lexrel.cli import main

LABELLED = [
    ("dog", "perro", "equivalence"),
    ("dog", "Tier", "forward_entailment"),
    ("animal", "perro", "backward_entailment"),
    ("hot", "froid", "exclusion"),
    ("null", "民主", "other"),
    ("ice cream", "helado", "other"),
]
WORDS = ["perro", "animal", "helado", "frío", "caliente"]


def as_dataset(rows, names=("x", "y", "label")):
    """Its classes are numbered alphabetically, which is not the order of the five relations."""
    return Dataset.from_list([dict(zip(names, row, strict=True)) for row in rows]).class_encode_column("label")


@pytest.fixture(scope="module")
def classify(saved_model):
    return load_pipeline(saved_model)


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        assert capsys.readouterr().out == ""
        assert main([*map(str, arguments), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_the_records_of_a_search_are_what_the_command_prints(saved_model, printed, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS), encoding="utf-8")
    found = find_related(["dog", "hot"], ("en", "Spanish"), among=WORDS, top=2, model=saved_model)
    options = ["--languages", "en,es", "--among", tmp_path / "words.txt", "--top", 2, "--model", saved_model]
    assert list(found.records()) == printed("related", "dog", "hot", *options)
    assert found.related[0]["equivalence"][0].term == "perro"
    frame = found.to_frame()
    assert frame.iloc[0].tolist() == ["dog", "equivalence", *found.related[0]["equivalence"][0]]
    assert len(frame) == sum(len(answers) for lists in found.related for answers in lists.values())


def test_a_search_takes_its_terms_and_its_words_in_any_form(classify):
    expected = find_related("dog", "en,es", among=WORDS, model=classify)
    words = Dataset.from_dict({"en": list("abcdef"), "es": [*WORDS, None]})
    terms = Dataset.from_dict({"id": [7], "term": ["dog"]})
    assert find_related(terms, "en,es", among=words, model=classify) == expected
    assert find_related(terms["term"], "en,es", among=words["es"], model=classify.model) == expected
    assert [Search(classify, ("en", "es"), words)("dog")] == list(expected.records())
    assert list(find_related([], "en,es", model=classify).to_frame()) == list(expected.to_frame())


def test_a_loaded_pipeline_keeps_its_own_choices(saved_model, classify):
    alone = pipeline("lexical-relation", str(saved_model), lexicon=False, top_k=1)
    assert find_related("dog", "en,es", model=alone) == find_related("dog", "en,es", model=classify)
    assert evaluate_model(LABELLED, model=alone) == evaluate_model(LABELLED, model=classify, lexicon=False)
    assert evaluate_model(LABELLED, model=alone) != evaluate_model(LABELLED, model=classify)
    assert "evidence" not in alone("dog", "perro") and "evidence" in classify("dog", "perro")


def test_the_records_of_an_evaluation_are_what_the_command_prints(saved_model, classify, printed, tmp_path):
    (table := tmp_path / "pairs held out").write_text("".join("\t".join(row) + "\n" for row in LABELLED), "utf-8")
    result = evaluate_model(table, dataset="plain", ignore_label="exclusion", model=saved_model)
    options = ["--dataset", "plain", "--ignore-label", "exclusion", "--model", saved_model]
    assert list(result.records()) == printed("evaluate", "--input", table, *options)
    right = [classify(x, y)["relation"] == label for x, y, label in LABELLED]
    assert (result.scores[-1].dataset, result.scores[-1].accuracy) == (str(table), pytest.approx(sum(right) / 6))
    frame = result.to_frame()
    assert frame["other_f1"].tolist() == [scores.per_relation["other"]["f1"] for scores in result.scores]


def test_an_evaluation_takes_its_pairs_in_any_form(saved_model, classify, tmp_path):
    expected = evaluate_model(LABELLED, model=classify)
    table = as_dataset(LABELLED)
    renamed = as_dataset([(label, x, y) for x, y, label in LABELLED], ("label", "text", "text_pair"))
    dicts = [{"label": label, "y": y, "x": x} for x, y, label in LABELLED]
    for pairs in (table, table.to_iterable_dataset(), renamed, dicts, read_labelled_pairs(table), iter(LABELLED)):
        assert evaluate_model(pairs, model=classify) == expected
    assert evaluate_model(table, model=AutoModel.from_pretrained(saved_model)) == expected


def test_a_rows_own_languages_go_before_those_of_the_call(classify):
    rows = [{"x": "bread", "y": "pain", "label": "equivalence"}]
    french = evaluate_model(rows, languages=("en", "fr"), model=classify)
    assert french != evaluate_model(rows, languages=("en", "en"), model=classify)
    assert french == evaluate_model([rows[0] | {"y_language": "French"}], languages=("en", "en"), model=classify)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: find_related("dog", model=model), r"`languages=\('en', 'fr'\)`, or give a list with `among`"),
        (lambda model: find_related("dog", "fr", model=model), "expected two languages"),
        (lambda model: find_related(["dog", " "], "en,fr", model=model), "A term is empty"),
        (lambda model: find_related([("dog", "chien")], "en,fr", model=model), "Term 1"),
        (lambda model: find_related("dog", "en,fr", top=0, model=model), "`top=0`"),
        (lambda model: find_related("dog", "en,fr", precision="int8", model=model), "loaded already"),
        (lambda model: evaluate_model(dataset="development", model=model), "`data_dir`"),
        (lambda model: evaluate_model(dataset=as_dataset(LABELLED), model=model), "own pairs as `input`"),
        (lambda model: evaluate_model(DatasetDict(test=as_dataset(LABELLED)), model=model), "splits test"),
        (lambda model: evaluate_model([("dog", "perro", 0)], model=model), "line 1: found the unknown label '0'"),
        (lambda model: evaluate_model(["dog"], model=model), "Pair 1"),
        (lambda model: evaluate_model([], model=model), "empty"),
        (lambda model: evaluate_model(LABELLED, ignore_label="cousin", model=model), "`ignore_label`"),
        (lambda model: evaluate_model(LABELLED, paths="paths.tsv", model=model), "would change the loaded model"),
        (lambda model: train(None, "model", start="small"), "`start` needs pairs to learn.*`train`"),
        (lambda model: train(load_recipe("stm"), "model", overrides=["a=1"]), "loaded already"),
    ],
)
def test_bad_input_is_explained_in_the_words_of_python(classify, call, message):
    with pytest.raises(InputError, match=message) as error:
        call(classify)
    assert "--" not in str(error.value)


def test_training_on_a_data_set_gives_the_model_that_its_file_gives(saved_model, printed, tmp_path, capsys):
    (table := tmp_path / "pairs.tsv").write_text("".join("\t".join(row) + "\n" for row in LABELLED * 2), "utf-8")
    pairs = as_dataset(LABELLED * 2)
    assert isinstance(pairs.features["label"], ClassLabel)
    recipe = load_recipe("fine-tune", ["training.max_steps=2"])
    summary = train(recipe, tmp_path / "a", start=saved_model, train=pairs, validation=pairs, seed=3)
    assert recipe == load_recipe("fine-tune", ["training.max_steps=2"])
    capsys.readouterr()
    files = ["--from", saved_model, "--train", table, "--validation", table, "--output", tmp_path / "b"]
    (expected,) = printed("train", *files, "--seed", 3, "--set=training.max_steps=2")
    assert summary["development"] == expected["development"]
    assert load_pipeline(tmp_path / "a")("dog", "Tier") == load_pipeline(tmp_path / "b")("dog", "Tier")


def test_a_model_that_runs_its_saved_code_is_refused_only_if_that_code_is_older(saved_model, monkeypatch):
    name = "modeling_cross_encoder.CrossEncoderForRelationClassification"
    saved_class = dynamic_module_utils.get_class_from_dynamic_module(name, saved_model)
    model = saved_class.from_pretrained(saved_model)
    assert evaluate_model(LABELLED, model=model) == evaluate_model(
        LABELLED, model=AutoModel.from_pretrained(saved_model)
    )
    monkeypatch.delattr(saved_class.__base__, "turned_round")
    with pytest.raises(InputError, match="older code"):
        evaluate_model(LABELLED, model=model)
