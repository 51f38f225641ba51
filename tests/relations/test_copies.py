"""What a cross-encoder answers with is in its config and its companion files, and a copy keeps it."""

import json
import shutil

import numpy as np
import pytest
import torch
from huggingface_hub import ModelCard
from transformers import AutoModel, AutoModelForSeq2SeqLM, pipeline
from what_users_get import audit

import hf_langvec.auto
from hf_crosslingual import InputError
from hf_crosslingual.hardware import supports_int8
from hf_lexrel import RELATIONS, load_pipeline, shipped_model
from hf_lexrel.audit.scoring.networks import Networks, networks_of
from hf_lexrel.lexicon.judge import GENERAL_WEIGHTS, WEIGHTS, Judge, judge_for
from hf_lexrel.rebuild import audit_weights, cross_encoder
from hf_lexrel.rebuild.model_config import update_config
from hf_lexrel.supervision.examples import Example
from hf_lexrel.training.cross_encoder.adapter import extract_adapter, save_adapter
from hf_lexrel.training.cross_encoder.precedence import fit_threshold

needs_int8 = pytest.mark.skipif(not supports_int8(), reason="needs AVX2")


@pytest.fixture
def folder(saved_model, tmp_path):
    return shutil.copytree(saved_model, tmp_path / "model")


def answering(folder, relation, probability):
    """A pipeline whose network gives every pair this answer."""
    classify = load_pipeline(folder)
    probabilities = torch.full((5,), (1 - probability) / 4).index_fill(
        0, torch.tensor(RELATIONS.index(relation)), probability
    )
    classify.model.head.output.weight.data.zero_()
    classify.model.head.output.bias.data.copy_(probabilities.log())
    return classify


def test_a_pipeline_that_was_told_to_leave_out_the_lexicon_saves_that(folder, tmp_path):
    alone = load_pipeline(folder, lexicon=False)
    alone.save_pretrained(tmp_path / "alone")
    assert alone.model.config.use_lexicon
    assert load_pipeline(tmp_path / "alone")("dog", "perro") == alone("dog", "perro")
    assert load_pipeline(tmp_path / "alone", lexicon=True)("dog", "perro") == load_pipeline(folder)("dog", "perro")


def test_a_models_own_weights_and_networks_serve_it_and_its_copies(folder, tmp_path):
    weights = {name: np.zeros_like(values).tolist() for name, values in WEIGHTS.read(GENERAL_WEIGHTS).items()}
    networks = Networks(hidden_size=16)
    networks.calibration = torch.tensor([0.0, np.log(1 / 3)], dtype=torch.float32)
    networks.save(folder / "audit_networks.npz")
    update_config(folder, lexicon_weights=weights, has_audit_networks=True)
    AutoModel.from_pretrained(folder, dtype=torch.bfloat16).save_pretrained(tmp_path / "copy")
    shutil.rmtree(folder)
    copy = load_pipeline(tmp_path / "copy")
    assert list(copy("dog", "perro")["probabilities"].values()) == pytest.approx([0.2] * 5)
    assert audit(copy, "en\tes\ndog\tperro\n")[0].error_probability == pytest.approx(0.25)

    (tmp_path / "copy" / "audit_networks.npz").write_bytes(b"version https://git-lfs")
    with pytest.raises(InputError, match=r"audit_networks\.npz is missing, damaged"):
        audit(load_pipeline(tmp_path / "copy"))


def test_the_lexicon_yields_to_a_sure_network_unless_its_weights_were_fitted_to_that_one(folder):
    assert answering(folder, "exclusion", 0.75)("dog", "perro")["relation"] == "equivalence"
    sure = answering(folder, "exclusion", 0.85)
    assert sure("dog", "perro")["probabilities"]["exclusion"] == pytest.approx(0.85)
    sure.model.config.fitted_network = sure.model.fingerprint()
    assert sure("dog", "perro")["relation"] == "equivalence"


@needs_int8
def test_a_fine_tune_that_leaves_the_head_frozen_is_no_longer_the_fitted_network(folder, tmp_path):
    update_config(folder, fitted_network=load_pipeline(folder).model.fingerprint())
    assert load_pipeline(folder, precision="int8").model.is_fitted_network()
    model = load_pipeline(folder).model
    assert model.is_fitted_network()
    model.encoder.encoder.layer[-1].attention.self.query.weight.data += 0.05
    model.save_pretrained(tmp_path / "copy")
    assert not model.is_fitted_network() and not load_pipeline(tmp_path / "copy").model.is_fitted_network()


@needs_int8
def test_a_model_that_cannot_be_saved_leaves_the_folder_as_it_was(saved_model, folder, contents):
    update_config(folder, network_decides_above=0.5)
    before = contents(folder)
    with pytest.raises(ValueError, match="int8 cannot be saved"):
        load_pipeline(saved_model, precision="int8").save_pretrained(folder)
    assert contents(folder) == before


def test_a_model_loaded_with_other_labels_claims_neither_the_scores_nor_the_recipe(folder, tmp_path):
    shutil.copy(f"{shipped_model('small')}/README.md", folder)
    AutoModel.from_pretrained(folder).save_pretrained(tmp_path / "same")
    AutoModel.from_pretrained(folder, num_labels=2, ignore_mismatched_sizes=True).save_pretrained(tmp_path / "new")
    same, new = (ModelCard.load(tmp_path / name / "README.md") for name in ("same", "new"))
    assert same.data.eval_results and "Rebuild it" in same.text
    assert not new.data.eval_results and "Rebuild it" not in new.text and "## Intended use" in new.text


@pytest.mark.parametrize("first_release", [True, False])
def test_the_calls_that_saved_pipeline_code_makes_into_the_package_still_answer(folder, first_release):
    classify = load_pipeline(folder)
    model, tokenizer = classify.model, classify.tokenizer
    if first_release:
        judge = Judge(lambda texts: model.embed(texts, tokenizer).numpy(), model.config.encoder_languages)
    else:
        judge = judge_for(model, tokenizer)
    (case,) = judge.cases([[["dog", "en", "animal"], ["perro", "es", ""]]])
    case = case if first_release else case._replace(network_decides=False)
    alone = load_pipeline(folder, lexicon=False)(judge.for_the_model(case.x), judge.for_the_model(case.y))
    expected = classify("dog", "perro", x_language="en", y_language="es", x_context="animal")
    assert judge.join(case, [*alone["probabilities"].values()]) == pytest.approx([*expected["probabilities"].values()])
    assert judge.evidence(case, expected["relation"]) == expected["evidence"] != []


@pytest.mark.parametrize(
    ("label", "count", "expected"), [("other", 3, 0.6), ("other", 1, 0.8), ("equivalence", 3, 0.8)]
)
def test_the_threshold_falls_only_where_held_out_pairs_side_with_the_network(folder, label, count, expected):
    pairs = [Example(x, y, label) for x, y in [("dog", "perro"), ("cheese", "queso"), ("ice cream", "helado")]]
    assert fit_threshold(answering(folder, "other", 0.65), pairs[:count]) == expected


def test_rebuilt_audit_networks_become_the_models_own(folder, monkeypatch):
    networks = Networks(hidden_size=16)
    networks.flag_at += 7
    monkeypatch.setattr(audit_weights, "draw_lists", lambda *arguments: {"train": [], "development": []})
    for step in ("fit_space", "read_lists"):  # these need the real lists
        monkeypatch.setattr(audit_weights, step, lambda *arguments: [])
    monkeypatch.setattr(audit_weights, "train", lambda *arguments: networks)
    audit_weights.build(folder, folder, [str(folder)])
    assert networks_of(load_pipeline(folder).model).flag_at.tolist() == [7, 7]


def test_a_newly_shipped_network_drops_the_audit_networks_of_the_one_before(make_model, tmp_path):
    model, trained, shipped = make_model(), tmp_path / "trained", tmp_path / "shipped"
    for each in (trained, shipped):
        each.mkdir()
    save_adapter(model, extract_adapter(model, make_model(), rank=2), 2, trained)
    (shipped / "audit_networks.npz").write_bytes(b"old")
    cross_encoder.ship(trained, shipped)
    loaded = load_pipeline(shipped).model
    assert loaded.is_fitted_network() and not loaded.config.has_audit_networks
    assert not (shipped / "audit_networks.npz").exists()


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_a_card_keeps_its_licence_in_any_copy_and_its_scores_until_the_weights_change(tmp_path, dtype):
    original = ModelCard.load(f"{shipped_model('bilexnet-hi')}/README.md")
    model = AutoModel.from_pretrained(shipped_model("bilexnet-hi")).to(dtype)
    model.save_pretrained(tmp_path)
    assert ModelCard.load(tmp_path / "README.md").data.eval_results == original.data.eval_results
    for weight in model.classifier.parameters():
        weight.data += 1e-3
    model.save_pretrained(tmp_path)
    AutoModel.from_pretrained(tmp_path).save_pretrained(tmp_path / "again")
    card = ModelCard.load(tmp_path / "again" / "README.md")
    assert (card.data.license, card.data.eval_results) == (original.data.license, None)
    assert "Rebuild it" in original.text and "Rebuild it" not in card.text
    assert "weighted F1" not in card.text and "Non-commercial sources" in card.text
    assert card.text.count("trained further") == card.text.count("## This copy") == 1


@pytest.mark.parametrize("edit", [lambda card: "My notes.\n", lambda card: card + "My notes.\n"])
def test_saving_never_replaces_what_a_user_wrote_in_a_readme(saved_model, folder, edit):
    (folder / "README.md").write_text(text := edit((folder / "README.md").read_text()))
    AutoModel.from_pretrained(saved_model).save_pretrained(folder)
    assert (folder / "README.md").read_text() == text
    AutoModel.from_pretrained(folder).save_pretrained(folder)
    assert "My notes." in (folder / "README.md").read_text()


def test_a_saved_language_vector_pipeline_is_the_original_and_says_what_it_holds(tmp_path):
    embed = pipeline("language-vector")
    embed.save_pretrained(tmp_path)
    assert pipeline("language-vector", str(tmp_path))("Guten Tag.") == embed("Guten Tag.")
    card = (tmp_path / "README.md").read_text(encoding="utf-8")
    assert "Non-commercial sources" in card and "encoder alone" in card and "8-bit" not in card
    assert "trained further" not in card
    assert json.loads((tmp_path / "training.json").read_bytes())["steps"]
    assert (tmp_path / "sources.tsv").is_file()
    AutoModelForSeq2SeqLM.from_pretrained(hf_langvec.shipped_model()).save_pretrained(tmp_path)
    card = (tmp_path / "README.md").read_text(encoding="utf-8")
    assert "the whole model" in card and "trained further" not in card
