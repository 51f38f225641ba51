"""The LSTM encoder, the many-to-English translation model and the multilingual language model.

Inputs begin with a language token and are padded on the right. The decoder does not feed attention back into its
LSTM, so training takes one fused LSTM call and one batched attention product instead of a loop over time.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import nn
from torch.nn import functional as F
from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationMixin, PreTrainedModel
from transformers import initialization as init
from transformers.modeling_outputs import BaseModelOutput
from transformers.utils import ModelOutput

from .configuration_langvec import LangVecConfig, LangVecLMConfig
from .modeling_companions import CompanionFilesMixin
from .modeling_langvec_bf16 import bmm, dot_products, linear
from .modeling_langvec_losses import AlignmentLoss, WordOrderLoss
from .modeling_langvec_ops import IGNORED_LABEL, dropout, linear_cross_entropy
from .tokenization_langvec import LangVecTokenizer

LSTMState = tuple[torch.Tensor, torch.Tensor]
EMBEDDING_STD = 0.25
MAX_TRANSLATION_LENGTH = 128


@dataclass
class LangVecOutput(ModelOutput):
    """`logits` is left out while training with labels, where only the loss is needed."""

    loss: torch.Tensor | None = None
    logits: torch.Tensor | None = None
    cache: LSTMState | None = None
    cell_states: torch.Tensor | None = None


@dataclass
class LangVecEncoderOutput(BaseModelOutput):
    """`embeddings` are the source tokens' own, before the language is added: (batch, source_len, embedding_size).

    `cell_states` is (batch, source_len, hidden_size). Its mean over the tokens that are not padding is MTCell.
    """

    embeddings: torch.Tensor | None = None
    cell_states: torch.Tensor | None = None


class LangVecPreTrainedModel(CompanionFilesMixin, PreTrainedModel):
    """Initialisation, and the hooks that let `generate` carry an LSTM state."""

    config: LangVecConfig
    config_class = LangVecConfig
    base_model_prefix = "encoder"
    accepts_loss_kwargs = False
    companion_names = ("README.md", "sources.tsv", "training.json", "vector-space.npz")

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            # The output layer shares an embedding, so a wide one must start smaller to keep the first logits small.
            init.normal_(module.weight, std=EMBEDDING_STD * min(1, 128 / module.embedding_dim))
        elif isinstance(module, nn.Linear):
            init.xavier_uniform_(module.weight)
            if module.bias is not None:
                init.zeros_(module.bias)
        elif isinstance(module, nn.LSTM):
            init.normal_(module.weight_ih_l0, std=module.input_size**-0.5)
            init.normal_(module.weight_hh_l0, std=0.5 * module.hidden_size**-0.5)
            init.zeros_(module.bias_hh_l0)
            forget_gate = torch.tensor([0.0, 1.0, 0.0, 0.0]).repeat_interleave(module.hidden_size)
            init.copy_(module.bias_ih_l0, forget_gate)
        elif isinstance(module, LangVecDecoder):
            init.zeros_(module.output_bias)
        elif isinstance(module, AlignmentLoss):
            init.zeros_(module.common)

    def describe_copy(self, name: str) -> str:
        auto_class = "AutoModelForSeq2SeqLM" if isinstance(self, LangVecForTranslation) else "AutoModel"
        part = "the encoder alone, which cannot translate," if isinstance(self, LangVecEncoder) else "the whole model"
        return (
            f"This is {part} in {str(self.dtype).removeprefix('torch.')}, with its code (format version "
            f"{self.config.format_version}). It loads without the package hf-crosslingual:\n\n"
            f'```python\n{auto_class}.from_pretrained("{name}", trust_remote_code=True)\n```'
        )

    @classmethod
    def _supports_default_dynamic_cache(cls) -> bool:
        return False

    def _reorder_cache(self, cache: LSTMState, beam_idx: torch.Tensor) -> LSTMState:
        return cache[0].index_select(1, beam_idx), cache[1].index_select(1, beam_idx)


class LangVecEncoder(LangVecPreTrainedModel):
    """The source embedding and the one-layer LSTM from which the language vectors are read."""

    _keys_to_ignore_on_load_unexpected = [r"^decoder\.", r"^word_order\.", r"^alignment\."]

    def __init__(self, config: LangVecConfig) -> None:
        super().__init__(config)
        self.embed_tokens = nn.Embedding(config.vocab_size, config.embedding_size, sparse=config.sparse_embeddings)
        self.lstm = nn.LSTM(config.embedding_size, config.hidden_size, batch_first=True)
        self.post_init()

    def embed(self, input_ids: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Return the tokens' embeddings and the LSTM's inputs, each (batch, source_len, embedding_size)."""
        if self.training and self.config.language_dropout:
            dropped = torch.rand(len(input_ids), device=input_ids.device) < self.config.language_dropout
            input_ids = input_ids.clone()
            input_ids[:, 0].masked_fill_(dropped, self.config.any_language_token_id)
        embeddings = dropout(_autocast(self.embed_tokens(input_ids)), self.config.dropout, self.training)
        return embeddings, embeddings + embeddings[:, :1] if self.config.language_at_every_step else embeddings

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        output_cell_states: bool = False,
        **kwargs: Any,
    ) -> LangVecEncoderOutput:
        if attention_mask is not None and not attention_mask[:, 0].all():
            raise ValueError("Found padding before the language token. Set the tokenizer's padding_side to 'right'.")
        embeddings, inputs = self.embed(input_ids)
        hidden = _run_lstm(self.lstm, inputs)[0]
        cell_states = self._cell_states(inputs, hidden) if output_cell_states else None
        return LangVecEncoderOutput(last_hidden_state=hidden, embeddings=embeddings, cell_states=cell_states)

    def _cell_states(self, inputs: torch.Tensor, hidden: torch.Tensor) -> torch.Tensor:
        """`nn.LSTM` returns only its last cell state, but its hidden states give all the gates in one product."""
        layer: Any = self.lstm
        previous = F.pad(hidden[:, :-1], (0, 0, 1, 0))
        gates = F.linear(inputs, layer.weight_ih_l0, layer.bias_ih_l0)
        gates = gates + F.linear(previous, layer.weight_hh_l0, layer.bias_hh_l0)
        write, keep, candidate, _ = gates.chunk(4, -1)
        cells = [torch.zeros_like(hidden[:, 0])]
        for kept, added in zip(keep.sigmoid().unbind(1), (write.sigmoid() * candidate.tanh()).unbind(1), strict=True):
            cells.append(kept * cells[-1] + added)
        return torch.stack(cells[1:], 1)


class LangVecDecoder(nn.Module):
    """An LSTM with multiplicative attention, whose output layer shares the English embedding."""

    def __init__(self, config: LangVecConfig) -> None:
        super().__init__()
        self.config = config
        self.embed_tokens = nn.Embedding(config.target_vocab_size, config.embedding_size)
        self.bridge = nn.Linear(config.hidden_size, config.decoder_hidden_size)
        self.lstm = nn.LSTM(config.embedding_size, config.decoder_hidden_size, batch_first=True)
        self.query = nn.Linear(config.decoder_hidden_size, config.hidden_size, bias=False)
        self.combine = nn.Linear(config.decoder_hidden_size + config.hidden_size, config.embedding_size)
        self.output_bias = nn.Parameter(torch.zeros(config.target_vocab_size))

    def forward(
        self, input_ids: torch.Tensor, source: LangVecEncoderOutput, source_mask: torch.Tensor, cache: LSTMState | None
    ) -> tuple[torch.Tensor, LSTMState]:
        """Return the output layer's inputs, (batch, target_len, embedding_size), and the LSTM's state."""
        memory = source["last_hidden_state"]  # (batch, source_len, hidden_size)
        if cache is None:
            last = memory[torch.arange(len(memory), device=memory.device), source_mask.sum(1) - 1]
            cell = linear(self.bridge, last)[None]
            cache = torch.tanh(cell), cell
        if self.training and self.config.word_dropout:
            hidden_words = torch.rand(input_ids.shape, device=input_ids.device) < self.config.word_dropout
            input_ids = input_ids.masked_fill(hidden_words, self.config.unk_token_id)
        inputs = dropout(_autocast(self.embed_tokens(input_ids)), self.config.dropout, self.training)
        states, cache = _run_lstm(self.lstm, inputs, cache)

        scores = dot_products(linear(self.query, states), memory)  # (batch, target_len, source_len)
        attention = scores.masked_fill(source_mask[:, None] == 0, -torch.inf).softmax(-1)
        context = bmm(attention, memory).to(states.dtype)
        output = torch.tanh(linear(self.combine, torch.cat([states, context], -1)))
        if self.config.lexical_shortcut:
            output = output + bmm(attention, source["embeddings"]).to(output.dtype)
        return dropout(output, self.config.dropout, self.training), cache


class LangVecForTranslation(LangVecPreTrainedModel, GenerationMixin):
    """Translate any of the source languages into English."""

    def __init__(self, config: LangVecConfig) -> None:
        super().__init__(config)
        self.encoder = LangVecEncoder(config)
        self.decoder = LangVecDecoder(config)
        self.word_order = WordOrderLoss(config) if config.word_order_weight else None
        self.alignment = AlignmentLoss(config) if config.alignment_weight else None
        self.generation_config.max_length = MAX_TRANSLATION_LENGTH
        self.post_init()

    def prepare_decoder_input_ids_from_labels(self, labels: torch.Tensor) -> torch.Tensor:
        shifted = F.pad(labels[:, :-1], (1, 0), value=self.config.decoder_start_token_id)
        return shifted.masked_fill(shifted == IGNORED_LABEL, self.config.pad_token_id)

    def forward(
        self,
        input_ids: torch.Tensor | None = None,
        attention_mask: torch.Tensor | None = None,
        decoder_input_ids: torch.Tensor | None = None,
        encoder_outputs: LangVecEncoderOutput | None = None,
        cache: LSTMState | None = None,
        labels: torch.Tensor | None = None,
        use_cache: bool | None = None,
        output_cell_states: bool = False,
        **kwargs: Any,
    ) -> LangVecOutput:
        if decoder_input_ids is None:
            if labels is None:
                raise ValueError("Found neither labels nor decoder_input_ids. To translate, call generate().")
            decoder_input_ids = self.prepare_decoder_input_ids_from_labels(labels)
        source = encoder_outputs or self.encoder(input_ids, attention_mask, output_cell_states)
        if attention_mask is None:
            attention_mask = decoder_input_ids.new_ones(source["last_hidden_state"].shape[:2])
        features, cache = self.decoder(decoder_input_ids, source, attention_mask, cache)
        weight, bias = self.decoder.embed_tokens.weight, self.decoder.output_bias
        if labels is not None:  # a tokenizer pads labels with its own token
            labels = labels.masked_fill(labels == self.config.pad_token_id, IGNORED_LABEL)
        output = _predict(features, weight, bias, labels, cache if use_cache else None, self.training)
        output.cell_states = source.get("cell_states")
        if self.training and labels is not None and self.word_order is not None:
            output.loss += self.config.word_order_weight * self.word_order(source["embeddings"], attention_mask)
        if self.training and labels is not None and self.alignment is not None:
            english, is_word = F.embedding(labels.clamp_min(0), weight), labels > self.config.unk_token_id
            loss = self.alignment(source["embeddings"], attention_mask, english, is_word)
            output.loss += self.config.alignment_weight * loss
        return output


class LangVecForLanguageModeling(LangVecPreTrainedModel):
    """Predict each next token of a sentence in any of the languages. LMVec is the language token's embedding."""

    config: LangVecLMConfig
    config_class = LangVecLMConfig

    def __init__(self, config: LangVecLMConfig) -> None:
        super().__init__(config)
        self.encoder = LangVecEncoder(config)
        self.lm_head = nn.Linear(config.hidden_size, config.vocab_size)
        self.post_init()

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        labels: torch.Tensor | None = None,
        **kwargs: Any,
    ) -> LangVecOutput:
        """`labels` are the input ids with -100 for padding; they are shifted here."""
        states = self.encoder(input_ids, attention_mask).last_hidden_state
        features = dropout(_autocast(states), self.config.dropout, self.training)
        if labels is not None:
            labels = F.pad(labels[:, 1:], (0, 1), value=IGNORED_LABEL)
        return _predict(features, self.lm_head.weight, self.lm_head.bias, labels, None, self.training)


def _autocast(tensor: torch.Tensor) -> torch.Tensor:
    """Cast an embedding or an LSTM's output, which autocast would leave in float32 with all that follows from it."""
    device = tensor.device.type
    return tensor.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else tensor


def _run_lstm(lstm: nn.LSTM, inputs: torch.Tensor, state: LSTMState | None = None) -> tuple[torch.Tensor, LSTMState]:
    """CUDA's autocast runs an LSTM in float16 even when it is set to bfloat16, and small gradients then underflow."""
    if not (inputs.is_cuda and torch.is_autocast_enabled("cuda")):
        return lstm(inputs, state)
    dtype = next(lstm.parameters()).dtype
    with torch.autocast("cuda", enabled=False):
        return lstm(inputs.to(dtype), state and (state[0].to(dtype), state[1].to(dtype)))


def _predict(
    features: torch.Tensor,
    weight: torch.Tensor,
    bias: torch.Tensor,
    labels: torch.Tensor | None,
    cache: LSTMState | None,
    training: bool,
) -> LangVecOutput:
    if training and labels is not None:
        return LangVecOutput(loss=linear_cross_entropy(features, weight, bias, labels))
    logits = F.linear(features, weight, bias)
    loss = None if labels is None else F.cross_entropy(logits.flatten(0, 1).float(), labels.flatten())
    return LangVecOutput(loss=loss, logits=logits, cache=cache)


def register_auto_classes() -> None:
    """Make the Auto classes find these models, and make saved models carry this code."""
    for config in (LangVecConfig, LangVecLMConfig):
        AutoConfig.register(config.model_type, config, exist_ok=True)
        config.register_for_auto_class()
    AutoTokenizer.register(LangVecConfig, LangVecTokenizer, exist_ok=True)
    LangVecTokenizer.register_for_auto_class()
    for auto_class, model in (
        (AutoModel, LangVecEncoder),
        (AutoModelForSeq2SeqLM, LangVecForTranslation),
        (AutoModel, LangVecForLanguageModeling),
    ):
        auto_class.register(model.config_class, model, exist_ok=True)
        model.register_for_auto_class(auto_class)


if __package__ == "hf_langvec":  # a copy inside a saved model must not displace the installed classes
    register_auto_classes()
