"""What a profiled text says about the features of WALS or Grambank."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hf_langvec.profile.databases.model import KNOWLEDGE, load_from_text, lookalike_weights, temper, tempering_inputs
from hf_langvec.profile.databases.pool import Pool, load_pool
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.predictor.model import TIERS, load_model
from hf_langvec.profile.predictor.neighbour_opinions import mode_of
from hf_langvec.profile.result import Profile
from hf_langvec.profile.signals.measure import Signals, measure
from hf_langvec.typology.answers import Answer, Answers, Cell, Feature
from hf_langvec.typology.applicability import applies
from hf_langvec.typology.databases import CITATIONS, NO_ROW, Database, load_database, predicted_cell
from hf_langvec.typology.glottolog import NO_LANGUOID, load_glottolog
from hf_langvec.typology.languages import Language
from hf_langvec.typology.varieties import resolve_variety

MIN_GAIN = 5.0  # points over the majority value: about twice the standard error of a feature's accuracy


@dataclass(frozen=True)
class TextValue:
    """One feature. Accuracies are percentages, cross-validated on texts of about this size; None if untested."""

    feature: Feature
    cell: Cell
    accuracy: float | None
    majority_accuracy: float | None
    documented: str | None  # the database's value for a named language, for comparison only

    @property
    def informative(self) -> bool:
        if self.accuracy is None or self.majority_accuracy is None:
            return False
        return self.cell.applicable and self.accuracy - self.majority_accuracy >= MIN_GAIN

    def record(self) -> dict[str, Any]:
        tested = {"accuracy": self.accuracy, "majority_accuracy": self.majority_accuracy}
        return self.cell.record() | tested | {"documented": self.documented}


@dataclass(frozen=True)
class DatabaseProfile:
    """A profile in the terms of WALS or Grambank. Every value is predicted."""

    profile: Profile
    database: str
    language: Language | None
    features: dict[str, TextValue]

    def sketch(self) -> dict[str, TextValue]:
        """The features that apply, and that such a text tells clearly better than guessing does."""
        return {key: value for key, value in self.features.items() if value.informative}

    def to_dict(self) -> dict[str, Any]:
        """What `langvec profile --database wals --json` prints."""
        named = (
            {"given": each.given or each.code, "language": each.code} if (each := self.language) and each.code else {}
        )
        features = {key: value.record() for key, value in self.features.items()}
        return self.profile.to_dict() | named | {"database": self.database, "features": features}

    def answers(self) -> Answers:
        """For `write_answers`. A text of an unnamed language goes under its path."""
        language, path = self.language or Language(""), self.profile.path
        language = replace(language, code=language.code or path, name=language.name or path)
        answer = Answer(language, {key: value.cell for key, value in self.features.items()}, language.code)
        return Answers([value.feature for value in self.features.values()], [answer], (CITATIONS[self.database],))


def profile_database(profile: Profile, database: str, language: str | Language | None = None) -> DatabaseProfile:
    """Predict `wals` or `grambank` from the text of a `profile`.

    `language` (a code, a Glottocode, a name, or the result of `language_at`) adds the evidence of its relatives and
    neighbours. It defaults to the profile's. Its own documented values are not copied.
    """
    language = language or profile.given or profile.language
    known = resolve_variety(language) if isinstance(language, str) else language
    text = profile.text
    tier = load_model().tier_of(text.evidence, text.is_bible)
    return DatabaseProfile(
        profile, database, known, predict_values(measure(text, load_english()), tier, database, known)
    )


def predict_values(signals: Signals, tier: int, database: str, language: Language | None) -> dict[str, TextValue]:
    """From one text's signals, and its place in the profile model's TIERS."""
    source, model, pool = load_database(database), load_from_text(), load_pool()
    kernels = load_model().compare(signals, tier)[1]
    placed = _on_glottologs_tree(language) if language else Language("")
    mode = mode_of(placed)
    size, knowledge = model.tiers.tolist().index(TIERS[tier].name), KNOWLEDGE.index(mode)
    from_text = model.predictor.predict(kernels, lookalike_weights(kernels, pool), pool)
    votes = pool.votes(pool.vote_weights([placed]) * (mode != "text"), pool.rows([placed.glottocode or placed.code]))
    inputs = tempering_inputs(from_text, votes, pool.shares[None])
    cells = _cells(source, pool, temper(inputs, model.tempering[size, knowledge], pool)[0], mode)
    documented = _documented(source, language)
    return {
        feature.id: TextValue(
            feature,
            cells[feature.id],
            _percent(model.accuracy[size, knowledge, position]),
            _percent(model.majority_accuracy[size, position]),
            documented.get(feature.id),
        )
        for feature in source.features
        for position in [pool.feature_ids.index(feature.id)]
    }


def _cells(database: Database, pool: Pool, distributions: np.ndarray, mode: str) -> dict[str, Cell]:
    evidence = ("text",) if mode == "text" else ("text", "neighbours")
    cells = {
        feature.id: predicted_cell(
            feature, distributions[pool.columns.span(pool.feature_ids.index(feature.id))], evidence
        )
        for feature in database.features
    }
    return {
        key: replace(cell, applicable=applies(key, lambda other: cells[other].value)) for key, cell in cells.items()
    }


def _on_glottologs_tree(language: Language) -> Language:
    """URIEL's table has its subgroups from another release of Glottolog."""
    glottolog = load_glottolog()
    if language.code and (languoid := glottolog.find(language.glottocode or language.code)) != NO_LANGUOID:
        return glottolog.language(languoid)
    groups = (glottolog.find_group(name) for name in reversed(language.lineage))
    lineages = (glottolog.language(group).lineage for group in groups if group != NO_LANGUOID)
    return replace(
        language, lineage=next((found for found in lineages if found[0] == language.family), language.lineage)
    )


def _documented(database: Database, language: Language | None) -> dict[str, str]:
    row = database.row_of(language.code) if language and language.code else NO_ROW
    return {} if row == NO_ROW else database.documented_values(row)


def _percent(value: np.floating) -> float | None:
    return None if np.isnan(value) else round(float(value), 1)
