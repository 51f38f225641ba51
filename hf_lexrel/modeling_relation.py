"""The contract between the `lexical-relation` pipeline and the models that it runs."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import ModelCard, upload_file
from transformers import AutoConfig, AutoModel, PreTrainedModel, PreTrainedTokenizerBase
from transformers.pipelines import PIPELINE_REGISTRY
from transformers.utils import cached_file

from .configuration_relation import TASK, is_remote_code
from .pipeline_lexical_relation import LexicalRelationPipeline

DEFAULT_MODEL = Path(__file__).parent / "shipped" / "default"
# The first hold for the encoder's repository too. The others say where the model's own files are.
ACCESS_OPTIONS = ("cache_dir", "force_download", "local_files_only", "proxies", "token")
FILE_OPTIONS = (*ACCESS_OPTIONS, "revision", "subfolder")


def only(options: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: options[name] for name in names if name in options}


def optional_file(name: Any, filename: str, **options: Any) -> str | None:
    """A file of a model's folder or repository, if it has one."""
    try:
        return cached_file(name, filename, **options)
    except OSError:
        return None


class RelationPreTrainedModel(PreTrainedModel):
    """A model that turns word pairs into tensors, and whose output has `logits` of shape (pairs, labels)."""

    # A symmetric model's answer for (y, x) follows from that for (x, y), so the pipeline computes only one.
    is_symmetric = False
    pair_keys: tuple[str, ...] = ("x", "y")  # those that `encode_pairs` reads

    @property
    def is_shipped(self) -> bool:
        return bool(self.name_or_path) and Path(self.name_or_path).resolve().parent == DEFAULT_MODEL.resolve().parent

    def encode_pairs(
        self, pairs: Sequence[Mapping[str, Any]], tokenizer: PreTrainedTokenizerBase | None = None
    ) -> dict[str, torch.Tensor]:
        """The arguments of `forward` for a batch of pairs, each with the keys `x` and `y`."""
        raise NotImplementedError

    def pair_lengths(
        self, pairs: Sequence[Mapping[str, Any]], tokenizer: PreTrainedTokenizerBase | None = None
    ) -> list[int]:
        """How much room each pair takes in a batch. The pipeline puts pairs of like length together."""
        return [1] * len(pairs)

    def logits_of_batches(self, batches: Sequence[Mapping[str, Any]], kept: dict | None = None) -> torch.Tensor:
        """The logits of all batches in order. A model may keep in `kept` what it would compute again for a term."""
        return torch.cat([self(**batch).logits.float() for batch in batches])

    def default_tokenizer(self) -> PreTrainedTokenizerBase | None:
        """The tokenizer to use when the model's folder holds none."""
        return None

    def push_to_hub(self, repo_id: str, **kwargs: Any) -> Any:
        """Upload the model, and in place of a blank card the one it was loaded with, which names its licences."""
        card = self.name_or_path and optional_file(self.name_or_path, "README.md", token=kwargs.get("token"))
        if card:
            ModelCard.load(card).validate()  # before a repository is made
        commit = super().push_to_hub(repo_id, **kwargs)
        if card:
            upload_file(
                path_or_fileobj=card,
                path_in_repo="README.md",
                repo_id=repo_id if "/" in repo_id else commit.repo_url.repo_id,
                revision=commit.pr_revision if kwargs.get("create_pr") else kwargs.get("revision"),
                token=kwargs.get("token"),
            )
        return commit

    @classmethod
    def register(cls) -> None:
        """Make the model known to the Auto classes and `pipeline()`, and have `save_pretrained` copy its code."""
        config_class: Any = cls.config_class
        config_class.register_for_auto_class()
        cls.register_for_auto_class("AutoModel")
        if is_remote_code(cls):
            return
        AutoConfig.register(config_class.model_type, config_class, exist_ok=True)
        AutoModel.register(config_class, cls, exist_ok=True)
        if TASK not in PIPELINE_REGISTRY.supported_tasks:
            PIPELINE_REGISTRY.register_pipeline(
                TASK, LexicalRelationPipeline, AutoModel, default={"model": (str(DEFAULT_MODEL), "main")}, type="text"
            )
