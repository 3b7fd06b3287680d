"""Logistic regression."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, sparse, special


def fit_logistic(
    values: Any, answers: NDArray, counts: ArrayLike, penalty: ArrayLike, offset: float = 0
) -> NDArray[np.float64]:
    """The weight of each feature.

    Args:
        values: [rows, features], dense or sparse.
        answers: [rows] 1 for yes and 0 for no, or the share who said yes.
        counts: How much each row counts, or all do.
        penalty: On each squared weight, or on all.
        offset: Log-odds that every row begins with.
    """

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = values @ weights + offset
        errors = np.logaddexp(0, scores) - answers * scores
        slope = values.T @ (counts * (special.expit(scores) - answers))
        return np.sum(counts * errors) + (penalty * weights) @ weights / 2, slope + penalty * weights

    return optimize.minimize(loss, np.zeros(values.shape[1]), jac=True, method="L-BFGS-B").x


def fit_with_bias(
    values: Any, answers: NDArray, penalty: float, counts: ArrayLike = 1
) -> tuple[NDArray[np.float64], float]:
    """As `fit_logistic`, with a bias that is hardly penalised."""
    constant = 10.0
    extended = sparse.hstack([sparse.csr_array(values), np.full((len(answers), 1), constant)], format="csr")
    weights = fit_logistic(extended, answers, counts, penalty)
    return weights[:-1], weights[-1] * constant
