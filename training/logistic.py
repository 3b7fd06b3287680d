"""Logistic regression."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special


def fit_logistic(values: Any, answers: NDArray, counts: ArrayLike, penalty: ArrayLike) -> NDArray[np.float64]:
    """The weight of each feature.

    Args:
        values: [rows, features], dense or sparse.
        answers: [rows] 1 for yes and 0 for no.
        counts: How much each row counts, or all do.
        penalty: On each squared weight, or on all.
    """

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = values @ weights
        errors = np.logaddexp(0, scores) - answers * scores
        slope = values.T @ (counts * (special.expit(scores) - answers))
        return np.sum(counts * errors) + (penalty * weights) @ weights / 2, slope + penalty * weights

    return optimize.minimize(loss, np.zeros(values.shape[1]), jac=True, method="L-BFGS-B").x
