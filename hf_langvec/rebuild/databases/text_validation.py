"""Cross-validate the model of texts, beside the majority value and the 3 nearest neighbours."""

from collections import defaultdict

import numpy as np
from tqdm import tqdm

from hf_langvec.databases.exclusions import made_to_agree
from hf_langvec.estimators.baselines import majority, nearest_votes
from hf_langvec.estimators.folds import N_FOLDS, balanced_folds
from hf_langvec.estimators.neighbours import neighbour_distances
from hf_langvec.profile.databases.pool import Pool
from hf_langvec.rebuild.databases.text_fitting import Fitter

BASELINES = ("majority", "3 nearest")
Distributions = dict[str, np.ndarray]  # by mode or baseline: (texts, all values)


def pool_folds(pool: Pool, tested_rows: np.ndarray, split: str, seed: int = 0) -> np.ndarray:
    """-1 for a language that is never hidden. Under the family split, relatives without a text are hidden too."""
    units = [
        language.family if split == "family" and language.is_classified else language.glottocode
        for language in pool.languages
    ]
    fold_of = balanced_folds([units[row] for row in tested_rows], N_FOLDS, seed)
    return np.array([fold_of.get(unit, -1) for unit in units])


def cross_validate(pool: Pool, fitter: Fitter, split: str) -> dict[str, Distributions]:
    """By kind of text, what was predicted for each text while its fold was hidden."""
    folds, columns = pool_folds(pool, fitter.rows, split), pool.columns
    results: dict[str, Distributions] = defaultdict(dict)
    for fold in tqdm(range(N_FOLDS), desc=f"{split} folds", disable=None):
        visible, tested = pool.without(folds == fold), fitter.rows[folds[fitter.rows] == fold]
        predicted = fitter.fit(visible)[1]
        distances = neighbour_distances([pool.languages[row] for row in tested], pool.languages).astype(np.float32)
        nearest = nearest_votes(visible.values, columns, distances)
        commonest = majority(visible.values_of(pool.text_rows), columns)[0]
        for kind, texts in fitter.samples.items():
            held = folds[texts.rows] == fold
            found = dict(zip(BASELINES, (commonest, nearest[tested.searchsorted(texts.rows[held])]), strict=True))
            for mode in fitter.modes:
                found[mode] = made_to_agree(columns.distributions(predicted[kind, mode]), columns, visible.exclusions)
            for method, distributions in found.items():
                results[kind].setdefault(method, np.zeros((len(held), len(commonest)), np.float32))[held] = (
                    distributions
                )
    return results
