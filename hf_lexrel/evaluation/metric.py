"""The relation scores as an `evaluate.Metric`, which works offline."""

from collections.abc import Collection, Sequence
from typing import Any

import datasets
import evaluate

from hf_lexrel.data.labels import RELATIONS
from hf_lexrel.evaluation.scores import relation_scores


class RelationMetric(evaluate.Metric):
    """`RelationMetric().compute(predictions=[0, 3], references=[0, 4])`"""

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description="Precision, recall and F1 of lexical relations, weighted by support, and for each relation.",
            citation="Vyas and Carpuat (2019), Weakly Supervised Cross-lingual Semantic Relation Classification.",
            inputs_description="predictions and references are indices into `labels`, by default the five relations.",
            features=datasets.Features({"predictions": datasets.Value("int32"), "references": datasets.Value("int32")}),
        )

    def _compute(
        self,
        predictions: Sequence[int],
        references: Sequence[int],
        labels: Sequence[str] = RELATIONS,
        ignore: Collection[str] = (),
    ) -> dict[str, Any]:
        return relation_scores(list(predictions), list(references), labels, ignore)
