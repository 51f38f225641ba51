"""Profile a text: read it, link it to English, measure its signals and predict its language's features."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from hf_crosslingual.files import StrPath
from hf_crosslingual.options import option
from hf_crosslingual.tables import TableOptions, TableSource
from hf_crosslingual.tables.named_records import Dataset, refuse_splits
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.databases.varieties import resolve_variety
from hf_langvec.databases.word_orders import CLAUSES, OBLIQUE_CLAUSES, implied_orders
from hf_langvec.languages.predictability import NO_PARTICULAR_LANGUAGE, lacks_sounds
from hf_langvec.languages.table import Language, load_languages
from hf_langvec.profile.cautions import MISALIGNED, label_warnings, text_warnings, training_note
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.evidence.gathering import TextEvidence, gather_evidence
from hf_langvec.profile.linking.linked_text import ParallelText
from hf_langvec.profile.prediction import ANNOTATED, BASE_RATE, Prediction
from hf_langvec.profile.predictor.consistency import reconcile
from hf_langvec.profile.predictor.further_texts import load_further_texts
from hf_langvec.profile.predictor.model import load_model
from hf_langvec.profile.predictor.neighbour_opinions import MODES, mode_of, opinions_about
from hf_langvec.profile.predictor.refinement import (
    SCORED_ORDERS,
    SPELLING,
    SPELLING_TIER,
    Refinement,
    dominant_orders,
    load_refinement,
    spelling_design,
)
from hf_langvec.profile.result import NearLanguage, Profile
from hf_langvec.profile.signals.measure import Signals, measure
from hf_langvec.profile.sketch.annotation import counted_markings, counted_orders, reliability
from hf_langvec.profile.sources import link_bible, link_pairs, link_source, source_label
from hf_langvec.profile.storage import SHIPPED
from hf_langvec.texts.annotated import Abbreviations
from hf_langvec.texts.bibles import Bible
from hf_langvec.texts.sentence_pairs import read_pair_table

logger = logging.getLogger(__name__)

NEAREST = 10
Predictions = dict[str, Prediction]


def profile_text(
    path: TableSource,
    language: str | Language | None = None,
    *,
    english: StrPath | None = None,
    format: str | None = None,
    options: TableOptions | None = None,
    abbreviations: Abbreviations | None = None,
) -> Profile:
    """Profile a Bible, sentence pairs, a glossed text, a treebank or plain text. `english` translates it by lines.

    `language` (a code, a name, or the result of `language_at`) adds the evidence of relatives and neighbours.
    `format` is a Bible's, an annotated text's, "pairs" or "text", where the content does not tell.
    A `datasets.Dataset`, JSON Lines or Parquet holds sentence pairs, or plain text if it has one column.
    `abbreviations` explains a glossed text's own labels: a table, or a dictionary such as `{"COM": "completive"}`.
    """
    language = known_language(language)
    names = (language.code, language.glottocode, language.name) if language else ()
    text = link_source(path, english, format, options or TableOptions(), names, abbreviations)
    if abbreviations and not (text.annotation and text.annotation.has_glosses):
        logger.warning("%s has no glosses, so %s was not used.", source_label(path), option("abbreviations"))
    return predict(text, language, source_label(path))


def profile_bible(bible: Bible, language: str | Language | None = None, name: str = "the text") -> Profile:
    """Profile a Bible that is already read."""
    return predict(link_bible(bible, name), language, name)


def profile_pairs(
    pairs: Iterable[tuple[str, str]] | Dataset, language: str | Language | None = None, name: str = "the text"
) -> Profile:
    """Profile (English, translation) sentence pairs. The columns of a `datasets.Dataset` are found as in a table."""
    refuse_splits(pairs)
    rows = read_pair_table(pairs) if isinstance(pairs, Dataset) else pairs
    return predict(link_pairs(rows, name), language, name)


def known_language(language: str | Language | None) -> Language | None:
    """`und` and its like say that the language is not known."""
    language = resolve_variety(language) if isinstance(language, str) else language
    return None if language is None or language.code in NO_PARTICULAR_LANGUAGE else language


def _describe(language: Language) -> str:
    if language.code:
        return str(language)
    family = f" of the group {language.lineage[-1]}" if language.lineage else ""
    place = f" at latitude {language.latitude:g}, longitude {language.longitude:g}"
    return "a language" + family + ("" if np.isnan(language.latitude) else place)


def _number(value: float, digits: int) -> float | None:
    return None if np.isnan(value) else round(float(value), digits)


def _prediction(probability: float, scores: Iterable[float], is_annotated: bool = False) -> Prediction:
    if is_annotated:
        tested = reliability()
        return Prediction(round(float(probability), 4), tested.accuracy, tested.majority_accuracy, source=ANNOTATED)
    accuracy, majority, noise = (_number(score, 1) for score in scores)
    return Prediction(round(float(probability), 4), accuracy, majority, noise=noise)


def _orders(dominance: Mapping[str, np.ndarray], scores: np.ndarray, counted: set[str]) -> Predictions:
    """`counted` holds the names of the orders that an annotation gave."""
    by_name = dict(zip(SCORED_ORDERS, scores, strict=True))
    by_name |= dict.fromkeys(CLAUSES, by_name["clause"]) | dict.fromkeys(OBLIQUE_CLAUSES, by_name["oblique_clause"])
    return {name: _prediction(chances[0], by_name[name], name in counted) for name, chances in dominance.items()}


def _refined(
    predicted: np.ndarray,
    signals: Signals,
    refinement: Refinement,
    kind: int,
    language: Language | None,
    evidence: TextEvidence | None,
) -> tuple[Predictions, Predictions]:
    """The features and the dominant orders. `evidence` is that of an annotated text."""
    names, mode = load_uriel().features.tolist(), mode_of(language)
    case = kind, MODES.index(mode)
    dominance = dominant_orders(predicted, names, signals, refinement.order_weights[case])
    pairs, order_features = counted_orders(evidence) if evidence else ({}, {})
    counted = order_features | (counted_markings(evidence) if evidence else {})
    predicted, trust = predicted.copy(), reliability().trust
    for name, chance in counted.items():
        column = predicted[:, names.index(name)]
        column += trust * (chance - column)
    if pairs:
        by_counts = dominant_orders(predicted, names, signals, refinement.order_weights[case], pairs)
        dominance = {name: guess + trust * (by_counts[name] - guess) for name, guess in dominance.items()}

    clauses = {clause for clause in CLAUSES + OBLIQUE_CLAUSES if order_features.keys() >= set(implied_orders(clause))}
    settled = {*counted, *(f"S_{clause}" for clause in clauses)}
    columns = zip(names, reconcile(predicted, names, dominance)[0], refinement.feature_scores[case], strict=True)
    features = {name: _prediction(chance, scores, name in settled) for name, chance, scores in columns}
    return features, _orders(dominance, refinement.order_scores[case], {*pairs, *clauses})


def _as_base_rates(features: Predictions) -> Predictions:
    """Spelling alone tells nothing of syntax."""
    guessed = (name for name, feature in features.items() if name.startswith("S_") and feature.source != ANNOTATED)
    return features | {name: replace(features[name], source=BASE_RATE) for name in guessed}


def _with_documented(features: Predictions, code: str | None) -> Predictions:
    if code is None or code not in load_languages():
        return features
    uriel = load_uriel()
    documented = dict(zip(uriel.features, uriel.values_with_loans(load_languages().rows([code]))[0], strict=True))
    return {name: replace(feature, documented=_number(documented[name], 4)) for name, feature in features.items()}


def _nearest(distances: np.ndarray, codes: np.ndarray, close: float) -> list[NearLanguage]:
    return [
        NearLanguage(near.code, round(float(distances[row]), 4), near.name, near.family, bool(distances[row] < close))
        for row in np.argsort(distances, kind="stable")[:NEAREST]
        for near in [load_languages()[codes[row]]]
    ]


def _lookalike(text: ParallelText, nearest: list[NearLanguage], limit: float) -> str | None:
    """The one training language that is probably the text's own. Han characters alone do not tell which it is."""
    within = [near.language for near in nearest if near.distance < limit]
    return within[0] if len(within) == 1 and (text.has_english or not text.translation.is_han) else None


def predict(text: ParallelText, language: str | Language | None, name: str, folder: Path = SHIPPED) -> Profile:
    """`name` only labels the result. `folder` holds the English data and the model."""
    model, refinement = load_model(folder), load_refinement(folder)
    language = known_language(language)
    code, mode = language.code if language and language.code else None, mode_of(language)
    if is_misaligned := text.seems_misaligned:
        text = text.unlinked()
    tier = model.tier_of(text.evidence, text.is_bible) if text.has_english else SPELLING_TIER
    kind = tier if text.has_english else SPELLING
    signals = measure(text, load_english(folder))
    views, kernels = model.compare(signals, tier)
    opinions, around = model.experts.predict(views, kernels), opinions_about(language, model.shares)
    if kind == SPELLING:
        predicted = refinement.from_spelling(
            spelling_design(opinions, around, model.experts.features, model.shares), mode
        )
    else:
        predicted = model.combine(opinions, around, tier, mode)

    evidence = gather_evidence(text) if text.annotation else None
    features, orders = _refined(predicted, signals, refinement, kind, language, evidence)
    if kind == SPELLING and mode == "text":
        features = _as_base_rates(features)
    [distances] = load_further_texts(folder).distances(views, model, refinement.spelling_shares[kind])
    nearest = _nearest(distances, model.codes, refinement.close_distances[kind])
    lookalike = _lookalike(text, nearest, refinement.same_distances[kind])
    in_training, notes = training_note(language, lookalike, model.codes.tolist())
    warnings = ([MISALIGNED] if is_misaligned else text_warnings(text, tier, features)) + label_warnings(text)
    if language and lacks_sounds(language):
        features = {name: feature for name, feature in features.items() if name.startswith("S_")}
        warnings.append(
            f"For {_describe(language)}, which is signed, no sounds are predicted and only the text is used."
        )
    elif language and mode == "text":
        warnings.append(f"No family or location is known for {_describe(language)}, so only the text was used.")
    for warning in warnings:
        logger.warning("%s: %s", name, warning)
    neighbours = _describe(language) if language and mode != "text" else None
    return Profile(
        *(name, _with_documented(features, code), nearest, code, neighbours, warnings, text, signals),
        given=(language and language.given) or code,
        orders=orders,
        in_training=in_training,
        notes=notes,
        gathered=evidence,
    )
