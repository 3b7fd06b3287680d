"""Multinomial logistic regression, calibrated on its own held-out scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

Matrix = NDArray[np.float64]
FOLDS = 5
PENALTY = 0.05


@dataclass(frozen=True)
class Fitted:
    """`weights` is [features, classes]. `held_out` gives each row's probabilities from a fit without its fold."""

    weights: Matrix
    bias: Matrix
    held_out: Matrix


def cross_validate(dense: Matrix, counts: sparse.csr_array, labels: NDArray[np.int64], seed: int = 0) -> Fitted:
    """Fit on two blocks of features, dense first. Nothing is tuned but a temperature, which changes no choice."""
    folds, scores = stratified_folds(labels, seed), np.zeros((len(labels), labels.max() + 1))
    for test in (folds == fold for fold in range(FOLDS)):
        weights, bias = _fit(dense[~test], counts[~test], labels[~test])
        scores[test] = apply(weights, dense[test], counts[test]) + bias
    inverse_temperature = optimize.minimize_scalar(lambda scale: _loss(scale * scores, labels)[0], bounds=(0, 3)).x
    weights, bias = _fit(dense, counts, labels)
    return Fitted(
        inverse_temperature * weights, inverse_temperature * bias, special.softmax(inverse_temperature * scores, axis=1)
    )


def apply(weights: Matrix, dense: Matrix, counts: sparse.csr_array) -> Matrix:
    return dense @ weights[: dense.shape[1]] + counts @ weights[dense.shape[1] :]


def stratified_folds(labels: NDArray[np.int64], seed: int) -> NDArray[np.int64]:
    order = np.lexsort((np.random.default_rng(seed).random(len(labels)), labels))
    return np.argsort(order) % FOLDS


def _fit(dense: Matrix, counts: sparse.csr_array, labels: NDArray[np.int64]) -> tuple[Matrix, Matrix]:
    """Each block is scaled to a total variance of 1, and rare terms count for more than common ones."""
    centre, rows = dense.mean(axis=0), len(labels)
    uses = (counts > 0).sum(axis=0)
    rarity = np.log((rows + 1) / (uses + 1)) * (uses > 1)
    dense_scale = 1 / np.sqrt((dense.var(axis=0) + 1e-9) * dense.shape[1])
    counts_scale = rarity / np.sqrt(counts.power(2).mean(axis=0) @ rarity**2 + 1e-9)
    scale, centred = np.r_[dense_scale, counts_scale][:, None], dense - centre
    shape = (len(scale) + 1, labels.max() + 1)

    def objective(flat: Matrix) -> tuple[float, Matrix]:
        parameters = flat.reshape(shape)  # (features + 1) x classes
        weights, bias = parameters[:-1], parameters[-1]
        scores = apply(scale * weights, centred, counts) + bias
        loss, errors = _loss(scores, labels)
        by_feature = np.vstack([centred.T @ errors, counts.T @ errors])
        weight_slope = scale * by_feature + PENALTY * weights
        slope = np.vstack([weight_slope, errors.sum(axis=0)])
        return loss + PENALTY / 2 * np.sum(weights**2), slope.ravel()

    best = optimize.minimize(objective, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", tol=1e-6).x.reshape(shape)
    weights = scale * best[:-1]
    return weights, best[-1] - centre @ weights[: len(centre)]


def _loss(scores: Matrix, labels: NDArray[np.int64]) -> tuple[float, Matrix]:
    """The summed cross-entropy, and its slope in the scores."""
    logs, chosen = special.log_softmax(scores, axis=1), labels[:, None] == np.arange(scores.shape[1])
    return -logs[chosen].sum(), np.exp(logs) - chosen
