"""What a long run relies on: packed batches, the trained adapter in 8 bits, the finer labels, teachers and caches."""

import json
from collections import Counter
from itertools import product

import pytest
import torch
from datasets import Dataset
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.torch import load_file
from torch import nn
from transformers import AutoModel

from hf_crosslingual.errors import InputError
from hf_lexrel.configuration_relation import DETAILS_OF
from hf_lexrel.loading import load_pipeline
from hf_lexrel.supervision.examples import Example
from hf_lexrel.training.cross_encoder import caching, packing
from hf_lexrel.training.cross_encoder import run as training
from hf_lexrel.training.cross_encoder.drawn_data import DrawnData
from hf_lexrel.training.cross_encoder.low_rank import LowRankLinear
from hf_lexrel.training.cross_encoder.packing import Collator, FrozenStates, pack
from hf_lexrel.training.cross_encoder.recipe import Recipe, TeacherSettings
from hf_lexrel.training.cross_encoder.teachers import teacher_logits
from hf_lexrel.training.recipe import load_recipe
from hf_lexrel.training.run import train

EXAMPLES = [
    Example("dog", "perro", "equivalence"),
    Example("dog", "Tier", "forward_entailment"),
    Example("hot", "froid", "exclusion", detail="opposite"),
    Example("café", "helado", "exclusion", detail="sibling"),
    Example("ice", "ice cream", "other", detail="part"),
    Example("animal", "null", "other", detail="whole"),
    Example("cold", "ice cream dog", "other", detail="associated"),
    Example("民主", "cream", "other", detail="unrelated"),
]
PAIRS = [example[:2] for example in EXAMPLES]


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(1, 70), min_size=1, max_size=40))
def test_each_sequence_gets_cells_of_its_own_in_one_row(lengths):
    owners, cells = pack(lengths)
    assert Counter(owners.flatten().tolist()) - Counter({0: owners.numel()}) == Counter(dict(enumerate(lengths, 1)))
    for owner, own in enumerate(cells.split(lengths), start=1):
        assert owners.flatten()[own].eq(owner).all()
        assert own[0] // owners.shape[1] == own[-1] // owners.shape[1]


@pytest.mark.parametrize("bytes_kept", [0, 400, 1 << 20])
def test_packed_batches_give_the_logits_of_plain_ones_whatever_is_kept(make_model, monkeypatch, bytes_kept):
    monkeypatch.setattr(packing, "BYTES_KEPT", bytes_kept)
    model = make_model(has_details=True)
    tokenizer = model.default_tokenizer()
    states = FrozenStates(model, tokenizer, {term: 2 for pair in PAIRS for term in pair}, bf16=False)
    assert states._kept.nbytes <= bytes_kept
    for indices in ([0, 4], list(range(8)), [7, 1, 1]):
        batch = Collator(states, EXAMPLES)(indices)
        packed = model(**batch, output_details=True)
        plain = model(
            **tokenizer([PAIRS[at] for at in indices], padding=True, return_tensors="pt"), output_details=True
        )
        assert len(batch["pair_ids"]) < len(indices)
        torch.testing.assert_close(packed.logits, plain.logits)
        torch.testing.assert_close(packed.detail_logits, plain.detail_logits)


def test_a_low_rank_layer_has_the_gradients_of_its_formula():
    torch.manual_seed(0)
    layer, inputs = LowRankLinear(nn.Linear(6, 4), 2, torch.float32), torch.randn(2, 3, 6, requires_grad=True)
    nn.init.normal_(layer.lora_B)
    formula = inputs @ (layer.weight + layer.lora_B @ layer.lora_A).T + layer.bias
    trained = (inputs, layer.bias, layer.lora_A, layer.lora_B)
    torch.testing.assert_close(*(torch.autograd.grad(out.square().sum(), trained) for out in (layer(inputs), formula)))


@pytest.fixture(scope="module")
def train_on_examples(tiny_encoder):
    """Train as a recipe with word lists does, on examples that stand in for the drawn ones."""

    def run(output, resume=False, **sections):
        shape = {"encoder": str(tiny_encoder), "separate_layers": 1, "head_size": 32, "adapter_rank": 4}
        recipe = {
            "model_type": "cross_encoder",
            "model": shape | {"trains_adapter": True, "adapter_bits": 8},
            "data": {"size": 128, "mix": {"terms": 1}, "word_lists": ["gatitos"]},
            "training": {"learning_rate": 0.005, "num_train_epochs": 8, "save_steps": 50},
        }
        recipe |= {name: recipe.get(name, {}) | changes for name, changes in sections.items()}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(training, "draw_data", lambda *_: DrawnData(EXAMPLES * 16, {"development": EXAMPLES}, {}))
            return train(recipe, output, "unread", resume)

    return run


@pytest.fixture(scope="module")
def trained(train_on_examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("details") / "model"
    assert train_on_examples(folder)["development"]["detail_accuracy"] == 1
    return folder


def test_an_adapter_in_8_bits_knows_its_details_in_both_orders(trained):
    assert {tensor.dtype for name, tensor in load_file(trained / "adapter.safetensors").items() if "int8" in name} == {
        torch.int8
    }
    assert json.loads((trained / "config.json").read_bytes())["format_version"] == 2
    assert "GATITOS" in (trained / "README.md").read_text(encoding="utf-8")
    pipeline, examples = load_pipeline(trained, lexicon=False), EXAMPLES + [example.swapped() for example in EXAMPLES]
    results = pipeline([example[:2] for example in examples])
    assert [(r["relation"], r["detail"]) for r in results] == [(e.label, e.detail or None) for e in examples]
    for result, swapped in zip(results[:8], results[8:], strict=True):
        values = list(swapped["probabilities"].values())
        assert list(result["probabilities"].values()) == [values[at] for at in (0, 2, 1, 3, 4)]


def test_the_detail_is_one_of_the_joined_answers_relation(trained):
    terms = ["dog", "animal", "hot", "cold", "ice cream"]
    results = load_pipeline(trained, lexicon=True)(list(product(terms, repeat=2)))
    assert {"exclusion", "other"} & {result["relation"] for result in results}
    assert all(result["detail"] in DETAILS_OF.get(result["relation"], [None]) for result in results)


def test_details_fit_a_column_whose_first_rows_have_none(trained):
    dataset = Dataset.from_list([{"x": x, "y": y} for x, y in PAIRS])
    mapped = dataset.map(load_pipeline(trained, lexicon=False), batched=True, batch_size=2, writer_batch_size=2)
    assert list(mapped["detail"]) == [example.detail for example in EXAMPLES]


def test_a_whole_copy_keeps_the_details_and_gives_them_only_when_asked(trained, saved_model, tmp_path):
    AutoModel.from_pretrained(trained).save_pretrained(tmp_path)
    copy = load_pipeline(tmp_path, lexicon=False)
    assert copy(PAIRS) == load_pipeline(trained, lexicon=False)(PAIRS)
    assert list(copy.model(**copy.tokenizer("dog", "Tier"))) == ["logits"]
    assert "detail" not in load_pipeline(saved_model, lexicon=False)("hot", "cold")


def test_layers_that_are_left_out_stay_out_of_the_adapter_and_of_a_whole_copy(train_on_examples, tmp_path):
    train_on_examples(tmp_path / "adapter", model={"layers": 1, "separate_layers": 0}, training={"num_train_epochs": 1})
    AutoModel.from_pretrained(tmp_path / "adapter").save_pretrained(tmp_path / "whole")
    for file in ("adapter/adapter.safetensors", "whole/model.safetensors"):
        assert {name.split(".")[3] for name in load_file(tmp_path / file) if ".layer." in name} == {"0"}
    adapter, whole = (load_pipeline(tmp_path / name, lexicon=False)(PAIRS) for name in ("adapter", "whole"))
    assert adapter == whole
    with pytest.raises(InputError, match="layers is 3, but the encoder has 2"):
        train_on_examples(tmp_path / "deeper", model={"layers": 3})


def test_a_resumed_run_ends_with_the_same_adapter(train_on_examples, trained, tmp_path, monkeypatch):
    class Interrupted(Collator):
        calls = 0

        def __call__(self, indices):
            self.calls += 1
            if self.calls > 70:
                raise KeyboardInterrupt
            return super().__call__(indices)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("hf_lexrel.training.cross_encoder.fitting.Collator", Interrupted)
        train_on_examples(tmp_path / "model")
    assert (tmp_path / "model.checkpoints" / "checkpoint-50").is_dir()
    train_on_examples(tmp_path / "model", resume=True)
    resumed, whole = (AutoModel.from_pretrained(folder).state_dict() for folder in (tmp_path / "model", trained))
    torch.testing.assert_close(resumed, whole, atol=0.02, rtol=0)


def test_going_on_from_an_adapter_starts_with_its_answers(train_on_examples, trained, tmp_path):
    start = {"encoder": "", "start": str(trained), "adapter_bits": 16}
    train_on_examples(tmp_path / "model", model=start, training={"learning_rate": 0, "num_train_epochs": 1})
    before, after = (AutoModel.from_pretrained(folder).encoder.state_dict() for folder in (trained, tmp_path / "model"))
    torch.testing.assert_close(after, before, atol=0.005, rtol=0)


def test_a_student_learns_a_trained_teachers_answers_and_not_the_labels(trained, tiny_encoder, tmp_path):
    table = tmp_path / "wrong.tsv"
    table.write_text("x\ty\tlabel\n" + "".join(f"{x}\t{y}\tother\n" for x, y in PAIRS * 16), encoding="utf-8")
    recipe = {
        "model_type": "cross_encoder",
        "model": {"encoder": str(tiny_encoder), "separate_layers": 1, "head_size": 32},
        "data": {"train_file": str(table)},
        "teacher": {"model": str(trained), "alpha": 1},
        "training": {"learning_rate": 0.005, "num_train_epochs": 8, "per_device_train_batch_size": 8},
    }
    train(recipe, tmp_path / "student")
    results = load_pipeline(tmp_path / "student", lexicon=False)(PAIRS)
    assert [result["relation"] for result in results] == [example.label for example in EXAMPLES]


def test_a_teacher_with_the_lexicon_gives_the_joined_answers_and_keeps_them(trained, monkeypatch):
    settings = TeacherSettings(model=str(trained), lexicon=True)
    expected = [[*result["probabilities"].values()] for result in load_pipeline(trained, lexicon=True)(PAIRS)]
    joined = teacher_logits(EXAMPLES, settings, bf16=False)
    torch.testing.assert_close(joined.exp(), torch.tensor(expected), atol=1e-5, rtol=0)
    assert not torch.allclose(joined, teacher_logits(EXAMPLES, TeacherSettings(model=str(trained)), False), atol=0.1)
    monkeypatch.setattr("hf_lexrel.pipeline_lexical_relation.LexicalRelationPipeline.__call__", None)
    assert torch.equal(teacher_logits(EXAMPLES, settings, bf16=False), joined)


def test_examples_are_drawn_again_only_when_what_they_depend_on_changes(monkeypatch):
    monkeypatch.setattr(caching, "FEWEST_EXAMPLES_KEPT", 1)
    examples = [Example("a\u2028b", "民主", "other", ("a", "b"), ("1-n", ""), (), ("en", "zh"), (), "part")]
    assert caching.cached_examples({"seed": 0}, lambda: examples) == examples
    assert caching.cached_examples({"seed": 0}, list) == examples
    assert caching.cached_examples({"seed": 1}, list) == []


def test_the_small_recipe_has_the_long_runs_examples():
    large, small = (Recipe.from_dict(load_recipe(f"cross-encoder-long-{name}")) for name in ("near", "small"))
    assert (small.data, small.training["seed"]) == (large.data, large.training["seed"])


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("data.word_lists=[eurovoc]", "found the word list 'eurovoc'"),
        ("data.word_lists=[]", "more with word_lists"),
        ("model.adapter_rank=null", "needs an adapter_rank"),
        ("teacher={encoder: a, model: default}", "either an encoder, or a trained model"),
    ],
)
def test_a_bad_long_recipe_is_explained(setting, message):
    with pytest.raises(InputError, match=message):
        Recipe.from_dict(load_recipe("cross-encoder-long", [setting]))
