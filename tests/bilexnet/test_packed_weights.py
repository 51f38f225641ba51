"""The 8-bit form in which the shipped BiLexNets are stored."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel

from hf_crosslingual import InputError
from hf_lexrel import BiLexNetForRelationClassification, load_pipeline
from hf_lexrel.modeling_packed import load_packed, save_packed
from hf_lexrel.rebuild.bilexnet import pack

FIXTURES = Path(__file__).parents[1] / "fixtures"
WHOLE, PACKED = FIXTURES / "format_1" / "bilexnet", FIXTURES / "packed_format_1"


def assert_answers_like_the_whole_model(model):
    expected = json.loads((WHOLE / "expected.json").read_text(encoding="utf-8"))
    found = model(**model.encode_pairs(expected["pairs"])).logits
    torch.testing.assert_close(found, torch.tensor(expected["logits"]), atol=0.005, rtol=0)


def test_a_matrix_takes_a_byte_a_weight_and_each_row_keeps_its_own_scale(tmp_path):
    matrix = torch.randn(3, 4000) * torch.tensor([[1000], [0.001], [0]])
    exact = {"bias": torch.randn(3), "text": torch.tensor([7, 0, 255] * 9000).byte(), "table": torch.zeros(0, 5)}
    save_packed({"matrix": matrix, **exact}, tmp_path)
    weights = load_packed(tmp_path)
    assert ((weights.pop("matrix") - matrix).abs() <= matrix.abs().amax(1, keepdim=True) / 250).all()
    torch.testing.assert_close(weights, exact, atol=0, rtol=0)
    assert (tmp_path / "packed.safetensors").stat().st_size < 13_000


@pytest.mark.parametrize("loader", [AutoModel, BiLexNetForRelationClassification])
def test_a_packed_model_of_the_first_format_opens_with_the_usual_arguments(loader):
    assert_answers_like_the_whole_model(loader.from_pretrained(PACKED, dtype="auto"))
    model = loader.from_pretrained(FIXTURES, subfolder=PACKED.name, dtype=torch.float64, dropout=0.4)
    assert (model.dtype, model.config.dropout, model.training) == (torch.float64, 0.4, False)


def test_a_model_survives_packing_and_is_saved_whole_again(tmp_path):
    pack(WHOLE, tmp_path)
    model = load_pipeline(tmp_path).model
    assert model.bags == AutoModel.from_pretrained(WHOLE).bags != {}
    assert_answers_like_the_whole_model(model)
    model.classifier.output.bias.data.fill_(3)
    model.save_pretrained(tmp_path)
    assert AutoModel.from_pretrained(tmp_path).classifier.output.bias.tolist() == [3] * 5


@pytest.mark.parametrize("harm", [lambda data: data[:-40], lambda data: data.flip(0)])
def test_damaged_paths_are_refused(tmp_path, harm):
    path = shutil.copytree(PACKED, tmp_path / "model") / "packed.safetensors"
    tensors = {name: tensor.clone() for name, tensor in load_file(path).items()}
    save_file(tensors | {"carried_paths.xz": harm(tensors["carried_paths.xz"])}, path)
    with pytest.raises(InputError, match="damaged"):
        load_pipeline(path.parent)
