"""Opinions from the documented features of a language's relatives and neighbours, anywhere in URIEL."""

from collections.abc import Sequence
from dataclasses import replace
from math import isnan, nan

import numpy as np

from hf_langvec.typology.languages import Language
from hf_langvec.typology.neighbours import genetic_distances, geographic_distances

HALF_GLOBE_KM = 20_015
NEIGHBOUR_EXPERTS = ("close_kin", "distant_kin", "near", "far", "near_kin")
# What may be known about a language. Each has weights and accuracies of its own.
MODES = ("text", "language", "family", "place", "family and place")


def mode_of(language: Language | None) -> str:
    if language is None:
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
    """(NEIGHBOUR_EXPERTS, languages, pool), scaled so that a weight of 1 counts as much as knowing nothing."""
    kinship = 1 - np.nan_to_num(genetic_distances(languages, pool), nan=1.0).astype(np.float32)
    kilometres = np.nan_to_num(geographic_distances(languages, pool) * HALF_GLOBE_KM, nan=1e6).astype(np.float32)
    weights = [
        50 * (kinship > 0) * np.exp(12 * (kinship - 1)),
        3 * (kinship > 0) * np.exp(3 * (kinship - 1)),
        10 / (1 + (kilometres / 100) ** 2) ** 1.5,
        1 / (1 + (kilometres / 700) ** 2) ** 2,
        100 * np.exp(6 * (kinship - 1)) / (1 + (kilometres / 200) ** 2),
    ]
    others = np.array([language.code for language in languages])[:, None] != [language.code for language in pool]
    return np.array(weights, dtype=np.float32) * others


def neighbour_opinions(weights: np.ndarray, labels: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """(languages, features, NEIGHBOUR_EXPERTS): how far the pool's `labels` (NaN unknown) depart from `shares`."""
    known = ~np.isnan(labels)
    sums = weights @ np.where(known, labels - shares, 0).astype(np.float32)
    return (sums / (weights @ known.astype(np.float32) + 1)).transpose(1, 2, 0)
