"""Sparse counts of terms."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Vector = NDArray[np.float64]


def stack(parts: Iterable[sparse.csr_array]) -> sparse.csr_array:
    return sparse.vstack(list(parts), format="csr")


def divided(counts: sparse.csr_array, divisors: Vector) -> sparse.csr_array:
    return sparse.diags_array(1 / divisors) @ counts
