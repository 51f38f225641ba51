import json
import runpy
from pathlib import Path

import pytest
import torch
from transformers import AutoModel, BertConfig, BertModel, BertTokenizer, pipeline

from hf_crosslingual import InputError
from hf_lexrel.configuration_bilexnet import BiLexNetConfig
from hf_lexrel.configuration_stm import StmConfig
from hf_lexrel.data.labels import swapped_label
from hf_lexrel.data.pairs import Pair
from hf_lexrel.modeling_bilexnet import BiLexNetForRelationClassification
from hf_lexrel.modeling_paths import find_bag
from hf_lexrel.modeling_stm import StmForRelationClassification
from hf_lexrel.paths.edges import reverse_path
from hf_lexrel.training.recipe import load_recipe
from hf_lexrel.training.word_pair.batches import PairBatches
from hf_lexrel.training.word_pair.fitting import build_trainer
from hf_lexrel.training.word_pair.recipe import VectorSettings, WordPairRecipe
from hf_lexrel.training.word_pair.task import load_task
from hf_lexrel.training.word_pair.vectors import VectorSource

ROOT = Path(__file__).parents[2]
SHORT, LONG = "X/NOUN/conj/>_Y/NOUN/root/^", "X/NOUN/nsubj/>_be/VERB/root/^_a%2Fb/NOUN/obj/<_Y/NOUN/nmod/<"
PAIRS = [{"x": "dog", "y": "chien"}, {"x": "chat", "y": "chat"}, {"x": "hot dog", "y": "unheard-of"}]


def with_table(model):
    model.word_vectors.set_table(["dog", "chat", "hot", "be"], ["chien", "chat"], torch.randn(6, 6))
    return model.eval()


def tiny_bilexnet(**settings):
    torch.manual_seed(0)
    symbols = {"pos_tags": ["NOUN"], "dependency_labels": ["conj", "root"], "directions": ["<", ">", "^"]}
    config = BiLexNetConfig(word_dim=6, hidden_size=7, path_size=5, attention_size=4, **symbols, **settings)
    model = with_table(BiLexNetForRelationClassification(config))
    model.add_paths({("Dog", "chien"): {SHORT: 3, LONG: 1}})
    return model


def tiny_stm():
    return with_table(StmForRelationClassification(StmConfig(word_dim=6, specialized_size=3)))


def logits(model, pairs=PAIRS):
    return model(**model.encode_pairs(pairs)).logits


@pytest.mark.parametrize("make", [tiny_bilexnet, tiny_stm])
def test_a_saved_model_gives_equal_outputs(tmp_path, make):
    (model := make()).save_pretrained(tmp_path)
    for loader in (type(model), AutoModel):
        torch.testing.assert_close(logits(loader.from_pretrained(tmp_path)), logits(model), rtol=0, atol=0)
    results = pipeline("lexical-relation", model=str(tmp_path))(PAIRS)
    found = torch.tensor([list(result["probabilities"].values()) for result in results])
    torch.testing.assert_close(found, logits(model).softmax(-1))


@pytest.mark.parametrize("name", ["bilexnet", "stm"])
def test_format_1_models_still_open(name):
    folder = ROOT / "tests/fixtures/format_1" / name
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    found = logits(AutoModel.from_pretrained(folder), expected["pairs"])
    torch.testing.assert_close(found, torch.tensor(expected["logits"]))


def test_a_newer_format_is_refused():
    with pytest.raises(ValueError, match="format version 2"):
        BiLexNetConfig(format_version=2)


def test_a_table_answers_for_any_term():
    words = tiny_bilexnet().word_vectors
    table = words.table
    torch.testing.assert_close(
        words(["Chat", "hot dog", "?"]), torch.stack([table[1], table[[0, 2]].mean(0), 0 * table[0]])
    )
    torch.testing.assert_close(words(["chat", "dog"], foreign=True), table[[5, 0]])


def test_a_bag_is_the_weighted_mean_of_its_paths_and_zero_without_any():
    model = tiny_bilexnet()
    inputs = model.encode_pairs([PAIRS[0] | {"paths": paths} for paths in ([SHORT], [LONG], {SHORT: 3, LONG: 1}, [])])
    short, long, both, none = model.path_encoder(**{k: v for k, v in inputs.items() if k[:2] not in ("x_", "y_")})
    torch.testing.assert_close(both, 0.75 * short + 0.25 * long)
    assert not none.any() and not torch.allclose(short, long)
    assert len(inputs["path_lengths"]) == 2  # each distinct path once


def test_carried_paths_are_used_unless_the_pair_brings_its_own():
    model = tiny_bilexnet()
    records = [{"path": SHORT, "language": "fr", "count": 3}, {"path": LONG, "language": "en", "count": 1}]
    carried, given, none = logits(model, [PAIRS[0], PAIRS[0] | {"paths": records}, PAIRS[0] | {"paths": []}])
    torch.testing.assert_close(carried, given)
    assert not torch.allclose(carried, none)
    assert find_bag(model.bags, "chien", "DOG") == {reverse_path(SHORT): 3, reverse_path(LONG): 1}
    with pytest.raises(ValueError, match="lemma/tag/label/direction"):
        logits(model, [PAIRS[0] | {"paths": ["X is a Y"]}])


def test_batching_does_not_change_the_result():
    model = tiny_bilexnet(pair_features=True, lemma_size=3)
    pairs = [PAIRS[0] | {"paths": [LONG.replace("be", f"w{n}") if n % 4 else SHORT]} for n in range(50)]
    torch.testing.assert_close(logits(model, pairs)[:2], torch.cat([logits(model, [pair]) for pair in pairs[:2]]))


def attend(model, label):
    pairs = [Pair("dog", "hot", label, candidates) for candidates in (("chien", "chat"), ("chien",), ())]
    batch = PairBatches(pairs, model.config, model.word_vectors, {}, model.bags).collate([0, 1, 2])
    assert batch.pop("student_mask").tolist() == [True, True, False]
    return model(**batch)


def test_attention_depends_on_the_label_and_covers_only_real_candidates():
    model = tiny_bilexnet(initializer_range=2.0)
    output = attend(model, "equivalence")
    torch.testing.assert_close(output.attention_weights.sum(-1), torch.tensor([1.0, 1.0, 0.0]))
    assert not torch.allclose(output.attention_weights[0], attend(model, "exclusion").attention_weights[0])
    torch.testing.assert_close(output.logits[1], logits(model)[0])


def test_without_attention_the_first_candidate_is_taken():
    model = tiny_bilexnet(attention=False)
    torch.testing.assert_close(attend(model, "other").logits[0], logits(model)[0])


@pytest.mark.parametrize("name", ["bilexnet", "bilexnet-paper"])
def test_the_batched_loss_equals_a_loop_over_examples_candidates_and_paths(toy, tmp_path, name):
    recipe = WordPairRecipe.from_dict(load_recipe(name)).updated(
        data={"language": "hi", "paths": [str(path) for path in (toy / "paths").iterdir()]},
        vectors={"files": [str(toy / "en.vec"), str(toy / "hi.vec")]},
        training={"bf16": False},
    )
    task = load_task(recipe.data, toy)
    task.bags = {(pair.x, pair.candidates[-1]): {SHORT: 1, LONG: 2} for pair in task.train[::2]}
    task.train[1] = task.train[1]._replace(candidates=())
    trainer = build_trainer(recipe, task, VectorSource(recipe.vectors), tmp_path)
    runpy.run_path(str(ROOT / "benchmarks/bilexnet_training.py"))["check_equal_losses"](trainer, list(range(12)))


def test_an_encoder_gives_the_same_vectors_in_training_and_after_reload(tmp_path, monkeypatch):
    monkeypatch.setattr("hf_lexrel.training.encoder_cache.supports_bf16", lambda: False)
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "dog", "hot", "chien"]
    BertTokenizer({token: number for number, token in enumerate(tokens)}).save_pretrained(tmp_path / "encoder")
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(tmp_path / "encoder")
    settings = VectorSettings(encoder=str(tmp_path / "encoder"))
    config = BiLexNetConfig(**VectorSource(settings).config_settings, word_norm=2)
    BiLexNetForRelationClassification(config).save_pretrained(tmp_path / "model")
    model = AutoModel.from_pretrained(tmp_path / "model")

    words = ["hot dog", "chien", "unheard", "chien"]
    trained = VectorSource(settings).embedder(model)(words, False)
    torch.testing.assert_close(model.word_vectors(words), trained, atol=2e-3, rtol=0)
    assert not any("word_vectors" in name for name, _ in model.named_parameters())
    monkeypatch.setattr("hf_lexrel.training.encoder_cache.embed_words", None)  # a second training reads the cache
    torch.testing.assert_close(VectorSource(settings).embedder(model)(words, False), trained)


@pytest.mark.parametrize(
    ("foreign", "languages"),
    [
        ("जानवर", {}),
        ("T恤", {}),
        ("chien", {"x_language": "fr", "y_language": "en-GB"}),
        ("chien", {"x_language": "fr"}),
    ],
)
def test_a_pair_with_the_english_second_is_turned_round(foreign, languages, caplog):
    classify = pipeline("lexical-relation", model=tiny_bilexnet())
    usual, turned = classify("dog", foreign), classify(foreign, "dog", **languages)
    assert (turned["x"], turned["y"]) == (foreign, "dog") and "Ignoring" not in caplog.text
    assert turned["probabilities"] == {swapped_label(name): p for name, p in usual["probabilities"].items()}


def test_a_pairs_own_paths_are_turned_round_with_it():
    classify = pipeline("lexical-relation", model=tiny_bilexnet())
    usual = classify({"x": "dog", "y": "जानवर", "paths": [LONG]})["probabilities"]
    turned = classify({"x": "जानवर", "y": "dog", "paths": [reverse_path(LONG)]})["probabilities"]
    assert turned == {swapped_label(name): p for name, p in usual.items()}
    assert usual != classify({"x": "dog", "y": "जानवर", "paths": [reverse_path(LONG)]})["probabilities"]


@pytest.mark.parametrize(("x", "distillation"), [("β-carotene", True), ("42", True), ("जानवर", False)])
def test_other_pairs_are_read_as_they_come(x, distillation):
    model = tiny_bilexnet(distillation=distillation)
    found = pipeline("lexical-relation", model=model)(x, "chien")["probabilities"]
    assert list(found.values()) == pytest.approx(logits(model, [{"x": x, "y": "chien"}]).softmax(-1)[0].tolist())


def test_labels_of_ones_own_cannot_be_turned_round():
    classify = pipeline("lexical-relation", model=tiny_bilexnet(id2label={0: "part_of", 1: "other"}))
    with pytest.raises(InputError, match="needs the English term as x"):
        classify("जानवर", "dog")
