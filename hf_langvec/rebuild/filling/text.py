"""What the texts behind `langvec profile` say about their languages' features."""

from collections.abc import Sequence

import numpy as np

from hf_langvec.databases.uriel import feature_shares, load_uriel
from hf_langvec.estimators.stacking import design, fit_stack, probabilities
from hf_langvec.profile.predictor.experts import Probe, fit_experts
from hf_langvec.profile.predictor.model import load_model
from hf_langvec.profile.predictor.topics import stacking_groups


def text_predictions(codes: Sequence[str], labels: np.ndarray) -> np.ndarray:
    """(languages, features), NaN for a language with no text. Each is predicted from the others' `labels` alone.

    A language's own labels are left out of its regressions, but have a small part in the calibration.
    """
    model, features = load_model(), load_uriel().features
    rows = {code: row for row, code in enumerate(codes)}
    positions = np.array([rows.get(code, -1) for code in text_codes()])
    listed = positions >= 0
    of_texts = np.where(listed[:, None], labels[positions], np.nan)
    probe = Probe(model.views, model.kernels, np.arange(len(of_texts)))
    _, [opinions] = fit_experts(features, of_texts, model.views, model.kernels, [probe])
    inputs = design(opinions, feature_shares(of_texts).astype(np.float32))
    predictions = np.full(labels.shape, np.nan, dtype=np.float32)
    predictions[positions[listed]] = probabilities(inputs, fit_stack(inputs, of_texts, stacking_groups(features)))[
        listed
    ]
    return predictions


def text_codes() -> list[str]:
    return [str(code) for code in load_model().codes]
