"""What GPUs demand, checked without one: on the meta device, and on CPU tensors that pass for CUDA's."""

from pathlib import Path

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves
from transformers import pipeline

import hf_langvec.auto  # noqa: F401
from hf_langvec import LangVecForTranslation
from hf_lexrel import BiLexNetForRelationClassification

STORED = Path(__file__).parents[1] / "fixtures" / "format_1"
COPIES = (torch.ops.aten.to, torch.ops.aten._to_copy)


class MetaDeviceWithoutFloat64(TorchDispatchMode):
    """Refuses float64 as Apple's MPS does. What is copied back to the CPU is all ones."""

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if operator.overloadpacket in COPIES and args[0].is_meta and str(kwargs.get("device")) == "cpu":
            return torch.ones(args[0].shape, dtype=args[0].dtype)
        result = operator(*args, **kwargs)
        if any(torch.is_tensor(leaf) and leaf.is_meta and leaf.dtype == torch.float64 for leaf in tree_leaves(result)):
            raise TypeError(f"{operator} made a float64 tensor on the device.")
        return result


def test_the_language_vector_pipeline_needs_no_float64_on_its_device():
    with MetaDeviceWithoutFloat64():
        embed = pipeline("language-vector", device="meta")
        result = embed(["Guten Tag.", "Wie geht es dir heute?"], language="de", kind="mtcell")
        with pytest.raises(TypeError, match="float64"):
            torch.zeros(1, device=embed.model.device, dtype=torch.float64)
    assert len(result["vector"]) == embed.model.config.hidden_size


def translate():
    model, ids = LangVecForTranslation.from_pretrained(STORED / "langvec" / "translation"), torch.tensor([[5, 7, 2]])
    return model, lambda: model(ids, decoder_input_ids=ids)


def classify_by_a_path():
    model = BiLexNetForRelationClassification.from_pretrained(STORED / "bilexnet")
    batch = model.encode_pairs([{"x": "dog", "y": "chien", "paths": ["X/NOUN/nmod/>_Y/NOUN/root/^"]}])
    return model, lambda: model(**batch)


@pytest.mark.parametrize("prepare", [translate, classify_by_a_path])
def test_every_lstm_runs_in_float32_outside_cudas_autocast(prepare, monkeypatch):
    (model, run), calls = prepare(), []

    def record(lstm, inputs):
        dtypes = {tensor.dtype for tensor in tree_leaves(inputs) if tensor is not None}
        calls.append((torch.is_autocast_enabled("cuda"), dtypes))

    lstms = [module for module in model.modules() if isinstance(module, torch.nn.LSTM)]
    for lstm in lstms:
        lstm.register_forward_pre_hook(record)
    monkeypatch.setattr(torch.Tensor, "is_cuda", True, raising=False)
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)  # its bfloat16 LSTM needs a newer processor
    torch.set_autocast_enabled("cuda", True)  # `torch.autocast` would refuse without a GPU
    try:
        with torch.autocast("cpu", torch.bfloat16):  # so that the layers before each LSTM do give bfloat16
            run()
    finally:
        torch.set_autocast_enabled("cuda", False)
    assert lstms
    assert calls == [(False, {torch.float32})] * len(lstms)
