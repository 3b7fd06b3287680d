"""The shape of a whole network."""

from typing import Any

import networkx as nx
import numpy as np
import polars as pl
from scipy.sparse import csgraph, csr_array, triu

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


def topology(graph: nx.Graph, hyperbolicity: bool = True, all_pairs: bool = True) -> pl.DataFrame:
    """One row. A measure that the graph does not define is null.

    Density and the last four columns respect direction; the rest ignore both direction and weight. Without
    `all_pairs`, path length and hyperbolicity are left out: their cost grows faster than the graph does.
    """
    weights = paths.sparse_weights(graph)
    count, arcs = len(graph), int(weights.count_nonzero())
    row: dict[str, Any] = {
        "nodes": count,
        "edges": arcs if graph.is_directed() else arcs // 2,
        "components": 0,
        "density": _ratio(arcs, count * (count - 1)),
    }
    if count:
        ties = (paths.both_ways(graph) > 0).astype(np.int64)
        components, labels = csgraph.connected_components(ties, directed=False)
        largest = np.flatnonzero(labels == np.bincount(labels).argmax())
        row |= {"components": components, "largest_component_share": len(largest) / count}
        row |= _degrees(ties) | _triangles(ties)
        if all_pairs:
            row["path_length"] = _path_length(ties[largest][:, largest])
        if all_pairs and hyperbolicity and len(largest) > 3:
            row["hyperbolicity"] = paths.hyperbolicity(ties.toarray() > 0)
    if graph.is_directed():
        row |= _direction(weights)
    measures = pl.DataFrame([row], SCHEMA)
    if not all_pairs:
        return measures.drop("path_length", "hyperbolicity")
    return measures if hyperbolicity else measures.drop("hyperbolicity")


def _ratio(part: float | np.integer, whole: float | np.integer) -> float | None:
    return float(part / whole) if whole else None


def _correlation(first: Matrix, second: Matrix) -> float | None:
    varies = len(first) > 1 and np.ptp(first) > 0 and np.ptp(second) > 0
    return float(np.corrcoef(first, second)[0, 1]) if varies else None


def _degrees(ties: csr_array) -> dict[str, Any]:
    degree = ties.sum(1)
    count = len(degree)
    near, far = ties.nonzero()
    return {
        "degree_mean": degree.mean(),
        "degree_sd": degree.std(),
        "degree_max": degree.max(),
        "degree_gini": gini(degree),
        "centralization": _ratio((degree.max() - degree).sum(), (count - 1) * (count - 2)),
        "assortativity": _correlation(degree[near], degree[far]),
    }


def _triangles(ties: csr_array) -> dict[str, Any]:
    """Each tie is followed only towards its better connected end, so that a hub's neighbours are never paired."""
    order = np.argsort(ties.sum(1), kind="stable")
    ranked = ties[order][:, order]
    upward = triu(ranked, format="csr")
    by_ends = (upward @ upward) * upward  # triangles, by their lowest and highest nodes
    by_top = (upward.T @ upward) * upward  # the same, by their middle and highest nodes
    closed = 2 * (by_ends.sum(1) + by_top.sum(1) + by_ends.sum(0))
    degree = ranked.sum(1)
    possible = degree * (degree - 1)
    return {
        "clustering": (closed / np.maximum(possible, 1)).mean(),
        "transitivity": _ratio(closed.sum(), possible.sum()),
    }


def _path_length(connected: csr_array) -> float | None:
    size = connected.shape[0]
    hops = csgraph.shortest_path(connected, method="D")
    return _ratio(hops.sum(), size * (size - 1))


def _direction(weights: csr_array) -> dict[str, Any]:
    inward, outward = weights.sum(0), weights.sum(1)
    return {
        "in_strength_gini": gini(inward[inward > 0]),
        "out_strength_gini": gini(outward[outward > 0]),
        "reciprocity": _ratio((weights * weights.T).count_nonzero(), weights.count_nonzero()),
        "in_out_correlation": _correlation(inward, outward),
    }
