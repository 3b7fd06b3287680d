"""Arithmetic on arrays with a value for each pair of groups.

A *sided* array has each pair twice: first as seen from its rarer group, and then, in the same order, from its commoner.
"""

import numpy as np
import scipy
from numpy.typing import NDArray

from inquit.pipeline.cast.groups import Features, Numbers


def sides(sided: NDArray) -> NDArray:
    """[2, pairs]: the values from the rarer side, and from the commoner."""
    return sided.reshape(2, -1)


def reversed_sides(sided: NDArray) -> NDArray:
    """Each value as the other side of its pair has it."""
    return sides(sided)[::-1].ravel()


def by_side(sided: Features) -> Features:
    """Two features for each sided one."""
    of_rarer = {f"rarer_{name}": sides(values)[0] for name, values in sided.items()}
    return of_rarer | {f"commoner_{name}": sides(values)[1] for name, values in sided.items()}


def share(part: NDArray, whole: NDArray) -> NDArray[np.float64]:
    """Drawn towards 0 where there is little to go on, and missing where there is nothing."""
    return np.where(whole > 0, part / (whole + 1), np.nan)


def best_other(groups: Numbers, values: NDArray) -> NDArray[np.float64]:
    """For each value, the greatest of the other values of its group, or 0."""
    order = np.lexsort((-values, groups))
    begins_group = np.r_[True, np.diff(groups[order]) > 0]
    is_best = np.zeros(len(groups), bool)
    is_best[order[begins_group]] = True
    best, second = np.zeros((2, groups.max() + 1))
    best[groups[is_best]] = values[is_best]
    np.maximum.at(second, groups[~is_best], values[~is_best])
    return np.where(is_best, second[groups], best[groups])


def both_ways(matrix: "scipy.sparse.csr_array") -> "scipy.sparse.csr_array":
    return matrix + matrix.T


def rows_to_one(matrix: "scipy.sparse.csr_array") -> "scipy.sparse.csr_array":
    return scipy.sparse.diags_array(1 / matrix.sum(axis=1).clip(1)) @ matrix


def cosines(profiles: "scipy.sparse.csr_array", ones: Numbers, others: Numbers) -> NDArray[np.float64]:
    """How alike two rows of counts are, from 0 to 1."""
    roots = rows_to_one(profiles).sqrt()
    return roots[ones].multiply(roots[others]).sum(axis=1)
