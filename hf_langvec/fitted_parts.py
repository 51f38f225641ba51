"""The two parts of a `fitted` vector: one for grammar, and one for words and spelling.

A rotation spreads both over all dimensions, and changes no cosine. Side by side, the many dimensions of the words would
drown the grammar for any classifier that standardises its inputs.
"""

from functools import cache

import numpy as np

GRAMMAR_DIMENSIONS, WORD_DIMENSIONS = 64, 448
DIMENSIONS = GRAMMAR_DIMENSIONS + WORD_DIMENSIONS
GRAMMAR_LENGTH, WORD_LENGTH = 0.6, 0.8  # more grammar tells syntax a little better, and finds a language less often
ENOUGH_EVIDENCE = 1000  # about 500 verses


@cache
def _rotation() -> np.ndarray:
    """Sylvester's Hadamard matrix, which is its own inverse."""
    matrix = np.ones((1, 1))
    while len(matrix) < DIMENSIONS:
        matrix = np.kron([[1, 1], [1, -1]], matrix) / np.sqrt(2)
    return matrix


def join_parts(grammar: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Parts of length 1 give a vector of length 1."""
    return (np.concatenate([GRAMMAR_LENGTH * grammar, WORD_LENGTH * words], axis=-1) @ _rotation()).astype(np.float32)


def split_parts(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The grammar and the words of `fitted` vectors: (..., 64) and (..., 448). With no English, the first is 0."""
    parts = (np.asarray(vectors) @ _rotation()).astype(np.float32)
    return parts[..., :GRAMMAR_DIMENSIONS] / GRAMMAR_LENGTH, parts[..., GRAMMAR_DIMENSIONS:] / WORD_LENGTH


def support(evidence: float) -> str:
    """What a vector with this much evidence can be trusted for."""
    return "full" if evidence >= ENOUGH_EVIDENCE else "weak grammar" if evidence else "words only"
