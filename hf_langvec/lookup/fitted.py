"""The shipped table of fitted vectors, and vectors predicted for the languages that have no text."""

import zlib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from hf_crosslingual.unit_vectors import unit_length
from hf_langvec.databases.uriel import load_uriel
from hf_langvec.estimators.kernel_ridge import KernelRidge
from hf_langvec.estimators.neighbours import N_NEIGHBOURS, PairDistances
from hf_langvec.fitted_parts import DIMENSIONS, ENOUGH_EVIDENCE, join_parts, split_parts
from hf_langvec.languages.table import load_languages
from hf_langvec.vector_files import SHIPPED_FOLDER, read_vector_file

TABLE = SHIPPED_FOLDER.with_name("fitted") / "fitted.npz"
GENETIC_RANGE, RANGE_KM = 0.4, 1500
FEATURE_SCALE = 30  # so many documented features in common count as much as being close kin
RIDGE = 0.5
OWN_LENGTH = 0.02  # of a fixed direction for each code, which parts languages of which the same is known


class FittedTable(NamedTuple):
    codes: list[str]
    vectors: np.ndarray
    evidence: np.ndarray
    space: str


@cache
def load_fitted() -> FittedTable:
    codes, vectors, extras = read_vector_file(TABLE, "evidence", "space")
    return FittedTable(codes.tolist(), vectors, extras["evidence"], str(extras["space"]))


def predict_vectors(codes: Sequence[str], table: FittedTable) -> tuple[np.ndarray, list[list[str]]]:
    """By kernel ridge regression on family, place and documented features. Also the languages most like each."""
    uriel, languages = load_uriel(), load_languages()
    own, known = (2 * uriel.values_with_loans(languages.rows(side)) - 1 for side in (codes, table.codes))
    usual = np.nansum(known, axis=0) / np.maximum((~np.isnan(known)).sum(axis=0), 1)
    own, known = np.nan_to_num(own - usual), np.nan_to_num(known - usual)

    def kernels(side: Sequence[str], features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For grammar and for words. Sounds and syntax tell little of words, which follow kinship."""
        distances = PairDistances(side, table.codes)
        kin = distances.decay(genetic_range=GENETIC_RANGE) + distances.decay(range_km=RANGE_KM) / 4
        syntax, alike = uriel.columns("syntax"), features @ known.T / FEATURE_SCALE / 10
        return kin + alike + features[:, syntax] @ known[:, syntax].T / FEATURE_SCALE, kin + alike

    among_known, to_known = kernels(table.codes, known), kernels(codes, own)
    ridges = RIDGE * (1 + ENOUGH_EVIDENCE / np.maximum(table.evidence, 1)), RIDGE
    parts = [
        KernelRidge(kernel.astype(np.float64), part, ridge).predict(query)
        for query, kernel, ridge, part in zip(to_known, among_known, ridges, split_parts(table.vectors), strict=True)
    ]
    directions = [np.random.RandomState(zlib.crc32(code.encode())).normal(size=DIMENSIONS) for code in codes]
    vectors = join_parts(*parts) + OWN_LENGTH * unit_length(np.array(directions, dtype=np.float32))
    return vectors, np.array(table.codes)[np.argsort(-to_known[0], kind="stable")[:, :N_NEIGHBOURS]].tolist()
