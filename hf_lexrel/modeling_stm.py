"""The Specialization Tensor Model of Glavaš and Vulić (2018), as section 6.2 of the BiLexNet paper describes it."""

import torch
from torch import nn
from transformers.modeling_outputs import SequenceClassifierOutput

from .configuration_stm import StmConfig
from .modeling_word_pair import WordPairPreTrainedModel


class BilinearScores(nn.Module):
    """One bilinear product for each specialisation."""

    def __init__(self, config: StmConfig) -> None:
        super().__init__()
        size = config.specialized_size
        self.weight = nn.Parameter(torch.empty(config.num_specializations, size, size))
        self.bias = nn.Parameter(torch.empty(config.num_specializations))

    def forward(self, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
        products = torch.bmm(x.transpose(0, 1), self.weight).transpose(0, 1) * y  # (batch, specializations, size)
        return (products.sum(-1) + self.bias).tanh()


class StmForRelationClassification(WordPairPreTrainedModel):
    """Specialises both vectors in K ways, scores each specialised pair, and classifies the K scores."""

    config_class = StmConfig

    def __init__(self, config: StmConfig) -> None:
        super().__init__(config)
        width = config.num_specializations * config.specialized_size
        # Entailment is asymmetric, so x and y are specialised apart.
        self.specialize_x = nn.Linear(config.word_dim, width)
        self.specialize_y = nn.Linear(config.word_dim, width)
        self.dropout = nn.Dropout(config.dropout)
        self.scores = BilinearScores(config)
        self.classifier = nn.Linear(config.num_specializations, config.num_labels)
        self.post_init()

    def forward(
        self, x_vectors: torch.Tensor, y_vectors: torch.Tensor, labels: torch.Tensor | None = None
    ) -> SequenceClassifierOutput:
        shape = (len(x_vectors), self.config.num_specializations, self.config.specialized_size)
        x = self.specialize_x(self.dropout(x_vectors)).tanh().view(shape)
        y = self.specialize_y(self.dropout(y_vectors)).tanh().view(shape)
        logits = self.classifier(self.scores(x, y))
        loss = None if labels is None else nn.functional.cross_entropy(logits, labels)
        return SequenceClassifierOutput(loss=loss, logits=logits)  # type: ignore[arg-type]


StmForRelationClassification.register()
