"""The shipped BiLexNets. Tests download nothing, so those of their answers need LaBSE in the cache."""

from pathlib import Path

import pytest
from huggingface_hub import ModelCard
from transformers import AutoModel, pipeline

from hf_lexrel import shipped_model
from hf_lexrel.evaluation.evaluate_pairs import evaluate_pairs, named_sets

CASES = {
    "hi": {("water", "पानी"): "equivalence", ("dog", "जानवर"): "forward_entailment"},
    "zh": {("water", "水"): "equivalence", ("dog", "动物"): "forward_entailment"},
}


@pytest.fixture(scope="module", params=list(CASES))
def language(request):
    return request.param


@pytest.fixture(scope="module")
def classify(language, need_encoder):
    need_encoder("default")  # they share it
    folder = shipped_model(f"bilexnet-{language}")
    return pipeline("lexical-relation", folder)


def test_it_is_the_full_model_with_its_paths_and_says_that_it_is_non_commercial(language):
    folder = Path(shipped_model(f"bilexnet-{language}"))
    model, report = AutoModel.from_pretrained(folder, output_loading_info=True)
    assert not report["missing_keys"] and not report["unexpected_keys"]
    assert model.teacher and model.attention and len(model.bags) > 1000
    assert "**Non-commercial sources:**" in (folder / "README.md").read_text(encoding="utf-8")
    assert sum(file.stat().st_size for file in folder.iterdir()) < 2.1e6


def test_plain_cases_come_out_right(language, classify):
    assert [result["relation"] for result in classify(list(CASES[language]))] == list(CASES[language].values())


def test_the_foreign_term_may_come_first(language, classify):
    results = classify([(y, x) for x, y in CASES[language]])
    assert [result["relation"] for result in results] == ["equivalence", "backward_entailment"]


@pytest.mark.shared
def test_the_card_states_the_score_that_the_model_gets(language, classify, shared_data):
    name = f"en-{language} test"
    results = ModelCard.load(Path(classify.model.name_or_path, "README.md")).data.eval_results
    stated = next(result.metric_value for result in results if result.dataset_name == name)
    pairs = named_sets(f"en-{language}", "test", shared_data)[name]
    assert evaluate_pairs(classify, pairs)["f1"] == pytest.approx(stated, abs=0.003)
