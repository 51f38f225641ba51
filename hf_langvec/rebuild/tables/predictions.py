"""Predict every undocumented cell once, so that a look-up only reads a table."""

import numpy as np

from hf_langvec.databases.uriel import load_uriel
from hf_langvec.fill.model.predictor import fill_uriel
from hf_langvec.languages.table import load_languages
from hf_langvec.lookup.features import as_steps
from hf_langvec.rebuild.filling.blocks import feature_blocks
from hf_langvec.rebuild.filling.text import text_predictions
from hf_langvec.rebuild.tables.obliques import OBLIQUE_FEATURES, agreeing_obliques


def prediction_arrays() -> dict[str, np.ndarray]:
    uriel = load_uriel()
    codes = [*uriel.codes.tolist(), *load_languages().newer]
    labels = uriel.labels(codes)
    text = text_predictions(codes, labels)
    wanted = np.isnan(uriel.exact_values(np.arange(len(codes))))
    probabilities = fill_uriel(codes, labels, text, feature_blocks(uriel.features.tolist()), wanted, twins_vote=True)
    filled = uriel.values_with_loans(np.arange(len(codes)))
    filled = np.where(np.isnan(filled), probabilities, filled)
    obliques = list(map(uriel.column, OBLIQUE_FEATURES))
    agreed = agreeing_obliques(filled, uriel.features.tolist())
    probabilities[:, obliques] = np.where(wanted[:, obliques], agreed, np.nan)
    steps = as_steps(probabilities)
    return {"steps": np.nan_to_num(steps).astype(np.uint8), "has_text": ~np.isnan(text).all(axis=1)}
