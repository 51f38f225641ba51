"""Opinions from the documented features of a language's relatives and neighbours, anywhere in URIEL."""

from collections.abc import Sequence
from dataclasses import replace
from math import isnan, nan

import numpy as np

from hf_langvec.databases.uriel import load_uriel
from hf_langvec.estimators.neighbour_votes import weighted_vote
from hf_langvec.estimators.neighbours import HALF_CIRCUMFERENCE_KM, assumed_distances
from hf_langvec.languages.predictability import lacks_sounds
from hf_langvec.languages.table import Language, load_languages
from hf_langvec.languages.twins import are_twins

_UNPLACED_KM = 1e6  # so far that a language without coordinates is near to none
NEIGHBOUR_EXPERTS = ("close_kin", "distant_kin", "near", "far", "near_kin")
# What may be known about a language. Each has weights and accuracies of its own.
MODES = ("text", "language", "family", "place", "family and place")


def mode_of(language: Language | None) -> str:
    if language is None or lacks_sounds(language):  # the spoken languages around it say nothing of a signed one
        return "text"
    if isnan(language.latitude):
        return "family" if language.is_classified else "text"
    return "place" if not language.is_classified else "language" if language.code else "family and place"


def as_known(language: Language, mode: str) -> Language:
    """The language as a user would describe it in this mode. It keeps its code, so as not to be its own neighbour."""
    if mode == "language":
        return language
    language = replace(language, lineage=(), family=language.family if "family" in mode else "")
    return language if "place" in mode else replace(language, latitude=nan, longitude=nan)


def neighbour_weights(languages: Sequence[Language], pool: Sequence[Language]) -> np.ndarray:
    """(NEIGHBOUR_EXPERTS, languages, pool), on a scale where the feature's share among all languages weighs 1."""
    genetic, geographic, same = assumed_distances(languages, pool, _UNPLACED_KM / HALF_CIRCUMFERENCE_KM)
    kinship, kilometres = 1 - genetic.astype(np.float32), (geographic * HALF_CIRCUMFERENCE_KM).astype(np.float32)
    weights = {
        "close_kin": 50 * (kinship > 0) * np.exp(12 * (kinship - 1)),
        "distant_kin": 3 * (kinship > 0) * np.exp(3 * (kinship - 1)),
        "near": 10 / (1 + (kilometres / 100) ** 2) ** 1.5,
        "far": 1 / (1 + (kilometres / 700) ** 2) ** 2,
        "near_kin": 100 * np.exp(6 * (kinship - 1)) / (1 + (kilometres / 200) ** 2),
    }
    twins = are_twins([language.code for language in languages], [language.code for language in pool])
    return np.array([weights[name] for name in NEIGHBOUR_EXPERTS], dtype=np.float32) * ~(same | twins)


def neighbour_opinions(weights: np.ndarray, labels: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """(languages, features, NEIGHBOUR_EXPERTS): how far the pool's `labels` (NaN unknown) depart from `shares`."""
    shifts, _ = weighted_vote(weights, labels, shares)
    return shifts.transpose(1, 2, 0)


def opinions_about(language: Language | None, shares: np.ndarray) -> np.ndarray:
    """`neighbour_opinions` for one language, from all that URIEL documents."""
    if language is None:
        return np.zeros((1, len(shares), len(NEIGHBOUR_EXPERTS)), dtype=np.float32)
    uriel, table = load_uriel(), load_languages()
    pool = uriel.documented_codes()
    return neighbour_opinions(neighbour_weights([language], [table[code] for code in pool]), uriel.labels(pool), shares)
