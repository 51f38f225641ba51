"""What a profiled text says about the features of WALS or Grambank."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hf_langvec.databases.applicability import applies
from hf_langvec.databases.columns import MISSING
from hf_langvec.databases.exclusions import give_way, made_to_agree
from hf_langvec.databases.feature_values import PREDICTED, Cell, Feature
from hf_langvec.databases.varieties import resolve_variety
from hf_langvec.databases.wals_grambank import NO_ROW, Database, load_database, predicted_cell
from hf_langvec.languages.glottolog import NO_LANGUOID, load_glottolog
from hf_langvec.languages.predictability import lacks_sounds
from hf_langvec.languages.table import Language
from hf_langvec.profile.databases.decided_orders import DecidedOrders
from hf_langvec.profile.databases.lookalikes import lookalike_votes
from hf_langvec.profile.databases.model import KINDS, NO_ENGLISH, load_database_model
from hf_langvec.profile.databases.observed import Shares, annotated_shares, evidence_key
from hf_langvec.profile.databases.pool import Pool, load_pool
from hf_langvec.profile.prediction import ANNOTATED, BASE_RATE, as_percent
from hf_langvec.profile.predictor.model import TIERS, load_model
from hf_langvec.profile.predictor.neighbour_opinions import MODES, mode_of, neighbour_opinions
from hf_langvec.profile.predictor.refinement import SPELLING_TIER
from hf_langvec.profile.result import Profile
from hf_langvec.profile.sketch.annotation import reliability

MIN_GAIN = 5.0  # points over the majority value: about twice the standard error of a feature's accuracy
MIN_CONFIDENCE, MIN_UNBACKED_CONFIDENCE = 0.6, 0.8  # with evidence in the text, and with none


@dataclass(frozen=True)
class TextValue:
    """One feature. Accuracies are percentages, on languages left out and texts of this kind; None if untested."""

    feature: Feature
    cell: Cell
    accuracy: float | None
    majority_accuracy: float | None
    documented: str | None  # the database's value for a named language, for comparison only
    evidence_key: str | None = None  # the key of the counts or morphemes that bear on it

    @property
    def is_annotated(self) -> bool:
        return self.cell.evidence == evidence_of(ANNOTATED)

    @property
    def is_base_rate(self) -> bool:
        return self.cell.evidence == (BASE_RATE,)

    @property
    def percent(self) -> int:
        return as_percent(self.cell.probability)

    @property
    def informative(self) -> bool:
        limit = MIN_CONFIDENCE if self.evidence_key or self.is_annotated else MIN_UNBACKED_CONFIDENCE
        if self.accuracy is None or self.majority_accuracy is None or self.cell.probability < limit:
            return False
        return self.is_annotated or (self.cell.applicable and self.accuracy - self.majority_accuracy >= MIN_GAIN)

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
        """The likely values that the annotation gives, or of features that such a text tells better than a guess."""
        return {key: value for key, value in self.features.items() if value.informative}

    def to_dict(self) -> dict[str, Any]:
        """What `langvec profile --database wals --json` prints."""
        named = (
            {"given": each.given or each.code, "language": each.code} if (each := self.language) and each.code else {}
        )
        features = {key: value.record() for key, value in self.features.items()}
        return self.profile.to_dict() | named | {"database": self.database, "features": features}


def profile_database(profile: Profile, database: str, language: str | Language | None = None) -> DatabaseProfile:
    """Predict `wals` or `grambank` from the text of a `profile`.

    `language` (a code, a Glottocode, a name, or the result of `language_at`) adds the evidence of its relatives and
    neighbours. It defaults to the profile's. Its own documented values are not copied.
    """
    language = language or profile.language
    known = resolve_variety(language) if isinstance(language, str) else language
    source, model, pool = load_database(database), load_database_model(), load_pool()
    placed = _on_glottologs_tree(known) if known else Language("")
    distribution, kind = _from_text(profile, placed)
    size, mode = KINDS.index(kind), mode_of(placed)
    annotated = annotated_shares(profile)
    cells = _cells(source, pool, distribution, annotated, DecidedOrders(profile), mode != "text")
    documented, values = _documented(source, known), {}
    for feature in source.features:
        is_of_sounds = feature.topic == "Phonology"
        if is_of_sounds and lacks_sounds(known):
            continue
        position = pool.feature_ids.index(feature.id)
        tested = model.accuracy[size, MODES.index(mode), position], model.majority_accuracy[size, position]
        accuracy, majority = map(_percent, reliability()[1:] if feature.id in annotated else tested)
        cell = cells[feature.id]
        if kind == NO_ENGLISH and mode == "text" and feature.id not in annotated and not is_of_sounds:
            cell = replace(cell, evidence=(BASE_RATE,))
        values[feature.id] = TextValue(
            feature,
            cell,
            accuracy,
            majority,
            documented.get(feature.id),
            evidence_key(profile, feature.id),
        )
    return DatabaseProfile(profile, database, known, values)


def evidence_of(source: str, has_neighbours: bool = False) -> tuple[str, ...]:
    """What a value from a text drew on."""
    return ("annotation",) if source == ANNOTATED else ("text", "neighbours") if has_neighbours else ("text",)


def _from_text(profile: Profile, language: Language) -> tuple[np.ndarray, str]:
    """The distribution over all values, and which of KINDS the text is."""
    text, model, pool, mode = profile.text, load_database_model(), load_pool(), mode_of(language)
    tier = load_model().tier_of(text.evidence, text.is_bible) if text.has_english else SPELLING_TIER
    kind = TIERS[tier].name if text.has_english else NO_ENGLISH
    views, kernels = load_model().compare(profile.signals, tier)
    opinions = np.concatenate([model.experts.predict(views, kernels), lookalike_votes(kernels, pool)], axis=2)
    voters = pool.neighbour_weights([language], pool.rows([language.glottocode or language.code])) * (mode != "text")
    predicted = model.combine(opinions, neighbour_opinions(voters, pool.labels, model.shares), kind, mode)
    return pool.columns.distributions(predicted)[0], kind


def _yields(shares: np.ndarray, barred: np.ndarray) -> bool:
    """Whether the likeliest value is barred. It then gives way, in place."""
    if is_barred := bool(barred[shares.argmax()]) and not barred.all():
        give_way(shares, barred)
    return is_barred


def _cells(
    database: Database,
    pool: Pool,
    distribution: np.ndarray,
    annotated: dict[str, Shares],
    orders: DecidedOrders,
    has_neighbours: bool,
) -> dict[str, Cell]:
    """The guesses are mixed with the `annotated` shares, and no value may then contradict those or the `orders`."""
    spans = {feature.id: pool.columns.span(pool.feature_ids.index(feature.id)) for feature in database.features}
    barred = {
        feature.id: np.isin(list(feature.labels), list(orders.barred_values(feature))) for feature in database.features
    }
    settled = np.full((1, len(pool.feature_ids)), MISSING)
    for feature in database.features:
        shares = distribution[spans[feature.id]]  # a view
        if counted := annotated.get(feature.id):
            own = reliability().trust * np.array([counted.get(value, 0) for value in feature.labels])
            shares[:] = own + (1 - own.sum()) * shares
        if _yields(shares, barred[feature.id]) or counted:
            settled[0, pool.feature_ids.index(feature.id)] = shares.argmax()
    agreed = made_to_agree(distribution[None], pool.columns, pool.exclusions, settled)[0]
    for key, span in spans.items():
        _yields(agreed[span], barred[key])
    cells = {
        feature.id: predicted_cell(
            feature,
            agreed[spans[feature.id]].clip(0.0001, 0.999),
            evidence_of(ANNOTATED if feature.id in annotated else PREDICTED, has_neighbours),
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


def _percent(value: float) -> float | None:
    return None if np.isnan(value) else round(float(value), 1)
