"""Training losses that only the language's embedding can lower. The paper has neither."""

import torch
from torch import nn
from torch.nn import functional as F

from .configuration_langvec import LangVecConfig
from .modeling_langvec_bf16 import dot_products, linear

WORD_ORDER_WINDOW = 8  # source tokens
ALIGNMENT_WINDOW = 4  # English tokens
ALIGNMENT_SHARPNESS = 15  # turns cosines into logits
PRESENCE_WEIGHT = 2


class WordOrderLoss(nn.Module):
    """Make the language's embedding predict the order of nearby tokens.

    Attention finds a word wherever it stands, so translation alone gives the embedding little reason to hold word
    order. The score changes sign when two tokens swap, so knowing which words a language uses is of no help.
    """

    def __init__(self, config: LangVecConfig) -> None:
        super().__init__()
        self.roles = nn.Linear(config.embedding_size, 2 * config.embedding_size, bias=False)

    def forward(self, embeddings: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        language, tokens = embeddings[:, :1], embeddings[:, 1:].detach()
        first, second = linear(self.roles, tokens).chunk(2, -1)
        scores = dot_products(first * language, second)  # (batch, earlier token, later token)
        pairs = _is_source_word(mask)[:, None].expand_as(scores).triu(1).tril(WORD_ORDER_WINDOW)
        return _weighted_mean(F.softplus((scores.transpose(1, 2) - scores).float()), pairs)


class AlignmentLoss(nn.Module):
    """Make the language's embedding predict which English tokens have a counterpart, and which pairs swap places.

    English is the same for all languages, so knowing a language's words is of no help. Counterparts are tokens whose
    embeddings are most like each other's, so the two vocabularies must share a space. Attention is too diffuse to tell.
    """

    def __init__(self, config: LangVecConfig) -> None:
        super().__init__()
        self.roles = nn.Linear(config.embedding_size, 3 * config.embedding_size)
        self.common = nn.Parameter(torch.zeros(config.embedding_size))  # what holds in all languages

    def forward(
        self, embeddings: torch.Tensor, mask: torch.Tensor, english: torch.Tensor, is_english_word: torch.Tensor
    ) -> torch.Tensor:
        language, english = embeddings[:, :1] + self.common, english.detach()
        certainty, place = counterparts(english, is_english_word, embeddings[:, 1:], _is_source_word(mask))
        first, second, alone = linear(self.roles, english).chunk(3, -1)

        scores = dot_products(first * language, second).float()  # (batch, earlier token, later token)
        is_kept = (place[:, None] - place[:, :, None]).sign()  # 1 for the English order, -1 for the reverse
        weights = (certainty[:, None] * certainty[:, :, None] * is_kept.abs()).triu(1).tril(ALIGNMENT_WINDOW)
        order = _weighted_mean(F.softplus(-is_kept * scores), weights)
        presence = F.binary_cross_entropy_with_logits((alone * language).sum(-1).float(), certainty, reduction="none")
        return order + PRESENCE_WEIGHT * _weighted_mean(presence, is_english_word)


@torch.no_grad()
def counterparts(
    english: torch.Tensor, is_english_word: torch.Tensor, source: torch.Tensor, is_source_word: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """For each English token: how surely it and a source token choose each other, and that token's place."""
    with torch.autocast(english.device.type, enabled=False):
        cosines = F.normalize(english.float(), dim=-1) @ F.normalize(source.float(), dim=-1).transpose(1, 2)
    are_words = is_english_word[:, :, None] & is_source_word[:, None]  # (batch, target_len, source_len)
    logits = (ALIGNMENT_SHARPNESS * cosines).masked_fill(~are_words, -1e4)
    certainty, place = (logits.softmax(2) * logits.softmax(1) * are_words).max(2)
    return certainty, place


def _is_source_word(mask: torch.Tensor) -> torch.Tensor:
    """For the tokens after the language's. The end token is the last one that is not padding."""
    return F.pad(mask[:, 2:], (0, 1)) != 0


def _weighted_mean(values: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    return (values * weights).sum() / weights.sum().clamp_min(1)
