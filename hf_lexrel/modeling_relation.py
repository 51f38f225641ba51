"""The contract between the `lexical-relation` pipeline and the models that it runs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModel, PreTrainedModel, PreTrainedTokenizerBase
from transformers.pipelines import PIPELINE_REGISTRY

from .configuration_relation import TASK, is_remote_code
from .modeling_companions import CompanionFilesMixin
from .pipeline_lexical_relation import LexicalRelationPipeline

DEFAULT_MODEL = Path(__file__).parent / "shipped" / "default"
PIPELINE_CALL = """```python
pipeline("lexical-relation", model="{name}", trust_remote_code=True)
```"""


class RelationPreTrainedModel(CompanionFilesMixin, PreTrainedModel):
    """A model that turns word pairs into tensors, and whose output has `logits` of shape (pairs, labels)."""

    # A symmetric model's answer for (y, x) follows from that for (x, y), so the pipeline computes only one.
    is_symmetric = False
    can_use_lexicon = False
    pair_keys: tuple[str, ...] = ("x", "y")  # those that `encode_pairs` reads

    @property
    def reads_english_first(self) -> bool:
        """Whether it learnt only from an English x and a foreign y. The pipeline turns other pairs round."""
        return False

    def turned_round(self, pair: dict[str, Any]) -> dict[str, Any]:
        return pair | {"x": pair["y"], "y": pair["x"]}

    def tokenized(self, pairs: list[Any], tokenizer: Any = None) -> list[Any]:
        """The pairs in a form that `pair_lengths` and `encode_pairs` take too, so that they share the work."""
        return pairs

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

    def describe_copy(self, name: str) -> str:
        labels = ", ".join(label for _, label in sorted((self.config.id2label or {}).items()))
        return (
            f"This is a complete model in {str(self.dtype).removeprefix('torch.')}, with its code (format version "
            f"{self.config.format_version}). Its labels are {labels}. It loads without the package hf-crosslingual:"
            f"\n\n{PIPELINE_CALL.format(name=name)}"
        )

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
