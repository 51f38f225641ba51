"""Configurations of the models of Malaviya, Neubig and Littell (2017). The defaults are the paper's sizes."""

from typing import Any

import transformers

# A saved model carries this file to where the package's requirements do not hold. 5.20 decodes wrongly, in silence.
if tuple(map(int, transformers.__version__.split(".")[:2])) < (5, 27):
    raise ImportError(f"This model needs transformers 5.27 or later, but found {transformers.__version__}. Upgrade it.")

FORMAT_VERSION = 1
AUTO_CLASSES = {
    "langvec": {"AutoModel": "LangVecEncoder", "AutoModelForSeq2SeqLM": "LangVecForTranslation"},
    "langvec-lm": {"AutoModel": "LangVecForLanguageModeling"},
}


class LangVecConfig(transformers.PreTrainedConfig):
    """The many-to-English LSTM translation model.

    Args:
        vocab_size: Size of the joint source vocabulary, language tokens included.
        target_vocab_size: Size of the English output vocabulary.
        embedding_size: Width of the source and English embeddings, and so of MTVec.
        hidden_size: Width of the encoder LSTM, and so of MTCell.
        decoder_hidden_size: Width of the decoder LSTM.
        dropout: Dropout on the embeddings and before the output layer.
        word_dropout: Share of the decoder's input tokens hidden in training. Every language has the same English
            verses, which the decoder would otherwise learn by heart.
        language_dropout: Share of training sentences whose language token becomes `any_language_token_id`.
        language_at_every_step: Add the language's embedding to every source token as well.
        lexical_shortcut: Add the attended source embeddings to the decoder's output.
        word_order_weight: Weight of a second training loss, for which the language's embedding must tell which of
            two nearby source tokens comes first. The paper has none.
        alignment_weight: Weight of a third, for which it must tell which English tokens have a counterpart in the
            source, and which pairs of them swap places there. The two vocabularies must share a space, by
            `lexical_shortcut` or by a start from counts. The paper has none.
        sparse_embeddings: Give the source embedding sparse gradients, which need `LangVecTrainer`.
        languages: The ISO 639-3 codes that have a token, in the order of their ids.
    """

    model_type = "langvec"
    keys_to_ignore_at_inference = ["cache", "attention"]

    format_version: int = FORMAT_VERSION
    vocab_size: int = 32_000
    target_vocab_size: int = 8_000
    embedding_size: int = 512
    hidden_size: int = 512
    decoder_hidden_size: int = 512
    dropout: float = 0.5
    word_dropout: float = 0.0
    language_dropout: float = 0.0
    language_at_every_step: bool = False
    lexical_shortcut: bool = False
    word_order_weight: float = 0.0
    alignment_weight: float = 0.0
    sparse_embeddings: bool = False
    languages: list[str] | None = None
    is_encoder_decoder: bool = True
    pad_token_id: int = 0
    decoder_start_token_id: int = 1
    eos_token_id: int = 2
    unk_token_id: int = 3
    any_language_token_id: int = 4

    def __post_init__(self, **kwargs: Any) -> None:
        if self.format_version > FORMAT_VERSION:
            raise ValueError(
                f"This model has format version {self.format_version}, but this code reads up to {FORMAT_VERSION}. "
                "Upgrade hf-crosslingual to open it."
            )
        # A saved pipeline names its code, and `pipeline()` would demand trust_remote_code. The package has its own.
        if __package__ == "hf_langvec":
            kwargs.pop("custom_pipelines", None)
        super().__post_init__(**kwargs)
        # Saving records only the saved class, but a translation model also loads as its encoder alone.
        self.auto_map = {"AutoConfig": f"configuration_langvec.{type(self).__name__}"} | {
            auto_class: f"modeling_langvec.{name}" for auto_class, name in AUTO_CLASSES[self.model_type].items()
        }


class LangVecLMConfig(LangVecConfig):
    """The multilingual LSTM language model. It has the encoder's settings, and ignores those of the decoder."""

    model_type = "langvec-lm"

    is_encoder_decoder: bool = False
