"""The shipped models' own answers. Tests download nothing, so these need the encoders in the cache."""

import json
from pathlib import Path

import pytest
from huggingface_hub import ModelCard, try_to_load_from_cache
from transformers import AutoTokenizer, pipeline

import hf_langvec
import hf_lexrel
from hf_lexrel.audit.auditor import Audit, survey_glossary
from hf_lexrel.data.glossaries import read_glossary
from hf_lexrel.evaluation.evaluate_pairs import evaluate_pairs, named_sets
from hf_lexrel.loading import SHIPPED_MODELS, load_pipeline

CASES = {
    ("dog", "perro"): "equivalence",
    ("dog", "Tier"): "forward_entailment",
    ("Tier", "dog"): "backward_entailment",
    ("hot", "froid"): "exclusion",
    ("dog", "民主"): "other",
}


@pytest.fixture(scope="module", params=["default", "small"])
def shipped(request):
    config = json.loads((SHIPPED_MODELS[request.param] / "config.json").read_text())
    weights = try_to_load_from_cache(config["encoder_name"], "model.safetensors", revision=config["encoder_revision"])
    if not isinstance(weights, str):
        pytest.skip(f"needs the encoder that `lexrel classify dog perro --model {request.param}` downloads")
    classify = pipeline("lexical-relation") if request.param == "default" else load_pipeline(request.param)
    return SHIPPED_MODELS[request.param], classify


@pytest.mark.parametrize("shipped", ["default"], indirect=True)
def test_plain_cases_come_out_right(shipped):
    assert [result["relation"] for result in shipped[1](list(CASES))] == list(CASES.values())


def test_the_auto_classes_give_the_pipelines_answers_in_any_letter_case(shipped):
    folder, classify = shipped
    tokenizer = AutoTokenizer.from_pretrained(hf_lexrel.shipped_model(folder.name))
    xs, ys = ["Dog", "ice cream", "[CLS] <s>"], ["PERRO", "Haus", "民主"]
    found = classify.model(**tokenizer(xs, ys, padding=True, return_tensors="pt")).logits.softmax(-1)
    for row, result in zip(found.tolist(), classify(xs, ys), strict=True):
        assert row == pytest.approx(list(result["probabilities"].values()), abs=1e-5)


def test_the_card_states_the_score_that_the_model_gets(shipped):
    folder, classify = shipped
    ((name, pairs),) = named_sets("plain").items()
    results = ModelCard.load(folder / "README.md").data.eval_results
    stated = next(result.metric_value for result in results if result.dataset_name == name)
    assert evaluate_pairs(classify, pairs)["f1"] == pytest.approx(stated, abs=0.011)


@pytest.mark.shared
@pytest.mark.parametrize(("name", "paper"), [("en-hi", 0.433), ("en-zh", 0.411)])
def test_the_paper_is_beaten(shipped, shared_data, name, paper):
    assert evaluate_pairs(shipped[1], named_sets(name, "test", shared_data)[f"{name} test"])["f1"] > paper


@pytest.mark.shared
@pytest.mark.parametrize(("language", "status"), [("hi", "known"), ("lg", "unknown"), ("qu", "unknown")])
def test_an_audit_knows_hindi_and_says_that_it_lacks_luganda_and_quechua(shipped, shared_data, language, status):
    survey = survey_glossary(read_glossary(shared_data / "dictionaries" / "gatitos" / f"en_{language}.tsv"))
    del survey.sample[100:]
    assert Audit(survey, shipped[1]).language.status == status


def test_all_that_ships_is_under_85_mb_and_has_a_card():
    folders = [folder for package in (hf_lexrel, hf_langvec) for folder in Path(package.__path__[0]).glob("shipped/*")]
    assert sum(file.stat().st_size for folder in folders for file in folder.iterdir()) < 85e6
    assert all((folder / "README.md").is_file() for folder in folders)
