"""What a language's documented features say about its others.

A residual is a documented value less the neighbours' estimate, in standard deviations. Residuals are treated as jointly
Gaussian, so conditioning on whichever are known gives a mean and a variance for the rest.
"""

import numpy as np

_HALF_TRUSTED_PAIRS = 60  # a correlation measured on this many languages is halved
_NOISE = 0.15  # added to each eigenvalue, so that any part of the matrix can be inverted


def residual_correlations(residuals: np.ndarray) -> np.ndarray:
    """A positive definite (features, features) matrix, from the languages that document both features of a pair."""
    known, values = (~np.isnan(residuals)).astype(np.float64), np.nan_to_num(residuals).astype(np.float64)
    pairs, squares = known.T @ known, np.square(values).T @ known
    correlations = values.T @ values / np.sqrt(squares * squares.T + 1e-9) * pairs / (pairs + _HALF_TRUSTED_PAIRS)
    np.fill_diagonal(correlations, 1)
    variances, axes = np.linalg.eigh(correlations)
    return (axes * (np.maximum(variances, 0) + _NOISE)) @ axes.T


def condition(correlations: np.ndarray, residuals: np.ndarray, blocks: np.ndarray) -> np.ndarray:
    """The mean and the explained variance of each of one language's residuals, as (features, 2).

    A missing one is conditioned on all known ones. A known one, on the known ones outside its block.
    """
    result = np.zeros((len(residuals), 2))
    known, missing = np.flatnonzero(~np.isnan(residuals)), np.flatnonzero(np.isnan(residuals))
    if not len(known):
        return result
    precision = np.linalg.inv(correlations[np.ix_(known, known)])
    weighted = precision @ residuals[known]
    across = correlations[np.ix_(missing, known)]
    result[missing] = np.column_stack([across @ weighted, (across @ precision * across).sum(axis=1)])

    # Leaving a block out needs no new solve: its conditional covariance is the inverse of its part of the precision.
    covariance = np.linalg.inv(precision * (blocks[known, None] == blocks[known]))
    explained = correlations.diagonal()[known] - covariance.diagonal()
    result[known] = np.column_stack([residuals[known] - covariance @ weighted, explained])
    return result
