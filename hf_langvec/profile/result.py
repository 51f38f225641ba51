"""What a profile holds."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from hf_langvec.profile.evidence.gathering import TextEvidence, gather_evidence
from hf_langvec.profile.evidence.records import Marking, OrderFinding
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.prediction import Prediction
from hf_langvec.profile.signals.measure import Signals
from hf_langvec.profile.sketch.all_claims import make_claims
from hf_langvec.profile.sketch.claims import Claim


@dataclass(frozen=True)
class NearLanguage:
    language: str
    distance: float
    name: str
    family: str
    is_close: bool = False  # near enough to be of the same family, as a rule


@dataclass(frozen=True)
class Profile:
    """The typology that one text suggests."""

    path: str
    features: dict[str, Prediction]
    nearest: list[NearLanguage]
    language: str | None  # the code of the language that was named
    neighbours: str | None  # in words, whose relatives and neighbours were consulted
    warnings: list[str]
    text: ParallelText = field(repr=False, compare=False)
    signals: Signals = field(repr=False, compare=False)
    given: str | None = None  # `language`, as it was named
    orders: dict[str, Prediction] = field(default_factory=dict)  # how likely each order is to be the dominant one
    in_training: str | None = None  # the training language that this is, by its name or else by the look of the text
    notes: list[str] = field(default_factory=list)
    gathered: TextEvidence | None = field(default=None, repr=False, compare=False)  # `evidence`, if already found

    @property
    def segments(self) -> int:
        """How many verses, pairs or sentences were analysed."""
        return len(set(self.text.places.tolist()))

    @property
    def unit(self) -> str:
        if self.text.is_bible:
            return "verses"
        return "sentences" if self.text.annotation or not self.text.has_english else "sentence pairs"

    @property
    def basis(self) -> list[str]:
        """What the text offered, besides its spelling."""
        annotation = self.text.annotation
        offered = {
            "English": self.text.has_english,
            "glosses": annotation and annotation.has_glosses,
            "trees": annotation and annotation.has_trees,
        }
        return [name for name, is_offered in offered.items() if is_offered]

    @property
    def description(self) -> str:
        """Such as "300 sentences with English and glosses"."""
        return f"{self.segments:,} {self.unit} with {' and '.join(self.basis) or 'no translation'}"

    @property
    def close_matches(self) -> list[NearLanguage]:
        return [near for near in self.nearest if near.is_close]

    @cached_property
    def evidence(self) -> TextEvidence:
        return self.gathered or gather_evidence(self.text)

    @property
    def findings(self) -> list[OrderFinding]:
        """The counts, word pairs and verses behind the word order."""
        return list(self.evidence.orders.values())

    @property
    def markings(self) -> list[Marking]:
        """The morphemes of the plural, case, tense, negation, articles and questions, with counts and examples."""
        return self.evidence.markings

    @property
    def unknown_labels(self) -> dict[str, int]:
        """The labels of a glossed text that counted for nothing, and how often each occurs."""
        return dict(self.text.annotation.unknown_labels) if self.text.annotation else {}

    @cached_property
    def claims(self) -> list[Claim]:
        """The lines of the sketch."""
        return make_claims(self.features, self.orders, self.evidence)

    def sketch(self) -> dict[str, Prediction]:
        """The predictions among `claims`, by URIEL name. An order has the probability of being dominant."""
        return {claim.feature: claim.prediction for claim in self.claims if claim.feature and claim.prediction}

    def to_dict(self) -> dict[str, Any]:
        """What `langvec profile --json` prints."""
        return {
            "path": self.path,
            "given": self.given,
            "language": self.language,
            "segments": self.segments,
            "basis": self.basis,
            "shifts": [asdict(shift) for shift in self.text.shifts],
            "warnings": self.warnings,
            "notes": self.notes,
            "in_training": self.in_training,
            "nearest": [asdict(near) for near in self.nearest],
            "sketch": [claim.to_dict() for claim in self.claims],
            "markers": [record for marking in self.markings for record in marking.to_dicts()],
            "unknown_labels": self.unknown_labels,
            "features": {name: asdict(feature) for name, feature in self.features.items()},
        }
