import numpy as np
import pytest
from sklearn.calibration import calibration_curve

from hf_crosslingual.calibration import calibration_error


@pytest.mark.parametrize("bins", [4, 10])
def test_the_error_is_the_mean_gap_of_scikit_learns_curve(bins):
    generator = np.random.default_rng(0)
    probabilities = generator.beta(2, 1, size=2000)
    labels = generator.random(2000) < 0.2 + 0.6 * probabilities
    frequencies, means = calibration_curve(labels, probabilities, n_bins=bins)
    sizes, _ = np.histogram(probabilities, bins, range=(0, 1))
    expected = np.average(np.abs(frequencies - means), weights=sizes)
    assert calibration_error(probabilities, labels, bins) == pytest.approx(expected)


def test_unlabelled_cells_are_skipped():
    probabilities, labels = np.array([0.25] * 4 + [0.9, np.nan]), np.array([1, 0, 0, 0, 0, np.nan])
    assert calibration_error(probabilities, labels) == pytest.approx(0.9 / 5)


def test_certainty_falls_in_the_last_bin():
    assert calibration_error(np.array([1.0, 0.9]), np.array([0, 1])) == pytest.approx(0.45)
