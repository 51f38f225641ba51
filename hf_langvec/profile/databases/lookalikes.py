"""The training texts most like a text point to their languages' relatives and neighbours, which vote.

Most languages with a text lack most features of WALS and Grambank, so this reaches labels that the experts cannot.
"""

from collections.abc import Sequence

import numpy as np

from hf_langvec.databases.wals_grambank import NO_ROW
from hf_langvec.estimators.neighbour_votes import weighted_vote
from hf_langvec.estimators.neighbours import HALF_CIRCUMFERENCE_KM, assumed_distances
from hf_langvec.languages.table import Language
from hf_langvec.profile.databases.pool import Pool
from hf_langvec.profile.predictor.experts import Kernels

LOOKALIKE_VOTES = ("kin", "near", "near kin")
_LOOKALIKES, _SHARPNESS = 10, 50
_SHARE_WEIGHT = 0.5


def lookalike_votes(kernels: Kernels, pool: Pool, own_rows: np.ndarray | None = None) -> np.ndarray:
    """(texts, columns, LOOKALIKE_VOTES): how far the voters depart from the shares.

    In training, `own_rows` gives each text's language in the pool. It is then no lookalike, and has no vote.
    """
    homes = pool.text_rows
    own = np.full((len(kernels["similarity"]), 1), NO_ROW) if own_rows is None else own_rows[:, None]
    barred = (homes == NO_ROW) | (homes == own) | np.isin(homes, pool.hidden_rows)
    similarity = np.where(barred, -np.inf, (kernels["similarity"] + kernels["everything"]) / 2)
    ranked = np.sort(similarity, axis=1)
    shares = np.exp(_SHARPNESS * (similarity - ranked[:, -1:])) * (similarity >= ranked[:, [-_LOOKALIKES]])
    used = np.flatnonzero(shares.any(axis=0))
    shares = (shares[:, used] / shares.sum(axis=1, keepdims=True)).astype(np.float32)
    weights = shares @ _weights_around([pool.languages[row] for row in homes[used]], pool)
    weights *= own != np.arange(len(pool.values))
    return weighted_vote(weights, pool.labels, pool.shares, _SHARE_WEIGHT)[0].transpose(1, 2, 0)


def _weights_around(languages: Sequence[Language], pool: Pool) -> np.ndarray:
    """(LOOKALIKE_VOTES, languages, pool)"""
    genetic, geographic, _ = assumed_distances(languages, pool.languages, unplaced=10)
    kilometres = geographic * HALF_CIRCUMFERENCE_KM
    kin = 30 * (genetic < 1) * np.exp(-genetic / 0.15)
    near = 3 / (1 + (kilometres / 200) ** 2) ** 1.5
    near_kin = 30 * np.exp(-4 * genetic) / (1 + (kilometres / 300) ** 2)
    return np.array([kin, near, near_kin], dtype=np.float32)
