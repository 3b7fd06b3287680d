"""Krippendorff's alpha, with a bootstrap interval."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

RESAMPLES, AT_ONCE = 1000, 200

# From rows of counts, one column a value, to the sum of the distances between all pairs in each row.
Spread = Callable[[Any], np.ndarray]


@dataclass(frozen=True)
class Agreement:
    """`items` have two or more values, and `agreed` is the share of them whose values are all the same.

    `alpha` is `None` when every value is the same. `low` and `high` bound its 95% interval.
    """

    items: int
    agreed: float | None = None
    alpha: float | None = None
    low: float | None = None
    high: float | None = None


def agreement(items: Iterable[Sequence[Hashable]], level: str = "nominal") -> Agreement:
    """Each item lists the values that it was given.

    `level` is nominal, ordinal, interval, ratio, or set for frozensets, which are compared by MASI.
    """
    codes: dict[Hashable, int] = {}
    coded = ([codes.setdefault(value, len(codes)) for value in values] for values in items if len(values) > 1)
    patterns = Counter(tuple(sorted(values)) for values in coded)  # items with the same values are worked out once
    if not patterns:
        return Agreement(0)
    size, repeats = patterns.total(), np.array(list(patterns.values()))
    counts = _counts([(row, code) for row, pattern in enumerate(patterns) for code in pattern])
    agreed = float(repeats @ (np.diff(counts.indptr) == 1) / size)
    if len(codes) == 1:
        return Agreement(size, agreed)
    spread = _spread(list(codes), repeats @ counts, level)
    within = spread(counts) / (counts.sum(axis=1) - 1)

    def alphas(weights: np.ndarray) -> np.ndarray:
        totals = weights @ counts
        expected = spread(totals) / (totals.sum(axis=1) - 1)
        varied = (totals > 0).sum(axis=1) > 1
        return 1 - (weights @ within)[varied] / expected[varied]

    random = np.random.default_rng(0)
    draws = (random.multinomial(size, repeats / size, AT_ONCE) for _ in range(RESAMPLES // AT_ONCE))
    interval = []
    if size > 1:
        resampled = np.concatenate([alphas(draw) for draw in draws])
        interval = np.percentile(resampled, [2.5, 97.5]).tolist()
    return Agreement(size, agreed, float(alphas(repeats[None])[0]), *interval)


def _counts(cells: list[tuple[int, int]]) -> sparse.csr_array:
    """How often each row and column is listed."""
    return sparse.csr_array((np.ones(len(cells)), tuple(np.array(cells).T)))


def _spread(values: list[Any], totals: np.ndarray, level: str) -> Spread:
    if level in ("interval", "ordinal"):
        points = _midranks(values, totals) if level == "ordinal" else np.array(values, float)
        points -= points.mean()
        return lambda counts: 2 * (counts.sum(axis=1) * (counts @ points**2) - (counts @ points) ** 2)
    if level == "set":
        likeness = _masi(values)
    elif level == "ratio":
        likeness = _ratios(values)
    else:
        likeness = _sameness(values)
    return lambda counts: counts.sum(axis=1) ** 2 - ((counts @ likeness) * counts).sum(axis=1)


def _midranks(values: list[float], totals: np.ndarray) -> np.ndarray:
    order = np.argsort(values)
    return (np.cumsum(totals[order]) - totals[order] / 2)[np.argsort(order)]


def _sameness(values: list[Hashable]) -> sparse.csr_array:
    return sparse.eye_array(len(values), format="csr")


def _ratios(values: list[float]) -> sparse.csr_array:
    points = np.array(values, float)
    sums = points[:, None] + points
    differences = points[:, None] - points
    relative = differences / np.where(sums == 0, 1, sums)
    return sparse.csr_array(1 - relative**2)


def _masi(sets: list[frozenset[Hashable]]) -> sparse.csr_array:
    """Jaccard's overlap, times 1 for equal sets, 2/3 when one holds the other, and otherwise 1/3."""
    members: dict[Hashable, int] = {}
    cells = [(row, members.setdefault(m, len(members))) for row, held in enumerate(sets) for m in held or [None]]
    holds = _counts(cells)
    shared, sizes = (holds @ holds.T).tocoo(), holds.sum(axis=1)
    first, second = sizes[shared.row], sizes[shared.col]
    thirds = 1 + (shared.data == first).astype(int) + (shared.data == second)
    overlap = shared.data / (first + second - shared.data)
    return sparse.csr_array((overlap * thirds / 3, (shared.row, shared.col)), shape=shared.shape)
