"""One line of a sketch."""

from dataclasses import dataclass
from typing import Any

from hf_langvec.profile.prediction import Prediction

LIKELY_PERCENT = 80
NO_EVIDENCE = "no evidence in the text"


@dataclass(frozen=True)
class Claim:
    section: str
    topic: str  # texts are compared topic by topic
    statement: str
    feature: str | None = None  # URIEL's nearest name for it
    prediction: Prediction | None = None  # None for what was only seen in the text
    evidence: tuple[str, ...] = ()  # keys such as "order-adjective", "marking-plural" and "spelling-P_TONE"
    summary: str = NO_EVIDENCE

    def to_dict(self) -> dict[str, Any]:
        return {
            "topic": self.topic,
            "statement": self.statement,
            "feature": self.feature,
            "confidence": self.prediction.probability if self.prediction else None,
            "has_evidence": bool(self.evidence),
            "evidence": self.summary,
        }


def is_likely(prediction: Prediction) -> bool:
    """Whether it is sure enough, and of a kind that such a text predicts better than a guess does."""
    return prediction.informative and prediction.percent >= LIKELY_PERCENT
