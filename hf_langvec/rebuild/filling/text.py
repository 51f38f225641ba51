"""What the Bibles behind `langvec profile` say about their languages' features."""

from collections.abc import Sequence

import numpy as np

from hf_langvec.profile.predictor.model import load_model
from hf_langvec.rebuild.profile.left_out import left_out_predictions


def text_predictions(codes: Sequence[str], labels: np.ndarray) -> np.ndarray:
    """(languages, features), NaN for a language with no text. Each is predicted from the others' `labels` alone."""
    rows = {code: row for row, code in enumerate(codes)}
    positions = np.array([rows.get(code, -1) for code in text_codes()])
    listed = positions >= 0
    _, probabilities = left_out_predictions(np.where(listed[:, None], labels[positions], np.nan))
    predictions = np.full(labels.shape, np.nan, dtype=np.float32)
    predictions[positions[listed]] = probabilities[listed]
    return predictions


def text_codes() -> list[str]:
    return [str(code) for code in load_model().codes]
