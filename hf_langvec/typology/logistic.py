"""Fit one L2-regularised logistic regression for each feature, all at once.

The objective is scikit-learn's: C times the summed log-loss plus half the squared weights, with a free intercept.
Each feature has its own languages, its own C and, optionally, one input of its own: what its neighbours say.
All run conjugate gradients in step, so an iteration costs two matrix products however many features there are.
"""

from typing import NamedTuple

import numpy as np

# The own input's weight shrinks towards trusting it, not towards 0: with few labels, the neighbours should decide.
OWN_WEIGHT_PRIOR = 5.0
OWN_WEIGHT_C = 1.0
_CERTAIN = 8.0  # the logit of a feature that has only one class in training


class Coefficients(NamedTuple):
    weights: np.ndarray  # (features, dimensions)
    own_weights: np.ndarray  # (features,)
    intercepts: np.ndarray  # (features,)

    def logits(self, inputs: np.ndarray, own_inputs: np.ndarray | None = None) -> np.ndarray:
        """(languages, features)"""
        logits = inputs @ self.weights.T + self.intercepts
        return logits if own_inputs is None else logits + own_inputs * self.own_weights


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def principal_axes(inputs: np.ndarray) -> np.ndarray:
    """An orthonormal basis (dimensions, rank) of the rows' span, in which the inputs are uncorrelated.

    The L2 penalty ignores rotations, so a fit in this basis is the same model. It is smaller, and converges sooner.
    """
    wide = inputs.shape[1] > inputs.shape[0]
    variances, vectors = np.linalg.eigh((inputs @ inputs.T if wide else inputs.T @ inputs).astype(np.float64))
    kept = variances > 1e-6 * variances[-1]
    vectors = vectors[:, kept]
    axes = inputs.T @ (vectors / np.sqrt(variances[kept])).astype(np.float32) if wide else vectors
    return axes.astype(np.float32)


def fit_logistic(
    inputs: np.ndarray,
    labels: np.ndarray,
    c: float | np.ndarray,
    own_inputs: np.ndarray | None = None,
    start: Coefficients | None = None,
    tolerance: float = 1e-4,
    max_iterations: int = 300,
) -> Coefficients:
    """`inputs` is (languages, dimensions). `labels` (0, 1 or NaN) and `own_inputs` are (languages, features).

    A feature is done when a step lowers its penalised log-loss by less than `tolerance`.
    """
    known = ~np.isnan(labels.T)  # from here on, features are rows
    targets = np.nan_to_num(labels.T).astype(np.float32)
    positives, counts = targets.sum(axis=1), known.sum(axis=1)
    mixed = (positives > 0) & (positives < counts)

    # A row of parameters is the weights, the intercept and the weight of the own input.
    design = np.column_stack([inputs, np.ones(len(inputs))]).astype(np.float32)
    parameters = np.zeros((len(targets), design.shape[1] + 1), dtype=np.float32)
    parameters[:, -2] = np.log((positives + 0.5) / (counts - positives + 0.5))
    if start is not None:
        parameters[:] = np.column_stack([start.weights, start.intercepts, start.own_weights])
    penalties = np.zeros_like(parameters)
    penalties[:, :-2] = 1 / np.reshape(c, (-1, 1))
    penalties[:, -1] = 1 / OWN_WEIGHT_C
    prior = np.zeros(parameters.shape[1], dtype=np.float32)
    prior[-1] = 0 if own_inputs is None else OWN_WEIGHT_PRIOR
    own = np.zeros_like(targets) if own_inputs is None else own_inputs.T.astype(np.float32)

    problem = _Problem(targets[mixed], known[mixed].astype(np.float32), own[mixed], penalties[mixed])
    parameters[mixed] = _minimise(design, problem, prior, parameters[mixed], tolerance, max_iterations)
    parameters[~mixed] = 0
    parameters[~mixed, -2] = _CERTAIN * np.sign(2 * positives - counts)[~mixed]
    return Coefficients(parameters[:, :-2], parameters[:, -1], parameters[:, -2])


class _Problem(NamedTuple):
    targets: np.ndarray  # (features, languages), as are the next two
    known: np.ndarray
    own: np.ndarray
    penalties: np.ndarray  # (features, parameters)


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)[:, None]


def _minimise(
    design: np.ndarray,
    problem: _Problem,
    prior: np.ndarray,
    parameters: np.ndarray,
    tolerance: float,
    max_iterations: int,
) -> np.ndarray:
    """Preconditioned Polak-Ribière conjugate gradients. Features leave the batch as they converge."""
    tiny = np.float32(1e-20)
    mean_squares = np.append(np.square(design).mean(axis=0), np.float32(0.25))
    logits = parameters[:, :-1] @ design.T + parameters[:, -1:] * problem.own
    direction, last_gradient = np.zeros_like(parameters), np.zeros_like(parameters)
    last_norm = np.ones_like(parameters[:, :1])
    active = np.arange(len(parameters))
    for _ in range(max_iterations):
        probabilities = sigmoid(logits)
        errors = (probabilities - problem.targets) * problem.known
        curvature = probabilities * (1 - probabilities) * problem.known
        gradient = np.hstack([errors @ design, _dot(errors, problem.own)])
        gradient += problem.penalties * (parameters[active] - prior)
        scaled = gradient / (curvature.sum(axis=1, keepdims=True) * mean_squares + problem.penalties + 1e-6)
        momentum = np.maximum(_dot(scaled, gradient - last_gradient) / (last_norm + tiny), 0)
        direction = momentum * direction - scaled
        last_gradient, last_norm = gradient, _dot(scaled, gradient)

        change = direction[:, :-1] @ design.T + direction[:, -1:] * problem.own  # of the logits, for a unit step
        slope = _dot(gradient, direction)
        step = -slope / (_dot(curvature * change, change) + _dot(problem.penalties * direction, direction) + tiny)
        # The curvature holds only nearby, so a step that would move a logit far is shortened.
        reach = np.abs(change * problem.known).max(axis=1, keepdims=True) * np.abs(step)
        step /= np.maximum(reach / 2, 1)
        parameters[active] += step * direction
        logits += step * change

        going = (-step * slope / 2 > tolerance)[:, 0]
        if not going.any():
            break
        if going.mean() < 0.8:  # copying the batch is worth it only when many have finished
            problem = _Problem(*(array[going] for array in problem))
            active, logits, direction = active[going], logits[going], direction[going]
            last_gradient, last_norm = last_gradient[going], last_norm[going]
    return parameters
