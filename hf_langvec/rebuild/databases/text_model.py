"""Build the model of texts, and print its figures."""

import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from hf_crosslingual.calibration import calibration_error
from hf_crosslingual.cli import print_json
from hf_langvec.databases.columns import MISSING
from hf_langvec.databases.wals_grambank import TITLES, load_database
from hf_langvec.profile.databases.model import KINDS, NO_ENGLISH
from hf_langvec.profile.databases.pool import Pool, load_pool
from hf_langvec.profile.english.data import load_english
from hf_langvec.profile.predictor.model import FULL, TIERS
from hf_langvec.profile.predictor.neighbour_opinions import MODES
from hf_langvec.profile.predictor.refinement import SPELLING_TIER
from hf_langvec.rebuild.databases.text_fitting import Fitter, Texts
from hf_langvec.rebuild.databases.text_validation import BASELINES, Distributions, cross_validate
from hf_langvec.rebuild.profile.corpus import build_corpus
from hf_langvec.rebuild.profile.other_texts import untranslated_sample

EXCERPTS = 200  # of each size
MIN_TESTED = 20  # an accuracy that rests on fewer languages is not given to users
WELL_KNOWN = 300  # languages that document a feature of WALS, for it to count in the scores
REPORTED_MODES = ("text", "language")


def gather_texts(pool: Pool, data_dir: Path, cache: Path) -> dict[str, Texts]:
    """By kind: the texts that calibrate the profile model, but of excerpts only the best documented."""
    english, texts = load_english(), {}
    for tier, sample in enumerate(build_corpus(data_dir, english, cache).samples):
        if tier not in (FULL, SPELLING_TIER):
            documented = (pool.values_of(pool.rows(sample.codes.tolist())) != MISSING).sum(axis=1)
            sample = sample.where(np.sort(np.argsort(-documented, kind="stable")[:EXCERPTS]))
        texts[TIERS[tier].name] = Texts.labelled(pool, sample, tier)
    return texts | {NO_ENGLISH: Texts.labelled(pool, untranslated_sample(data_dir, english, cache), SPELLING_TIER)}


def build_text_model(data_dir: Path, cache: Path, output: Path) -> None:
    pool = load_pool()
    samples = gather_texts(pool, data_dir, cache)
    fitter = Fitter(pool, samples)
    results = cross_validate(pool, fitter, "language")
    for kind, texts in samples.items():
        _report(f"{kind}, languages held out", pool, texts, results[kind])

    def accuracies(method: str) -> np.ndarray:
        return np.array([_feature_accuracy(_outcomes(pool, samples[kind], results[kind][method])) for kind in KINDS])

    accuracy = np.stack([accuracies(mode) for mode in MODES], axis=1)
    replace(fitter.fit(pool)[0], accuracy=accuracy, majority_accuracy=accuracies("majority")).save(output)

    whole = TIERS[FULL].name
    by_family = cross_validate(pool, Fitter(pool, {whole: samples[whole]}, REPORTED_MODES), "family")
    _report(f"{whole}, families held out", pool, samples[whole], by_family[whole])


def _report(test: str, pool: Pool, texts: Texts, predicted: Distributions) -> None:
    # The model was designed by scores on the other half.
    untouched = np.array([zlib.crc32(code.encode()) % 2 == 1 for code in texts.codes.tolist()])
    for database in map(load_database, TITLES):
        counts = (database.values != MISSING).sum(axis=0)
        scored = [feature.id for feature, count in zip(database.features, counts, strict=True) if count >= WELL_KNOWN]
        cells = np.isin(pool.feature_ids, scored) & (pool.values[texts.rows] != MISSING)
        for languages, chosen in {"all": cells, "untouched half": cells & untouched[:, None]}.items():
            sizes = {"texts": int(chosen.any(axis=1).sum()), "features": len(scored), "cells": int(chosen.sum())}
            scores = {}
            for method in (*BASELINES, *REPORTED_MODES):
                right = np.where(chosen, _outcomes(pool, texts, predicted[method]), np.nan)
                scores[method] = {"accuracy": round(100 * float(np.nanmean(right)), 2)}
                if method not in BASELINES:
                    confidence = pool.columns.likeliest(predicted[method])[1]
                    scores[method]["calibration_error"] = round(calibration_error(confidence, right), 4)
            print_json({"test": test, "database": database.name, "languages": languages, **sizes, **scores})


def _outcomes(pool: Pool, texts: Texts, distributions: np.ndarray) -> np.ndarray:
    """(texts, features): 1 where the likeliest value is right, 0 where it is wrong, and NaN if none is known."""
    values = pool.values[texts.rows]
    return np.where(values == MISSING, np.nan, pool.columns.likeliest(distributions)[0] == values)


def _feature_accuracy(right: np.ndarray) -> np.ndarray:
    counts = (~np.isnan(right)).sum(axis=0)
    return np.where(counts >= MIN_TESTED, 100 * np.nansum(right, axis=0) / np.maximum(counts, 1), np.nan)
