import copy
import os
import pickle
import subprocess
import sys
import threading

import pytest
import torch
from transformers import AutoConfig, AutoModel

from hf_crosslingual import int8
from hf_crosslingual.errors import InputError
from hf_crosslingual.hardware import map_on_cores, supports_int8
from hf_lexrel.loading import load_pipeline

pytestmark = pytest.mark.skipif(not supports_int8(), reason="needs AVX2")

TERMS = ["dog", "perro", "ice cream", "helado", "hot cold dog", "民主"]
PAIRS = [(x, y) for x in TERMS for y in TERMS]


@pytest.fixture
def two_cores():
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(before)


def encoders(kind="bert", loud_channel=1):
    """One in float32, and its copy in int8."""
    torch.manual_seed(0)
    shape = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 128}
    exact = AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=500, initializer_range=0.1, **shape)).eval()
    with torch.no_grad():
        for name, parameter in exact.named_parameters():
            if name.endswith("bias"):
                parameter.normal_(std=0.1)
        for layer in exact.encoder.layer:
            layer.attention.output.LayerNorm.weight[0] *= loud_channel
            layer.intermediate.dense.weight[:, 0] /= loud_channel
    fast = copy.deepcopy(exact)
    int8.to_int8(fast, start_token=0)
    return exact.requires_grad_(False), fast.requires_grad_(False)


def worst_error(exact, fast):
    ids = torch.randint(2, 500, (90, 7))
    expected, found = (encoder(ids).last_hidden_state[..., 1:] for encoder in (exact, fast))
    return ((found - expected).norm(dim=-1) / expected.norm(dim=-1)).quantile(0.95)


@pytest.mark.parametrize("kind", ["bert", "xlm-roberta"])
def test_it_is_near_float32_with_and_without_vnni(kind, monkeypatch):
    assert worst_error(*encoders(kind)) < 0.04
    monkeypatch.setattr(int8, "has_vnni", lambda: False)
    assert worst_error(*encoders(kind)) < 0.04


def test_one_loud_channel_does_not_drown_the_others():
    assert worst_error(*encoders(loud_channel=300)) < 0.06


def test_a_text_does_not_depend_on_its_batch():
    layer = encoders()[1].encoder.layer[0]
    hidden, bias = torch.randn(120, 5, 64) * torch.logspace(-2, 2, 120)[:, None, None], torch.randn(120, 4, 5, 5)
    assert torch.equal(layer(hidden[100:101], bias[100:101]), layer(hidden, bias)[100:101])


def test_a_pipeline_is_near_float32_and_exactly_symmetric_on_any_number_of_cores(saved_model, two_cores):
    fast, exact = (load_pipeline(saved_model, precision=p, lexicon=False, batch_size=4) for p in ("int8", "float32"))
    answers = fast(PAIRS)
    by_pair = {pair: answer["probabilities"] for pair, answer in zip(PAIRS, answers, strict=True)}
    for (x, y), expected in zip(PAIRS, exact(PAIRS), strict=True):
        assert by_pair[x, y] == pytest.approx(expected["probabilities"], abs=0.01)
        assert by_pair[x, y]["forward_entailment"] == by_pair[y, x]["backward_entailment"]
    torch.set_num_threads(1)
    assert pickle.loads(pickle.dumps(fast))(PAIRS) == answers


def test_batches_keep_their_order_and_torch_its_threads_even_after_an_error(two_cores):
    found = list(map_on_cores(lambda number: (number, torch.is_grad_enabled(), threading.get_ident()), range(99)))
    assert [each[:2] for each in found] == [(number, False) for number in range(99)]
    assert threading.get_ident() not in {each[2] for each in found}
    with pytest.raises(ZeroDivisionError):
        list(map_on_cores(lambda number: 1 / number, [2, 1, 0]))
    assert torch.get_num_threads() == 2


def test_an_encoder_with_another_activation_is_refused(make_model, tmp_path):
    model = make_model()
    model.config.encoder_config["hidden_act"] = "relu"
    model.save_pretrained(tmp_path)
    with pytest.raises(InputError, match="this one has relu"):
        load_pipeline(tmp_path, precision="int8")


def test_telemetry_is_off_before_onnx_runtime_is_imported():
    program = """
import os, sys

class Watcher:
    def find_spec(name, *_):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
            os._exit(0)

sys.meta_path.insert(0, Watcher)
import hf_crosslingual.int8
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "1\n"
