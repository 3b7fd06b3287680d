"""How well predicted classes match the true ones."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Array = NDArray[Any]
Metric = Callable[[Array, Array], float]
RESAMPLES = 1000
CALIBRATION_BINS = 5


def precision(true: Array, predicted: Array) -> float:
    return _share(np.sum(true & predicted), np.sum(predicted))


def recall(true: Array, predicted: Array) -> float:
    return _share(np.sum(true & predicted), np.sum(true))


def f1(true: Array, predicted: Array) -> float:
    return _share(2 * np.sum(true & predicted), np.sum(true) + np.sum(predicted))


def macro_f1(true: Array, predicted: Array) -> float:
    return float(np.mean([f1(true == label, predicted == label) for label in np.union1d(true, predicted)]))


def calibration_error(true: Array, probability: Array) -> float:
    """The mean gap between probability and outcome, over bins of equal width."""
    bins = np.minimum(probability * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return _share(np.abs(np.bincount(bins, probability - true)).sum(), len(true))


def bootstrap(metric: Metric, true: Array, predicted: Array) -> tuple[float, float, float]:
    """The metric and its seeded 95% percentile interval."""
    draws = np.random.default_rng(0)
    resamples = (draws.choice(len(true), len(true)) for _ in range(RESAMPLES))
    values = np.array([metric(true[rows], predicted[rows]) for rows in resamples])
    defined = values[~np.isnan(values)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return metric(true, predicted), float(low), float(high)


def wilson(hits: Array) -> tuple[float, float, float]:
    """The share that is true, and Wilson's 95% interval, which is sound even when all or none are."""
    from scipy.stats import binomtest

    if not len(hits):
        return np.nan, np.nan, np.nan
    test = binomtest(int(np.sum(hits)), len(hits))
    interval = test.proportion_ci(method="wilson")
    return float(test.statistic), float(interval.low), float(interval.high)


def class_scores(names: Sequence[str], true: Array, predicted: Array) -> pl.DataFrame:
    """Precision, recall and F1 with its interval: for each class, numbered as in `names`, and then their means."""
    rows: list[tuple[Any, ...]] = []
    for number, name in enumerate(names):
        is_true, is_predicted = true == number, predicted == number
        scores = precision(is_true, is_predicted), recall(is_true, is_predicted)
        f1_with_interval = bootstrap(f1, is_true, is_predicted)
        rows.append((name, int(is_true.sum()), *scores, *f1_with_interval))
    means = np.nan_to_num([row[2:4] for row in rows]).mean(axis=0).tolist()
    rows.append(("(macro mean)", len(true), *means, *bootstrap(macro_f1, true, predicted)))
    columns = ["class", "passages", "precision", "recall", "f1", "f1_low", "f1_high"]
    return pl.DataFrame(rows, columns, orient="row").fill_nan(None)


def _share(part: Any, whole: Any) -> float:
    return float(part / whole) if whole else np.nan
