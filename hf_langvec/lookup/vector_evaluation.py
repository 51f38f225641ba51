"""Score shipped or stored language vectors: what `langvec evaluate` does."""

import logging
from collections.abc import Iterable
from pathlib import Path

from hf_crosslingual.files import StrPath
from hf_langvec.estimators.evaluation import Evaluation, cross_validate
from hf_langvec.estimators.folds import N_FOLDS
from hf_langvec.lookup.kinds import LEARNED_KINDS
from hf_langvec.lookup.vectors import learned_vectors
from hf_langvec.vector_files import load_vectors

logger = logging.getLogger(__name__)


def evaluate_vectors(
    vectors: StrPath = "fitted",
    *,
    split: str = "language",
    folds: int = N_FOLDS,
    seed: int = 0,
    among: Iterable[str] | None = None,
    c: float | None = None,
    neighbour_pool: str = "uriel",
    progress: bool = False,
) -> Evaluation:
    """How well a kind of shipped vector, or a file of vectors, predicts URIEL's features.

    `among` keeps only some languages. The other options are those of `cross_validate`, which takes arrays.
    """
    codes, values = learned_vectors(str(vectors)) if vectors in LEARNED_KINDS else load_vectors(Path(vectors))
    result = cross_validate(
        codes, values, split, folds, seed, among, c=c, neighbour_pool=neighbour_pool, progress=progress
    )
    logger.info(
        "Scored %d languages with documented features, of %d with a vector: %d folds by %s, seed %d.",
        *(len(result.codes), len(values), folds, split, seed),
    )
    return result
