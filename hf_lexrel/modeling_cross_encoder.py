"""A cross-encoder that reads both orders of a pair in one pass.

The two terms stand in one sequence, but each has its own start token and positions, and nothing tells the encoder
which is x. In the lower layers a term attends only to itself, as the sentence encoder was trained to, which keeps the
alignment between languages. In the upper layers each head has a learned bias towards or against the other term. The
classifier then scores (x, y) and (y, x) and averages them, so the model is symmetric by construction. With labels other
than the five relations, only (x, y) is scored.
"""

import copy
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForSequenceClassification,
    PreTrainedConfig,
    PreTrainedTokenizerBase,
    initialization,
)
from transformers.modeling_outputs import SequenceClassifierOutput
from transformers.utils import cached_file, can_return_tuple

from .configuration_cross_encoder import CrossEncoderConfig
from .configuration_relation import (
    ACCESS_OPTIONS,
    DETAILS,
    FILE_OPTIONS,
    RELATIONS,
    SWAPPED,
    SWAPPED_DETAILS,
    is_remote_code,
    only,
)
from .modeling_companions import fingerprint
from .modeling_relation import RelationPreTrainedModel
from .tokenization_cross_encoder import CrossEncoderTokenizer

logger = logging.getLogger(__name__)

ADAPTER_WEIGHTS = "adapter.safetensors"
AUDIT_NETWORKS = "audit_networks.npz"
# The fingerprints of `default` and `small` in the first release, whose copies have no `fitted_network` in their config.
FIRST_RELEASE = ("7bd725f49d90acef", "fca3e6b34e53cd72")
CLOSED = -1e4  # an attention bias that shuts a token out, in any floating-point type
TOKENS_PER_TERM_BATCH = 1024
MOST_TOKENS_KEPT = 32_768  # 100 MB of the default model's states

TokenPair = tuple[list[int], list[int]]


class TokenizedPair(NamedTuple):
    x: list[int]
    y: list[int]


def _crossing(term_ids: torch.Tensor) -> torch.Tensor:
    return term_ids[:, None, :, None] != term_ids[:, None, None, :]  # (batch, 1, length, length)


def _pack(pairs: Sequence[TokenPair], pad_token_id: int) -> dict[str, torch.Tensor]:
    width = max(len(x) + len(y) for x, y in pairs)
    input_ids = [x + y + [pad_token_id] * (width - len(x) - len(y)) for x, y in pairs]
    term_ids = [[1] * len(x) + [2] * len(y) + [0] * (width - len(x) - len(y)) for x, y in pairs]
    return {"input_ids": torch.tensor(input_ids), "term_ids": torch.tensor(term_ids)}


def _terms_of(batch: Mapping[str, torch.Tensor]) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    for ids, sides in zip(batch["input_ids"].tolist(), batch["term_ids"].tolist(), strict=True):
        middle = sides.count(1)
        yield tuple(ids[:middle]), tuple(ids[middle : middle + sides.count(2)])


def batches_of_one_length(terms: Iterable[tuple[int, ...]]) -> Iterator[list[tuple[int, ...]]]:
    for length, group in groupby(sorted(sorted(set(terms)), key=len), len):
        while batch := list(islice(group, max(1, TOKENS_PER_TERM_BATCH // length))):
            yield batch


def _unpack(input_ids: Any, attention_mask: Any, token_type_ids: Any) -> list[TokenPair]:
    """The two terms of each row of a tokenizer's output, which may be one row or many, in tensors or lists."""
    ids = torch.atleast_2d(torch.as_tensor(input_ids)).cpu()
    real = torch.as_tensor(1 if attention_mask is None else attention_mask).cpu().bool().expand_as(ids)
    starts = real & (ids == ids.gather(1, real.int().argmax(1, keepdim=True)))
    in_y = starts.cumsum(1) > 1 if token_type_ids is None else torch.as_tensor(token_type_ids).cpu().bool()
    if not (starts & in_y).any(1).all():
        raise ValueError(
            "Found a row without two terms that each open with the start token. Call tokenizer(x, y), with the "
            "tokenizer that AutoTokenizer loads from this model's folder, not with its encoder's."
        )
    return [(row[x].tolist(), row[y].tolist()) for row, x, y in zip(ids, real & ~in_y, real & in_y, strict=True)]


def _dequantized(adapter: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """`NAME.int8` and `NAME.scale` become `NAME`."""
    tensors = dict(adapter)
    for name in [name.removesuffix(".int8") for name in adapter if name.endswith(".int8")]:
        if f"{name}.scale" in tensors:
            tensors[name] = tensors.pop(f"{name}.int8") * tensors.pop(f"{name}.scale")
    return tensors


@dataclass
class RelationOutput(SequenceClassifierOutput):
    """`detail_logits` has a column for each of `DETAILS`. Only those of one relation are to be compared."""

    detail_logits: torch.Tensor | None = None


class CrossTermBias(nn.Module):
    """What each head of each upper layer adds to its attention scores for the tokens of the other term."""

    # Low enough that training starts near the pretrained encoder, and high enough that gradients flow.
    initial_value = -2.0

    def __init__(self, layers: int, heads: int) -> None:
        super().__init__()
        self.bias = nn.Parameter(torch.full((layers, heads), self.initial_value))


class SymmetricHead(nn.Module):
    """Classify two term vectors, such that exchanging them exchanges the two entailments."""

    def __init__(
        self, hidden_size: int, head_size: int, own_labels: int | None = None, has_details: bool = False
    ) -> None:
        super().__init__()
        self.is_symmetric = own_labels is None
        self.norm = nn.LayerNorm(hidden_size)
        self.dense = nn.Linear(4 * hidden_size, head_size)
        self.similarity = nn.Linear(1, head_size, bias=False)
        self.output = nn.Linear(head_size, own_labels or len(RELATIONS))
        self.detail = nn.Linear(head_size, len(DETAILS)) if has_details else None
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
        return (logits[:, 0] + logits[:, 1, list(SWAPPED)]) / 2 if self.is_symmetric else logits[:, 0]

    def details(self, features: torch.Tensor) -> torch.Tensor:
        if self.detail is None:
            raise ValueError("This model has not learnt the finer labels. Leave out output_details.")
        logits = self.detail(features).float()  # (batch, 2, details)
        return (logits[:, 0] + logits[:, 1, list(SWAPPED_DETAILS)]) / 2


class CrossEncoderForRelationClassification(RelationPreTrainedModel):
    """The model behind the shipped default: either term in any language that the encoder knows."""

    config_class = CrossEncoderConfig
    base_model_prefix = "encoder"
    is_symmetric = True
    companion_names = (*RelationPreTrainedModel.companion_names, AUDIT_NETWORKS)
    top_layer_as_loaded: str | None = None  # its fingerprint, where training may still change it
    map_batches: Any = map  # in int8, the package's `map_on_cores`
    _supports_sdpa = True
    _no_split_modules = ["CrossEncoderForRelationClassification"]  # `device_map` keeps it on one device

    def __init__(self, config: CrossEncoderConfig) -> None:
        super().__init__(config)
        self.is_symmetric = tuple(label for _, label in sorted((config.id2label or {}).items())) == RELATIONS
        shape = config.build_encoder_config()
        layers = config.layers or shape.num_hidden_layers
        if layers > shape.num_hidden_layers:
            raise ValueError(f"layers is {layers}, but the encoder has {shape.num_hidden_layers}.")
        if not 0 <= config.separate_layers <= layers:
            raise ValueError(
                f"separate_layers is {config.separate_layers}, but expected 0 to {layers}, "
                "the number of the encoder's layers."
            )
        # `from_pretrained` passes its dtype as torch's default, which the one in `shape` would override.
        self.encoder = AutoModel.from_config(shape, add_pooling_layer=False, dtype=torch.get_default_dtype())
        del self.encoder.encoder.layer[layers:]
        self.cross_term = CrossTermBias(layers - config.separate_layers, shape.num_attention_heads)
        self.head = self._new_head()
        # RoBERTa counts positions from its padding id.
        self.first_position = 0 if shape.model_type == "bert" else shape.pad_token_id + 1
        self.max_term_tokens = shape.max_position_embeddings - self.first_position
        self.post_init()

    @property
    def can_use_lexicon(self) -> bool:  # type: ignore[override]
        return self.is_symmetric

    def fingerprint(self) -> str:
        """Of the head alone, which an adapter stores as it is, and int8 leaves as it is."""
        return fingerprint(self.head.parameters())

    def is_fitted_network(self) -> bool:
        """Whether it is still the network that the lexicon's weights were fitted to. Training ends that."""
        return self.fingerprint() == self.config.fitted_network and not self._top_layer_has_changed()

    def _top_layer_fingerprint(self) -> str:
        return fingerprint(self.encoder.encoder.layer[-1].parameters())

    def _top_layer_has_changed(self) -> bool:
        """This shows up training that leaves the head frozen, as LoRA does."""
        return self.top_layer_as_loaded is not None and self.top_layer_as_loaded != self._top_layer_fingerprint()

    def save_pretrained(self, *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        if self.fingerprint() == self.config.fitted_network and self._top_layer_has_changed():
            self.config.fitted_network = ""  # by its head, the copy would pass for the fitted network
        super().save_pretrained(*args, **kwargs)

    def has_last_word(self, answers: Sequence[list[float]]) -> list[bool]:
        """Whether the lexicon must leave each answer alone, since a fine-tuned network is sure of it."""
        sure_above = 1 if self.is_fitted_network() else self.config.network_decides_above
        return [max(answer) > sure_above for answer in answers]

    def read_companion_files(self, name: Any, options: Mapping[str, Any]) -> None:
        super().read_companion_files(name, options)
        self.top_layer_as_loaded = self._top_layer_fingerprint()
        if self.config.fitted_network is None and self.fingerprint() in FIRST_RELEASE:
            self.config.fitted_network, self.config.cpu_precision = self.fingerprint(), "int8"

    def card_text(self) -> str:
        """The first release's cards said in their summary what `describe_copy` now says."""
        return re.sub(r", and saved as a [\w ]+ \(format version 1\)", "", super().card_text())

    def describe_copy(self, name: str) -> str:
        return f"{super().describe_copy(name)}\n\n{self.describe_lexicon()}".rstrip()

    def describe_lexicon(self) -> str:
        """What users get with the package and without it, for the card."""
        if not self.can_use_lexicon:
            return ""
        when = "" if self.config.use_lexicon else ", if it is given `lexicon=True`"
        sentences = [
            "Without the package the network answers alone, and the scores on this card are for that, unless they are "
            "marked as with the lexicon. The lexicon is not in this copy: it comes with the package, whose pipeline "
            f"joins it with the network's answers{when}."
        ]
        if self.config.lexicon_weights:
            sentences.append("`config.json` holds the weights for that.")
        if self.config.has_audit_networks:
            sentences.append(f"`{AUDIT_NETWORKS}` holds the two small networks that `lexrel audit` scores with.")
        return " ".join(sentences)

    def _new_head(self) -> SymmetricHead:
        own_labels = None if self.is_symmetric else self.config.num_labels
        return SymmetricHead(
            self.encoder.config.hidden_size, self.config.head_size, own_labels, self.config.has_details
        )

    def add_details(self) -> None:
        """Give the classifier an untrained layer for the finer labels, unless it has one."""
        if self.head.detail is None:
            self.head.detail = nn.Linear(self.config.head_size, len(DETAILS)).to(self.head.output.weight)
            self.config.has_details, self.config.format_version = True, 2

    def relabel(self, labels: Sequence[str]) -> None:
        """Answer with other labels. The last layer is new and untrained."""
        self.config.id2label = dict(enumerate(labels))
        self.config.label2id = {label: index for index, label in enumerate(labels)}
        self.is_symmetric, old = tuple(labels) == RELATIONS, self.head
        self.config.has_details = False
        self.head = self._new_head().to(old.output.weight)
        self.head.norm, self.head.dense, self.head.similarity = old.norm, old.dense, old.similarity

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
        if config.layers:
            config.format_version = max(config.format_version, 2)
        # On the meta device, no time goes into drawing encoder weights that are replaced at once.
        with torch.device("meta"):
            model = cls(config)
        shape, layers = model.encoder.config, len(model.encoder.encoder.layer)
        model.encoder, report = AutoModel.from_pretrained(
            config.encoder_name, config=shape, dtype=torch.float32, output_loading_info=True, **access
        )
        model.encoder.pooler = None
        del model.encoder.encoder.layer[layers:]
        if missing := [name for name in report["missing_keys"] if not name.startswith("pooler.")]:
            raise ValueError(f"The encoder {config.encoder_name} lacks {min(missing)}. Save or download it again.")
        model.cross_term = CrossTermBias(*model.cross_term.bias.shape)
        model.head = model._new_head()
        return model

    @classmethod
    def from_pretrained(cls, name: Any, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        """Load a complete model, or an adapter, which is merged into its encoder and so costs no time later."""
        config, files, options = kwargs.get("config"), only(kwargs, FILE_OPTIONS), kwargs
        # Not CrossEncoderConfig: `trust_remote_code` imports a local folder's config and model as separate packages.
        if not isinstance(config, PreTrainedConfig):
            dtypes = only(kwargs, ("dtype", "torch_dtype"))  # a config would store "auto" as if it were one
            settings = {key: value for key, value in kwargs.items() if key not in dtypes}
            config, unused = CrossEncoderConfig.from_pretrained(config or name, return_unused_kwargs=True, **settings)
            options = unused | dtypes
        if config.adapter_rank is None:
            return super().from_pretrained(name, *args, **kwargs)

        adapter = load_file(str(cached_file(name, ADAPTER_WEIGHTS, **files)))
        base = cls.from_encoder(config, **only(kwargs, ACCESS_OPTIONS))
        options = {**options, "config": base.config, "state_dict": base._adapted_weights(adapter)}
        loaded = super().from_pretrained(None, *args, **options)
        model = loaded[0] if kwargs.get("output_loading_info") else loaded
        model.name_or_path = model.config.name_or_path = str(name)
        model.read_companion_files(name, files)
        return loaded

    def trained_parameters(self) -> dict[str, nn.Parameter]:
        """The upper layers and everything new. Training leaves the rest as the pretrained encoder has it."""
        lower = (f"encoder.encoder.layer.{index}." for index in range(self.config.separate_layers))
        frozen = ("encoder.embeddings.", *lower)
        return {name: weight for name, weight in self.named_parameters() if not name.startswith(frozen)}

    def _adapted_weights(self, adapter: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
        """The state dict under an adapter. It lacks the trained weights that the adapter lacks, and has its extras."""
        weights, rest = self.state_dict(), _dequantized(adapter)
        for name in self.trained_parameters():
            weight = weights.pop(name)
            a, b = f"{name}.lora_A", f"{name}.lora_B"
            if a in rest and b in rest:
                weights[name] = weight.addmm(rest.pop(b).to(weight), rest.pop(a).to(weight))
        return weights | rest

    def merge_adapter(self, adapter: Mapping[str, torch.Tensor]) -> None:
        """Add `NAME.lora_B @ NAME.lora_A` to each weight that has them, and replace the other trained weights."""
        if lost := self.load_state_dict(self._adapted_weights(adapter), strict=False).missing_keys:
            raise ValueError(f"{ADAPTER_WEIGHTS} lacks {lost[0]}. Use the file that was saved with this config.json.")

    def default_tokenizer(self) -> PreTrainedTokenizerBase:
        return CrossEncoderTokenizer.from_encoder(self.config)

    def tokenize_terms(self, terms: Iterable[str], tokenizer: Any) -> dict[str, list[int]]:
        """The token ids of each distinct term."""
        terms = list(dict.fromkeys(terms))
        texts = [self.config.prompt.replace("{}", term) for term in terms]
        encoded = tokenizer(texts, add_special_tokens=False, return_attention_mask=False, verbose=False)["input_ids"]
        # The start token is needed. The end token is not, and would add a third to the work.
        start, limit = tokenizer.cls_token_id, self.max_term_tokens
        ids = {term: [start, *tokens] for term, tokens in zip(terms, encoded, strict=True)}
        for term, tokens in ids.items():
            if len(tokens) > limit:
                logger.warning(f"Only the first {limit} of the {len(tokens)} tokens of '{term[:40]}...' are read.")
                del tokens[limit:]
        return ids

    def spelled_ids(self, terms: Sequence[str], tokenizer: Any) -> list[list[int]]:
        ids = self.tokenize_terms([*terms, *map(str.lower, terms)], tokenizer)
        # The encoder knows `perro` far better than `Perro` or `PERRO`, but `Haus` better than `haus`. The spelling
        # that it knows is the one with fewer tokens.
        return [min(ids[term], ids[term.lower()], key=len) for term in terms]

    def tokenized(self, pairs: Sequence[Any], tokenizer: Any = None) -> list[TokenizedPair]:
        if all(isinstance(pair, TokenizedPair) for pair in pairs):
            return list(pairs)
        chosen = self.spelled_ids([pair[side] for pair in pairs for side in "xy"], tokenizer)
        return list(map(TokenizedPair, chosen[::2], chosen[1::2]))

    def pair_lengths(self, pairs: Sequence[Mapping[str, Any]], tokenizer: Any = None) -> list[int]:
        return [len(x) + len(y) for x, y in self.tokenized(pairs, tokenizer)]

    def encode_pairs(self, pairs: Sequence[Mapping[str, Any]], tokenizer: Any = None) -> dict[str, torch.Tensor]:
        return _pack(self.tokenized(pairs, tokenizer), tokenizer.pad_token_id)

    def separate_states(self, input_ids: torch.Tensor, term_ids: torch.Tensor) -> torch.Tensor:
        """The output of the lower layers. It is the same whatever a term is paired with, so training can keep it."""
        in_x, in_y = term_ids == 1, term_ids == 2
        positions = in_x * (in_x.cumsum(1) - 1) + in_y * (in_y.cumsum(1) - 1) + self.first_position
        hidden = self.encoder.embeddings(input_ids, token_type_ids=torch.zeros_like(input_ids), position_ids=positions)
        bias = _crossing(term_ids).to(hidden) * CLOSED
        for layer in self.encoder.encoder.layer[: self.config.separate_layers]:
            hidden = layer(hidden, attention_mask=bias)
        return hidden  # (batch, length, hidden)

    def term_states(self, terms: Iterable[tuple[int, ...]]) -> Iterator[tuple[tuple[int, ...], torch.Tensor]]:
        """Each distinct term's token ids, with its `separate_states`. Terms go by length, so nothing is padded."""

        def read(batch: list[tuple[int, ...]]) -> Iterator[tuple[tuple[int, ...], torch.Tensor]]:
            input_ids = torch.tensor(batch, device=self.head.output.weight.device)
            return zip(batch, self.separate_states(input_ids, torch.ones_like(input_ids)), strict=True)

        return chain.from_iterable(self.map_batches(read, batches_of_one_length(terms)))

    @torch.no_grad()
    def embed(self, texts: Sequence[str], tokenizer: Any, kept: dict | None = None) -> torch.Tensor:
        """A unit vector for each text, from the lower layers, in which the languages are aligned."""
        ids, vectors = [tuple(row) for row in self.spelled_ids(texts, tokenizer)], {}
        for term, states in self.term_states(term for term in ids if term not in (kept or ())):
            vectors[term] = states.mean(0)
            if kept is not None:
                kept[term] = states
        rows = [vectors[term] if kept is None else kept[term].mean(0) for term in ids]
        return nn.functional.normalize(torch.stack(rows).float(), dim=1).cpu()

    def logits_of_batches(self, batches: Sequence[Mapping[str, Any]], kept: dict | None = None) -> torch.Tensor:
        """The lower layers read each distinct term once, however many pairs it is in. Details are further columns."""
        groups: list[list[Mapping[str, Any]]] = []
        room = 0
        for batch in batches:
            if room < batch["input_ids"].numel():
                groups.append([])
                room = MOST_TOKENS_KEPT
            groups[-1].append(batch)
            room -= batch["input_ids"].numel()
        return torch.cat([logits for group in groups for logits in self._logits_of_group(group, kept)])

    def _logits_of_group(self, batches: list[Mapping[str, Any]], kept: dict | None) -> Iterator[torch.Tensor]:
        pairs = [list(_terms_of(batch)) for batch in batches]
        states = {} if kept is None else kept
        states.update(
            self.term_states([term for rows in pairs for pair in rows for term in pair if term not in states])
        )

        def logits(index: int) -> torch.Tensor:
            hidden = pad_sequence([torch.cat([states[x], states[y]]) for x, y in pairs[index]], batch_first=True)
            term_ids = batches[index]["term_ids"]
            output = self(separate_states=hidden, term_ids=term_ids, output_details=self.config.has_details)
            return torch.cat(output.to_tuple(), dim=1).float()

        return self.map_batches(logits, range(len(batches)))

    def pair_features(
        self, hidden: torch.Tensor, term_ids: torch.Tensor, pair_ids: torch.Tensor | None = None
    ) -> torch.Tensor:
        """Run the upper layers on `separate_states`, and the head's hidden layer on each term's mean."""
        crossing = _crossing(term_ids)
        closed = ((term_ids == 0)[:, None, None, :] if pair_ids is None else _crossing(pair_ids)) * CLOSED
        layers = self.encoder.encoder.layer[self.config.separate_layers :]
        for layer, bias in zip(layers, self.cross_term.bias, strict=True):
            hidden = layer(hidden, attention_mask=(crossing * bias[:, None, None] + closed).to(hidden))
        if pair_ids is None:
            sides = (term_ids == 1, term_ids == 2)
            return self.head.features(*((hidden * s[..., None]).sum(1) / s.sum(1, keepdim=True) for s in sides))
        terms = (2 * pair_ids + term_ids - 2).clamp_min(0).flatten()  # 0 at padding, then x and y of each pair
        sizes = terms.bincount()
        sums = hidden.new_zeros(len(sizes), hidden.shape[2]).index_add(0, terms, hidden.flatten(0, 1))
        means = sums[1:] / sizes[1:, None]
        return self.head.features(means[::2], means[1::2])

    def _features_in_one_order(self, pairs: Sequence[TokenPair]) -> torch.Tensor:
        """Both orders of a pair become the same row, so they agree to the last bit."""
        rows = [(min(x, y), max(x, y)) for x, y in pairs] if self.is_symmetric else pairs
        device = self.head.output.weight.device
        batch = {name: ids.to(device) for name, ids in _pack(rows, pad_token_id=0).items()}  # any id: it is not read
        return self.pair_features(self.separate_states(**batch), batch["term_ids"])

    def _turned_back(self, logits: torch.Tensor, pairs: Sequence[TokenPair], swapped: Sequence[int]) -> torch.Tensor:
        if not (pairs and self.is_symmetric):
            return logits
        turned = logits.new_tensor([[0.5 if x == y else x > y] for x, y in pairs])  # (batch, 1)
        return (1 - turned) * logits + turned * logits[:, list(swapped)]

    @can_return_tuple
    def forward(
        self,
        input_ids: torch.Tensor | None = None,
        attention_mask: torch.Tensor | None = None,
        token_type_ids: torch.Tensor | None = None,
        *,
        term_ids: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        separate_states: torch.Tensor | None = None,
        pair_ids: torch.Tensor | None = None,
        output_details: bool = False,
    ) -> RelationOutput:
        """Takes the tokenizer's output, or else `term_ids`: 1 at the tokens of x, 2 at those of y and 0 at padding.

        With `separate_states`, several pairs may share a row: `pair_ids` then numbers them from 1, with 0 at padding.
        """
        pairs: list[TokenPair] = []
        if term_ids is not None and separate_states is None and input_ids is not None:
            separate_states = self.separate_states(input_ids, term_ids)
        if term_ids is not None and separate_states is not None:
            features = self.pair_features(separate_states, term_ids, pair_ids)
        elif input_ids is not None:
            limit = self.max_term_tokens
            pairs = [(x[:limit], y[:limit]) for x, y in _unpack(input_ids, attention_mask, token_type_ids)]
            features = self._features_in_one_order(pairs)
        else:
            raise ValueError("Found neither input_ids nor separate_states with term_ids. Give one of them.")
        logits: Any = self._turned_back(self.head(features), pairs, SWAPPED)
        details = self._turned_back(self.head.details(features), pairs, SWAPPED_DETAILS) if output_details else None
        loss: Any = None
        if labels is not None:
            loss = nn.functional.cross_entropy(logits, torch.atleast_1d(torch.as_tensor(labels, device=logits.device)))
        return RelationOutput(loss=loss, logits=logits, detail_logits=details)


CrossEncoderForRelationClassification.register()
if not is_remote_code(CrossEncoderConfig):
    AutoModelForSequenceClassification.register(
        CrossEncoderConfig, CrossEncoderForRelationClassification, exist_ok=True
    )
