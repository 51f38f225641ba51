"""One line of a sketch."""

from dataclasses import dataclass
from typing import Any

from hf_langvec.databases.descriptions import describe_feature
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
    implies: tuple[str, ...] = ()  # the features that a language must have if it is true
    denied: tuple[str, ...] = ()  # those of them that URIEL denies for the named language

    @property
    def objection(self) -> str:
        """What is documented against it, in words."""
        if not self.denied:
            return ""
        if self.feature in self.denied:
            return "but URIEL documents that this is not so"
        statement = describe_feature(self.denied[0])
        return f"but URIEL denies that {statement[0].lower()}{statement[1:]}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "topic": self.topic,
            "statement": self.statement,
            "feature": self.feature,
            "confidence": self.prediction.probability if self.prediction else None,
            "accuracy": self.prediction.accuracy if self.prediction else None,
            "majority_accuracy": self.prediction.majority_accuracy if self.prediction else None,
            "denied": list(self.denied),
            "has_evidence": bool(self.evidence),
            "evidence": self.summary,
        }


def is_likely(prediction: Prediction) -> bool:
    """Whether it is sure enough, and of a kind that such a text predicts better than a guess does."""
    return prediction.informative and prediction.percent >= LIKELY_PERCENT
