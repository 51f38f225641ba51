"""Open a relation model as a pipeline, with one clear message for whatever goes wrong."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import StrictDataclassError
from safetensors import SafetensorError
from transformers import AutoModel, AutoTokenizer, Pipeline, PreTrainedModel
from transformers.utils import logging as transformers_logging

from hf_crosslingual.downloads import resolve_model
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.hardware import map_on_cores, supports_bf16, supports_int8
from hf_crosslingual.hub import explained_hub_errors
from hf_crosslingual.mapped_embedding import MappedEmbedding
from hf_crosslingual.options import option
from hf_lexrel.auto import MODEL_CLASSES
from hf_lexrel.configuration_relation import TASK, is_remote_code
from hf_lexrel.modeling_relation import DEFAULT_MODEL, RelationPreTrainedModel
from hf_lexrel.pipeline_lexical_relation import DEFAULT_BATCH_SIZE, LexicalRelationPipeline

SHIPPED_MODELS = {name: DEFAULT_MODEL.with_name(name) for name in ("default", "small", "bilexnet-hi", "bilexnet-zh")}
PRECISIONS = ("float32", "bfloat16", "auto", "int8", "fastest")
_ESSENTIAL_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
_ENCODER_FILES = [*_ESSENTIAL_FILES, "special_tokens_map.json", "vocab.txt"]


def fetch_encoder(name: str, revision: str | None) -> None:
    """Download a pretrained encoder now, where a failure can be put plainly."""
    if Path(name).is_dir():
        return
    with explained_hub_errors(name):
        cached = (try_to_load_from_cache(name, file, revision=revision) for file in _ESSENTIAL_FILES)
        if not all(isinstance(path, str) for path in cached):
            snapshot_download(name, revision=revision, allow_patterns=_ENCODER_FILES)


@contextlib.contextmanager
def explained_load_errors(name: object) -> Iterator[None]:
    """Name the model whose settings are wrong, or whose files are damaged."""
    try:
        yield
    except (ValueError, RuntimeError, SafetensorError, StrictDataclassError) as error:
        raise InputError(f"{name}: the model cannot be loaded. {' '.join(str(error).split())}") from error


@contextlib.contextmanager
def without_progress_bars() -> Iterator[None]:
    """Loading takes a moment, and transformers' bar would precede every answer."""
    shows_bars = transformers_logging.is_progress_bar_enabled()
    if shows_bars:
        transformers_logging.disable_progress_bar()
    try:
        yield
    finally:
        if shows_bars:
            transformers_logging.enable_progress_bar()


def shipped_model(name: str = "default") -> str:
    """The folder of `default`, `small`, `bilexnet-hi` or `bilexnet-zh`, for `from_pretrained`."""
    if name not in SHIPPED_MODELS:
        raise InputError(f"No shipped model is named {name!r}. Use one of: {', '.join(SHIPPED_MODELS)}.")
    return str(SHIPPED_MODELS[name])


def find_model(model: StrPath | None, revision: str | None = None) -> Path:
    """The folder of a shipped model's name, a folder or a Hub repository. A folder named `small` is `./small`."""
    name = "default" if model is None else model
    return SHIPPED_MODELS[name] if isinstance(name, str) and name in SHIPPED_MODELS else resolve_model(name, revision)


def _runs_on_cpu(device: str | None) -> bool:
    return not torch.accelerator.is_available() if device is None else str(device) == "cpu"


def _fastest_precision(network: Any, device: str | None) -> str:
    """int8 only where it is known to cost nothing, which it is not of a fine-tune."""
    suits = getattr(network.config, "cpu_precision", None) == "int8" and network.is_fitted_network()
    return (
        "int8" if suits and network.dtype == torch.float32 and _runs_on_cpu(device) and supports_int8() else "float32"
    )


def _read_config(folder: Path, name: object) -> dict[str, Any]:
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except (FileNotFoundError, ValueError) as error:
        raise InputError(f"{name}: found no readable config.json. Name a folder that `lexrel train` wrote.") from error
    known = [model_class.config_class.model_type for model_class in MODEL_CLASSES]
    found = config.get("model_type") if isinstance(config, dict) else None
    if found not in known:
        raise InputError(f"{name}: found a model of type {found}, but expected one of: {', '.join(known)}.")
    return config


def _embeddings_file(folder: Path, config: dict[str, Any]) -> str | None:
    """The file that a cross-encoder's input embeddings were read from, unless the weights are in shards."""
    if config.get("adapter_rank"):
        name, revision = config["encoder_name"], config.get("encoder_revision")
        file = None if Path(name).is_dir() else try_to_load_from_cache(name, "model.safetensors", revision=revision)
    else:
        file = str(folder / "model.safetensors")
    return file if isinstance(file, str) and Path(file).is_file() else None


def shrink(model: Any, embeddings_file: str | None, start_token: int, end_token: int | None = None) -> None:
    """Compute in int8 if this CPU can, and let go of the input embeddings, of which only single rows are needed.

    The tokens are the ids that will open and close each text.
    """
    encoder = model.base_model
    if embeddings_file:
        mapped = MappedEmbedding(str(Path(embeddings_file).resolve()), "word_embeddings.weight")
        if mapped.weight.dtype == torch.float32:
            encoder.set_input_embeddings(mapped)
    model.float()
    if isinstance(encoder.get_input_embeddings(), MappedEmbedding):
        # The file's pages are let go. And the last bit of a product depends on where in memory its weights lie.
        for parameter in model.parameters():
            parameter.data = parameter.data.clone()
    if supports_int8():
        from hf_crosslingual.int8 import to_int8  # ONNX takes half a second to import

        to_int8(encoder, start_token, end_token)


def _check_int8(network: Any, device: str | None) -> None:
    if not (hasattr(network, "term_states") and _runs_on_cpu(device) and supports_int8()):
        raise InputError("int8 is for a cross-encoder on an x86 processor with AVX2. Use the precision float32.")
    if (activation := network.encoder.config.hidden_act) != "gelu":
        raise InputError(f"int8 is for an encoder with gelu, but this one has {activation}. Use the precision float32.")


def load_pipeline(
    model: StrPath | None = None,
    *,
    revision: str | None = None,
    batch_size: int = DEFAULT_BATCH_SIZE,
    precision: str = "float32",
    device: str | None = None,
    lexicon: bool | None = None,
) -> LexicalRelationPipeline:
    """The pipeline of a shipped model, a folder or a Hub repository. No downloaded code is run.

    `precision` applies to the pretrained encoder. `auto` is bfloat16 where the hardware has instructions for it.
    `int8` is for a cross-encoder on a CPU. `fastest`, the commands' default, is int8 where the model's config says that
    it costs nothing. A cross-encoder with the five relations uses the `lexicon`, unless its config says otherwise.
    """
    if precision not in PRECISIONS:
        raise InputError(f"Found the precision {precision!r}, but expected one of: {', '.join(PRECISIONS)}.")
    if batch_size < 1:
        raise InputError(f"The batch size is {batch_size}, but must be at least 1.")
    folder = find_model(model, revision)
    name = model or folder
    config = _read_config(folder, name)
    has_tokenizer = (folder / "tokenizer.json").is_file()
    if config.get("encoder_name") and (config.get("adapter_rank") or not has_tokenizer):
        fetch_encoder(config["encoder_name"], config.get("encoder_revision"))
    if config.get("word_encoder"):
        fetch_encoder(config["word_encoder"], config.get("word_encoder_revision"))

    with without_progress_bars(), explained_load_errors(name):
        network, report = AutoModel.from_pretrained(
            folder, trust_remote_code=False, use_safetensors=True, output_loading_info=True
        )
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False) if has_tokenizer else None
    if report["missing_keys"]:
        raise InputError(f"{name}: the weights lack {min(report['missing_keys'])}. Save or download the model again.")

    if precision == "fastest":
        precision = _fastest_precision(network, device)
    if precision == "int8":
        _check_int8(network, device)
        with explained_load_errors(name):
            tokenizer = network.default_tokenizer() if tokenizer is None else tokenizer
        shrink(network, _embeddings_file(folder, config), tokenizer.cls_token_id)
        network.top_layer_as_loaded, network.map_batches = None, map_on_cores
    elif precision == "bfloat16" or (precision == "auto" and supports_bf16()):
        if hasattr(network, "word_vectors"):
            network.word_vectors.encoder_dtype = torch.bfloat16
        else:
            network.encoder.to(torch.bfloat16)
    try:
        return LexicalRelationPipeline(
            network, tokenizer, task=TASK, batch_size=batch_size, device=device, lexicon=lexicon
        )
    except (AssertionError, RuntimeError) as error:  # torch raises either for a device that it lacks
        raise InputError(f"Cannot use the device {device!r}: {str(error).splitlines()[0]}") from error
    except ValueError as error:
        raise InputError(f"{name}: {error}") from error


def _refuse_older_code(network: PreTrainedModel) -> None:
    """`trust_remote_code` runs the code that a model was saved with, which may lack what today's pipeline calls."""
    is_older = not all(hasattr(type(network), name) for name in vars(RelationPreTrainedModel) if name[0] != "_")
    if is_remote_code(type(network)) and hasattr(network, "encode_pairs") and is_older:
        raise InputError(
            "This model runs the older code that it was saved with. Give its name or folder instead, or import "
            "`hf_lexrel.auto` before you load it."
        )


def as_pipeline(
    model: StrPath | Pipeline | PreTrainedModel | None,
    *,
    revision: str | None = None,
    batch_size: int | None = None,
    precision: str | None = None,
    device: str | None = None,
    lexicon: bool | None = None,
) -> LexicalRelationPipeline:
    """The pipeline for a job's `model`. A name is loaded as the commands load it, and what is loaded stays as it is."""
    if model is None or isinstance(model, str | os.PathLike):
        batch_size, precision = DEFAULT_BATCH_SIZE if batch_size is None else batch_size, precision or "fastest"
        return load_pipeline(
            model, revision=revision, batch_size=batch_size, precision=precision, device=device, lexicon=lexicon
        )
    for name, value in {"revision": revision, "precision": precision, "device": device}.items():
        if value is not None:
            raise InputError(f"The model is loaded already, so {option(name)} would do nothing. Give the model's name.")
    if not isinstance(model, Pipeline | PreTrainedModel):
        return model  # any function that answers as a pipeline does
    network, tokenizer = model, None
    if isinstance(model, Pipeline):
        if not hasattr(model, "judge"):
            raise InputError(f"Found a {type(model).__name__}, but expected a pipeline for the task {TASK}.")
        uses_lexicon = model.judge is not None
        if batch_size is None and lexicon in (None, uses_lexicon):
            return model
        network, tokenizer, lexicon = model.model, model.tokenizer, uses_lexicon if lexicon is None else lexicon
    elif model.name_or_path and Path(model.name_or_path, "tokenizer.json").is_file():
        tokenizer = AutoTokenizer.from_pretrained(model.name_or_path, trust_remote_code=False)
    _refuse_older_code(network)
    try:
        return LexicalRelationPipeline(
            network, tokenizer, task=TASK, batch_size=batch_size, device=network.device, lexicon=lexicon
        )
    except ValueError as error:
        raise InputError(str(error)) from error
