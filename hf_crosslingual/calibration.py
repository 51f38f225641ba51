"""How far probabilities are from the frequencies that they claim."""

import numpy as np


def calibration_error(probabilities: np.ndarray, labels: np.ndarray, bins: int = 10) -> float:
    """The mean gap between probability and frequency, over bins of equal width. A label is 0, 1, or NaN to skip it."""
    scored = ~np.isnan(labels)
    positions = np.minimum(probabilities[scored] * bins, bins - 1).astype(int)
    return float(np.abs(np.bincount(positions, (probabilities - labels)[scored])).sum() / scored.sum())
