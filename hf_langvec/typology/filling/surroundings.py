"""What a language's relatives and geographic neighbours say about each feature, at several ranges."""

from collections.abc import Sequence

import numpy as np

from hf_langvec.typology.neighbours import as_languages, genetic_distances, geographic_distances, neighbour_average

HALF_CIRCUMFERENCE_KM = 20_015
# Each weight is exp(-genetic distance / first - kilometres / second).
RANGES = ((np.inf, 2000), (np.inf, 250), (0.15, 3000), (0.06, np.inf), (0.15, 500))
_PRIOR_WEIGHTS = (1.0, 0.3, 0.05, 0.002, 0.01)  # how much weight it takes to outvote the world's average


def logit(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, 0.002, 0.998)
    return np.log(clipped / (1 - clipped))


class Surroundings:
    """The distances from `codes` to `known_codes`. A language never counts as its own neighbour."""

    def __init__(self, codes: Sequence[str], known_codes: Sequence[str]) -> None:
        rows, columns = as_languages(codes), as_languages(known_codes)
        self.genetic = np.nan_to_num(genetic_distances(rows, columns).astype(np.float32), nan=1.0)
        self.geographic = np.nan_to_num(geographic_distances(rows, columns).astype(np.float32), nan=0.5)
        same = np.array(codes)[:, None] == np.array(known_codes)
        self.genetic[same] = self.geographic[same] = 1e6
        self.same = same

    def three_nearest(self, labels: np.ndarray) -> np.ndarray:
        return neighbour_average(np.where(self.same, np.inf, self.genetic + self.geographic), labels)

    def votes(self, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Logits of the weighted votes, and the logarithms of their total weights: both (languages, features, n)."""
        known = (~np.isnan(labels)).astype(np.float32)
        positive = np.nan_to_num(labels)
        world = (positive.sum(axis=0) + 0.5) / (known.sum(axis=0) + 1)
        three = self.three_nearest(labels)
        shares = [np.broadcast_to(world, three.shape), np.where(np.isnan(three), world, 0.8 * three + 0.2 * world)]
        totals = []
        for (genetic_range, range_km), prior_weight in zip(RANGES, _PRIOR_WEIGHTS, strict=True):
            exponents = self.genetic / genetic_range + self.geographic * (HALF_CIRCUMFERENCE_KM / range_km)
            weights = np.exp(-np.minimum(exponents, 40))  # the cap avoids slow denormal numbers
            totals.append(weights @ known)
            shares.append((weights @ positive + prior_weight * world) / (totals[-1] + prior_weight))
        return logit(np.stack(shares, axis=-1)), np.log(np.stack(totals, axis=-1) + 1e-6)
