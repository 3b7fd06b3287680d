"""The shape of a whole network."""

from typing import Any

import networkx as nx
import numpy as np
import polars as pl

from inquit.measures import paths
from inquit.measures.inequality import gini
from inquit.measures.paths import Matrix

COUNTS = ("nodes", "edges", "components", "degree_max")
RATES = (
    *("density", "degree_mean", "degree_sd", "degree_gini", "centralization", "assortativity", "clustering"),
    *("transitivity", "path_length", "largest_component_share", "hyperbolicity"),
    *("in_strength_gini", "out_strength_gini", "reciprocity", "in_out_correlation"),
)
SCHEMA = dict.fromkeys(COUNTS, pl.Int32) | dict.fromkeys(RATES, pl.Float64)


def topology(graph: nx.Graph, hyperbolicity: bool = True) -> pl.DataFrame:
    """One row. A measure that the graph does not define is null.

    Density and the last four columns respect direction; the rest ignore both direction and weight.
    """
    weights = paths.weights_of(graph)
    count, arcs = len(weights), int(np.count_nonzero(weights))
    row: dict[str, Any] = {
        "nodes": count,
        "edges": arcs if graph.is_directed() else arcs // 2,
        "components": 0,
        "density": _ratio(arcs, count * (count - 1)),
    }
    if count:
        ties = (weights + weights.T) > 0
        row |= _degrees(ties) | _triangles(ties) | _reach(ties, hyperbolicity)
    if graph.is_directed():
        row |= _direction(weights)
    return pl.DataFrame([row], SCHEMA).drop([] if hyperbolicity else "hyperbolicity")


def _ratio(part: float | np.integer, whole: float | np.integer) -> float | None:
    return float(part / whole) if whole else None


def _correlation(first: Matrix, second: Matrix) -> float | None:
    varies = len(first) > 1 and np.ptp(first) > 0 and np.ptp(second) > 0
    return float(np.corrcoef(first, second)[0, 1]) if varies else None


def _degrees(ties: Matrix) -> dict[str, Any]:
    degree, count = ties.sum(1), len(ties)
    near, far = np.nonzero(ties)
    return {
        "degree_mean": degree.mean(),
        "degree_sd": degree.std(),
        "degree_max": degree.max(),
        "degree_gini": gini(degree),
        "centralization": _ratio((degree.max() - degree).sum(), (count - 1) * (count - 2)),
        "assortativity": _correlation(degree[near], degree[far]),
    }


def _triangles(ties: Matrix) -> dict[str, Any]:
    steps = ties.astype(float)
    closed, degree = (steps @ steps * steps).sum(1), steps.sum(1)
    possible = degree * (degree - 1)
    return {
        "clustering": (closed / np.maximum(possible, 1)).mean(),
        "transitivity": _ratio(closed.sum(), possible.sum()),
    }


def _reach(ties: Matrix, hyperbolicity: bool) -> dict[str, Any]:
    hops = paths.distances(ties)
    labels = np.isfinite(hops).argmax(1)  # a component is known by its first node
    largest = labels == np.bincount(labels).argmax()
    size = largest.sum()
    return {
        "components": len(np.unique(labels)),
        "largest_component_share": largest.mean(),
        "path_length": _ratio(hops[np.ix_(largest, largest)].sum(), size * (size - 1)),
        "hyperbolicity": paths.hyperbolicity(ties) if hyperbolicity and size > 3 else None,
    }


def _direction(weights: Matrix) -> dict[str, Any]:
    inward, outward = weights.sum(0), weights.sum(1)
    return {
        "in_strength_gini": gini(inward[inward > 0]),
        "out_strength_gini": gini(outward[outward > 0]),
        "reciprocity": _ratio(np.count_nonzero(weights * weights.T), np.count_nonzero(weights)),
        "in_out_correlation": _correlation(inward, outward),
    }
