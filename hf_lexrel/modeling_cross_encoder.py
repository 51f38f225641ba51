"""A cross-encoder that reads both orders of a pair in one pass.

The two terms stand in one sequence, but each has its own start token and positions, and nothing tells the encoder
which is x. In the lower layers a term attends only to itself, as the sentence encoder was trained to, which keeps the
alignment between languages. In the upper layers each head has a learned bias towards or against the other term. The
classifier then scores (x, y) and (y, x) and averages them, so the model is symmetric by construction.
"""

import copy
import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import torch
from safetensors.torch import load_file
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedTokenizerBase, initialization
from transformers.modeling_outputs import SequenceClassifierOutput
from transformers.utils import cached_file

from .configuration_cross_encoder import CrossEncoderConfig
from .configuration_relation import RELATIONS, SWAPPED
from .modeling_relation import RelationPreTrainedModel

logger = logging.getLogger(__name__)

ADAPTER_WEIGHTS = "adapter.safetensors"
ACCESS_OPTIONS = ("cache_dir", "force_download", "local_files_only", "proxies", "token")
CLOSED = -1e4  # an attention bias that shuts a token out, in any floating-point type


def _crossing(term_ids: torch.Tensor) -> torch.Tensor:
    return term_ids[:, None, :, None] != term_ids[:, None, None, :]  # (batch, 1, length, length)


class CrossTermBias(nn.Module):
    """What each head of each upper layer adds to its attention scores for the tokens of the other term."""

    # Low enough that training starts near the pretrained encoder, and high enough that gradients flow.
    initial_value = -2.0

    def __init__(self, layers: int, heads: int) -> None:
        super().__init__()
        self.bias = nn.Parameter(torch.full((layers, heads), self.initial_value))


class SymmetricHead(nn.Module):
    """Classify two term vectors, such that exchanging them exchanges the two entailments."""

    def __init__(self, hidden_size: int, head_size: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(hidden_size)
        self.dense = nn.Linear(4 * hidden_size, head_size)
        self.similarity = nn.Linear(1, head_size, bias=False)
        self.output = nn.Linear(head_size, len(RELATIONS))
        nn.init.normal_(self.similarity.weight, std=0.02)  # the default for a single input would drown the rest

    def features(self, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
        x, y = self.norm(x.to(self.norm.weight)), self.norm(y.to(self.norm.weight))
        shared = torch.cat([x * y, (x - y).abs()], dim=-1)
        orders = torch.stack([torch.cat([x, y, shared], dim=-1), torch.cat([y, x, shared], dim=-1)], dim=1)
        # Scaled so that this one input is not lost among the hundreds of others.
        cosine = 20 * (nn.functional.cosine_similarity(x, y, dim=-1) - 0.5)
        return nn.functional.gelu(self.dense(orders) + self.similarity(cosine[:, None, None]))  # (batch, 2, head_size)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        logits = self.output(features).float()  # (batch, 2, relations)
        return (logits[:, 0] + logits[:, 1, list(SWAPPED)]) / 2


class CrossEncoderForRelationClassification(RelationPreTrainedModel):
    """The model behind the shipped default: either term in any language that the encoder knows."""

    config_class = CrossEncoderConfig
    base_model_prefix = "encoder"
    is_symmetric = True

    def __init__(self, config: CrossEncoderConfig) -> None:
        super().__init__(config)
        shape = config.build_encoder_config()
        if not 0 <= config.separate_layers <= shape.num_hidden_layers:
            raise ValueError(
                f"separate_layers is {config.separate_layers}, but expected 0 to {shape.num_hidden_layers}, "
                "the number of the encoder's layers."
            )
        self.encoder = AutoModel.from_config(shape, add_pooling_layer=False)
        self.cross_term = CrossTermBias(shape.num_hidden_layers - config.separate_layers, shape.num_attention_heads)
        self.head = SymmetricHead(shape.hidden_size, config.head_size)
        # RoBERTa counts positions from its padding id.
        self.first_position = 0 if shape.model_type == "bert" else shape.pad_token_id + 1
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, CrossTermBias):
            initialization.constant_(module.bias, module.initial_value)

    @classmethod
    def from_encoder(cls, config: CrossEncoderConfig, **access: Any) -> "CrossEncoderForRelationClassification":
        """The pretrained encoder that the config names, under an untrained classifier."""
        config, access = copy.deepcopy(config), {**access, "revision": config.encoder_revision}
        if config.encoder_config is None:
            settings = AutoConfig.from_pretrained(config.encoder_name, **access).to_diff_dict()
            config.encoder_config = {key: value for key, value in settings.items() if not key.startswith("_")}
        config.adapter_rank = None
        # On the meta device, no time goes into drawing encoder weights that are replaced at once.
        with torch.device("meta"):
            model = cls(config)
        shape = model.encoder.config
        encoder = AutoModel.from_pretrained(config.encoder_name, config=shape, dtype=torch.float32, **access)
        encoder.pooler = None
        model.encoder = encoder
        model.cross_term = CrossTermBias(*model.cross_term.bias.shape)
        model.head = SymmetricHead(shape.hidden_size, config.head_size)
        return model

    @classmethod
    def from_pretrained(cls, name: Any, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        """Load a complete model, or an adapter, which is merged into its encoder and so costs no time later."""
        access = {key: kwargs[key] for key in ACCESS_OPTIONS if key in kwargs}
        place = {key: kwargs[key] for key in ("revision", "subfolder") if key in kwargs}
        config = kwargs.get("config")
        if not isinstance(config, CrossEncoderConfig):
            config = CrossEncoderConfig.from_pretrained(config or name, **access, **place)
        if config.adapter_rank is None:
            return super().from_pretrained(name, *args, **kwargs)

        adapter = load_file(str(cached_file(name, ADAPTER_WEIGHTS, **access, **place)))
        model = cls.from_encoder(config, **access)
        model.merge_adapter(adapter)
        model.name_or_path = str(name)
        if kwargs.get("dtype") not in (None, "auto"):
            dtype = kwargs["dtype"]
            model.to(getattr(torch, dtype) if isinstance(dtype, str) else dtype)
        if isinstance(kwargs.get("device_map"), (str, int, torch.device)) and kwargs["device_map"] != "auto":
            model.to(kwargs["device_map"])
        model.eval()
        report: dict[str, list] = {"missing_keys": [], "unexpected_keys": [], "mismatched_keys": [], "error_msgs": []}
        return (model, report) if kwargs.get("output_loading_info") else model

    def trained_parameters(self) -> dict[str, nn.Parameter]:
        """The upper layers and everything new. Training leaves the rest as the pretrained encoder has it."""
        lower = (f"encoder.encoder.layer.{index}." for index in range(self.config.separate_layers))
        frozen = ("encoder.embeddings.", *lower)
        return {name: weight for name, weight in self.named_parameters() if not name.startswith(frozen)}

    @torch.no_grad()
    def merge_adapter(self, adapter: Mapping[str, torch.Tensor]) -> None:
        """Add `NAME.lora_B @ NAME.lora_A` to each weight that has them, and replace the other trained weights."""
        for name, weight in self.trained_parameters().items():
            if name in adapter:
                weight.copy_(adapter[name])
            elif f"{name}.lora_A" in adapter and f"{name}.lora_B" in adapter:
                weight.addmm_(adapter[f"{name}.lora_B"].to(weight), adapter[f"{name}.lora_A"].to(weight))
            else:
                raise ValueError(f"{ADAPTER_WEIGHTS} lacks {name}. Use the file that was saved with this config.json.")

    def default_tokenizer(self) -> PreTrainedTokenizerBase:
        if self.config.encoder_name is None:
            raise ValueError("The model has no tokenizer and names no encoder. Save its tokenizer in the same folder.")
        return AutoTokenizer.from_pretrained(self.config.encoder_name, revision=self.config.encoder_revision)

    def tokenize_terms(self, terms: Iterable[str], tokenizer: Any) -> dict[str, list[int]]:
        """The token ids of each distinct term."""
        terms = list(dict.fromkeys(terms))
        texts = [self.config.prompt.replace("{}", term) for term in terms]
        encoded = tokenizer(texts, add_special_tokens=False, return_attention_mask=False, verbose=False)["input_ids"]
        # The start token is needed. The end token is not, and would add a third to the work.
        start, limit = tokenizer.cls_token_id, self.encoder.config.max_position_embeddings - self.first_position
        ids = {term: [start, *tokens] for term, tokens in zip(terms, encoded, strict=True)}
        for term, tokens in ids.items():
            if len(tokens) > limit:
                logger.warning(f"Only the first {limit} of the {len(tokens)} tokens of '{term[:40]}...' are read.")
                del tokens[limit:]
        return ids

    def _token_ids(self, pairs: Sequence[Mapping[str, Any]], tokenizer: Any) -> list[tuple[list[int], list[int]]]:
        terms = [pair[side] for pair in pairs for side in "xy"]
        ids = self.tokenize_terms([*terms, *map(str.lower, terms)], tokenizer)
        # The encoder knows `perro` far better than `Perro` or `PERRO`, but `Haus` better than `haus`. The spelling
        # that it knows is the one with fewer tokens.
        chosen = [min(ids[term], ids[term.lower()], key=len) for term in terms]
        return list(zip(chosen[::2], chosen[1::2], strict=True))

    def pair_lengths(self, pairs: Sequence[Mapping[str, Any]], tokenizer: Any = None) -> list[int]:
        return [len(x) + len(y) for x, y in self._token_ids(pairs, tokenizer)]

    def encode_pairs(self, pairs: Sequence[Mapping[str, Any]], tokenizer: Any = None) -> dict[str, torch.Tensor]:
        ids = self._token_ids(pairs, tokenizer)
        width = max(len(x) + len(y) for x, y in ids)
        input_ids = [x + y + [tokenizer.pad_token_id] * (width - len(x) - len(y)) for x, y in ids]
        term_ids = [[1] * len(x) + [2] * len(y) + [0] * (width - len(x) - len(y)) for x, y in ids]
        return {"input_ids": torch.tensor(input_ids), "term_ids": torch.tensor(term_ids)}

    def separate_states(self, input_ids: torch.Tensor, term_ids: torch.Tensor) -> torch.Tensor:
        """The output of the lower layers. It is the same whatever a term is paired with, so training can keep it."""
        in_x, in_y = term_ids == 1, term_ids == 2
        positions = in_x * (in_x.cumsum(1) - 1) + in_y * (in_y.cumsum(1) - 1) + self.first_position
        hidden = self.encoder.embeddings(input_ids, token_type_ids=torch.zeros_like(input_ids), position_ids=positions)
        bias = _crossing(term_ids).to(hidden) * CLOSED
        for layer in self.encoder.encoder.layer[: self.config.separate_layers]:
            hidden = layer(hidden, attention_mask=bias)
        return hidden  # (batch, length, hidden)

    def pair_features(self, hidden: torch.Tensor, term_ids: torch.Tensor) -> torch.Tensor:
        """Run the upper layers on `separate_states`, and the head's hidden layer on each term's mean."""
        crossing, padding = _crossing(term_ids), (term_ids == 0)[:, None, None, :] * CLOSED
        layers = self.encoder.encoder.layer[self.config.separate_layers :]
        for layer, bias in zip(layers, self.cross_term.bias, strict=True):
            hidden = layer(hidden, attention_mask=(crossing * bias[:, None, None] + padding).to(hidden))
        x, y = (
            (hidden * side[..., None]).sum(1) / side.sum(1, keepdim=True) for side in (term_ids == 1, term_ids == 2)
        )
        return self.head.features(x, y)

    def forward(
        self,
        input_ids: torch.Tensor | None = None,
        *,
        term_ids: torch.Tensor,
        labels: torch.Tensor | None = None,
        separate_states: torch.Tensor | None = None,
    ) -> SequenceClassifierOutput:
        """`term_ids` is 1 at the tokens of x, 2 at those of y and 0 at padding, as `encode_pairs` makes it."""
        if separate_states is None:
            if input_ids is None:
                raise ValueError("Found neither input_ids nor separate_states. Give one of them.")
            separate_states = self.separate_states(input_ids, term_ids)
        logits = self.head(self.pair_features(separate_states, term_ids))
        loss: Any = None if labels is None else nn.functional.cross_entropy(logits, labels)
        return SequenceClassifierOutput(loss=loss, logits=logits)


CrossEncoderForRelationClassification.register()
