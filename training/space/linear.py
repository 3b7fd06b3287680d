"""Sparse counts of terms, and logistic regression with soft targets."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from inquit.measures.space.pooling import logistic

Vector = NDArray[np.float64]


def stack(parts: Iterable[sparse.csr_array]) -> sparse.csr_array:
    return sparse.vstack(list(parts), format="csr")


def divided(counts: sparse.csr_array, divisors: Vector) -> sparse.csr_array:
    return sparse.diags_array(1 / divisors) @ counts


def fit(
    features: sparse.csr_array | Vector,
    targets: Vector,
    penalty: float,
    weights: Vector | float = 1.0,
    offset: float = 0.0,
) -> Vector:
    """The coefficients that minimise the weighted log loss plus `penalty / 2` times their squared length."""

    def loss(coefficients: Vector) -> tuple[float, Vector]:
        scores = features @ coefficients + offset
        losses = weights * (np.logaddexp(0, scores) - targets * scores)
        slope = features.T @ (weights * (logistic(scores) - targets))
        return losses.sum() + penalty / 2 * coefficients @ coefficients, slope + penalty * coefficients

    start = np.zeros(features.shape[1])
    return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x


def fit_with_bias(
    features: sparse.csr_array, targets: Vector, penalty: float, weights: Vector | float = 1.0
) -> tuple[Vector, float]:
    constant = 10.0  # large, so that the bias is hardly penalised
    coefficients = fit(
        sparse.hstack([features, np.full((len(targets), 1), constant)], format="csr"), targets, penalty, weights
    )
    return coefficients[:-1], coefficients[-1] * constant
