import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from hf_lexrel.configuration_cross_encoder import CrossEncoderConfig
from hf_lexrel.modeling_cross_encoder import CrossEncoderForRelationClassification

WORDS = "dog perro animal Tier hot cold froid ice cream helado 民主 null café".split()  # noqa: SIM905


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    vocabulary = {token: index for index, token in enumerate(["<s>", "<pad>", "</s>", "<unk>", *WORDS])}
    backend = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    backend.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)])
    special = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}
    PreTrainedTokenizerFast(tokenizer_object=backend, **special).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 24}
    config = BertConfig(
        vocab_size=len(vocabulary), max_position_embeddings=8, pad_token_id=1, initializer_range=0.3, **shape
    )
    BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def make_model(tiny_encoder):
    def make(**settings):
        torch.manual_seed(0)
        settings = {"encoder_name": str(tiny_encoder), "separate_layers": 1, "head_size": 16, **settings}
        return CrossEncoderForRelationClassification.from_encoder(CrossEncoderConfig(**settings)).eval()

    return make


@pytest.fixture(scope="session")
def saved_model(make_model, tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("model"), make_model()
    model.save_pretrained(folder)
    model.default_tokenizer().save_pretrained(folder)
    return folder
