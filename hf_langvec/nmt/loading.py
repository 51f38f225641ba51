"""Open a saved model from a folder or the Hub. Code inside the folder is never run."""

import json
import os
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError
from transformers import PreTrainedTokenizerFast

from hf_crosslingual.errors import InputError, check_format_version
from hf_crosslingual.files import StrPath
from hf_langvec.configuration_langvec import AUTO_CLASSES, FORMAT_VERSION, LangVecLMConfig
from hf_langvec.modeling_langvec import (
    LangVecEncoder,
    LangVecForLanguageModeling,
    LangVecForTranslation,
    LangVecPreTrainedModel,
)
from hf_langvec.nmt.corpus.tokenization import load_tokenizer
from hf_langvec.nmt.folders import SHIPPED_MODEL, find_model

SNAPSHOT_FOLDER = "snapshots"
TOTALS_NAME = "training.json"
Model = TypeVar("Model", bound=LangVecPreTrainedModel)


def shipped_model() -> str:
    """The folder of the translation model that comes with the package, for `from_pretrained`."""
    return str(SHIPPED_MODEL)


def _model_type(folder: Path) -> str:
    try:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError):
        config = None
    if not isinstance(config, dict) or config.get("model_type") not in AUTO_CLASSES:
        raise InputError(f"{folder} holds no language-vector model. Name the folder of a finished training run.")
    check_format_version(config.get("format_version", 1), FORMAT_VERSION, folder)
    return str(config["model_type"])


def load_model(model_class: type[Model], folder: Path) -> Model:
    """Load onto the GPU if there is one, refusing a checkpoint that lacks some of the class's weights."""
    if (found := _model_type(folder)) != model_class.config_class.model_type:
        raise InputError(
            f"{folder} holds a model of type {found}, but this needs {model_class.config_class.model_type}."
        )
    try:
        model, report = model_class.from_pretrained(folder, use_safetensors=True, output_loading_info=True)
    except SafetensorError as error:
        raise InputError(f"{folder}: its weights cannot be read ({error}). Copy or download them again.") from error
    if report["missing_keys"]:
        raise InputError(f"{folder} lacks weights such as {min(report['missing_keys'])}. Name a whole model.")
    return model.to("cuda" if torch.cuda.is_available() else "cpu").eval()


def load_encoder(folder: Path) -> LangVecEncoder:
    """Load the encoder of a translation model or of a language model."""
    if _model_type(folder) == LangVecLMConfig.model_type:
        return load_model(LangVecForLanguageModeling, folder).encoder
    return load_model(LangVecEncoder, folder)


def load_saved_class(folder: Path) -> LangVecPreTrainedModel:
    """Load all that the folder holds: a translation model, its encoder alone, or a language model."""
    if _model_type(folder) == LangVecLMConfig.model_type:
        return load_model(LangVecForLanguageModeling, folder)
    saved = json.loads((folder / "config.json").read_bytes()).get("architectures") or []
    return load_model(LangVecForTranslation if LangVecForTranslation.__name__ in saved else LangVecEncoder, folder)


def open_encoder(
    model: StrPath | None = None, revision: str | None = None
) -> tuple[LangVecEncoder, PreTrainedTokenizerFast]:
    """Return the encoder and the source tokenizer of a folder or a Hub name, or else of the shipped model."""
    folder = find_model(model, revision)
    return load_encoder(folder), load_tokenizer(folder)


def as_encoder(model: Any, revision: str | None = None) -> tuple[LangVecEncoder, PreTrainedTokenizerFast]:
    """Like `open_encoder`, but `model` may also be loaded: a pipeline, or a model and its tokenizer."""
    if model is None or isinstance(model, str | os.PathLike):
        return open_encoder(model, revision)
    if hasattr(model, "tokenizer"):
        model = model.model, model.tokenizer
    network: Any
    network, tokenizer = model if isinstance(model, tuple) else (model, None)
    # Not by class, which `trust_remote_code` copies.
    if getattr(getattr(network, "config", None), "model_type", None) not in AUTO_CLASSES:
        raise InputError(f"{type(network).__name__} is no language-vector model. Give one of `langvec train`.")
    if tokenizer is None and not network.name_or_path:
        raise InputError("Found a model that was not loaded from anywhere. Pass `model=(model, tokenizer)`.")
    return getattr(network, "encoder", network), tokenizer or load_tokenizer(find_model(network.name_or_path, revision))
