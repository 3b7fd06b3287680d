"""Shortest paths, and the measures made of them, on matrices of edge weights."""

from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

Matrix = NDArray[Any]
BLOCK = 2_000_000  # array cells worked on at a time
TOLERANCE = 1e-10  # paths this close in length are equally short


def sparse_weights(graph: nx.Graph) -> csr_array:
    """Row to column, in the order of the graph's nodes. An edge from a node to itself is not a tie."""
    place = {name: number for number, name in enumerate(graph)}
    edges = graph.edges(data="weight", default=1)
    rows = [(place[source], place[target], weight) for source, target, weight in edges if source != target]
    tails, heads, values = np.array(rows, dtype=float).reshape(-1, 3).T
    ends = (tails.astype(np.int32), heads.astype(np.int32))
    weights = csr_array((values, ends), shape=(len(graph), len(graph)))
    return weights if graph.is_directed() else weights + weights.T


def both_ways(graph: nx.Graph) -> csr_array:
    """The weights with the two directions of a directed graph added together."""
    weights = sparse_weights(graph)
    return weights + weights.T if graph.is_directed() else weights


def lengths_of(weights: Matrix) -> Matrix:
    """A strong tie is a short step: 1 / weight, and 0 where there is no edge."""
    return np.divide(1.0, weights, out=np.zeros(weights.shape), where=weights > 0)


def distances(lengths: Matrix) -> Matrix:
    """From each row to each column; infinite where there is no path."""
    return csgraph.shortest_path(csr_array(lengths, dtype=float), method="D")


def _blocks(nodes: int, edges: int) -> list[Matrix]:
    """The nodes in groups that are small enough to be set against every edge. There are none without an edge."""
    return np.array_split(np.arange(nodes), min(nodes, nodes * edges // BLOCK + 1)) if edges else []


def closeness(distance: Matrix) -> Matrix:
    """Outward closeness among those whom a node reaches, scaled by the share of the graph that they are."""
    reachable = np.isfinite(distance)
    reached = reachable.sum(1) - 1
    total_distance = np.where(reachable, distance, 0).sum(1)
    scaled = reached**2 / max(len(distance) - 1, 1)
    return np.divide(scaled, total_distance, out=np.zeros(len(distance)), where=total_distance > 0)


def betweenness(lengths: Matrix, distance: Matrix) -> Matrix:
    """Brandes's algorithm, as a share of the ordered pairs of other nodes.

    It is written here because it runs for many starting nodes at once, which is much faster than networkx's loop.
    """
    count = len(lengths)
    tails, heads = np.nonzero(lengths)
    through = np.zeros(count)
    if count < 3:
        return through
    known = np.where(np.isfinite(distance), distance, np.nan)
    for starts in _blocks(count, len(tails)):
        from_start = known[starts]  # starts x nodes
        by_edge = from_start[:, tails] + lengths[tails, heads]  # starts x edges
        row, edge = np.nonzero(by_edge <= from_start[:, heads] * (1 + TOLERANCE))
        # Each start has its own copy of the nodes, joined by the edges that lie on its shortest paths.
        before = row * count + tails[edge]
        after = row * count + heads[edge]
        is_start = (starts[:, None] == np.arange(count)).ravel()
        path_counts = is_start + _carried(is_start.astype(float), before, after)
        onward = _carried(lengths_of(path_counts), after, before)
        dependencies = path_counts * onward * ~is_start
        through += dependencies.reshape(from_start.shape).sum(0)
    return through / ((count - 1) * (count - 2))


def _carried(values: Matrix, tails: Matrix, heads: Matrix) -> Matrix:
    """The sum of what arrives after one step, two steps and so on through an acyclic graph."""
    total = np.zeros(len(values))
    while values.any():
        values = np.bincount(heads, values[tails], len(values))
        total += values
    return total


def hyperbolicity(ties: Matrix) -> float:
    """Gromov's delta of an unweighted graph, exactly: the greatest over its blocks, which have no cut node."""
    twice_delta = 0
    for block in nx.biconnected_components(nx.from_numpy_array(ties)):
        if len(block) > 3:
            nodes = sorted(block)
            twice_delta = _four_point_gap(ties[np.ix_(nodes, nodes)], twice_delta)
    return twice_delta / 2


def _four_point_gap(ties: Matrix, best: int) -> int:
    """Cohen, Coudert and Lancin's search: only far-apart pairs matter, and none as near as the best gap so far."""
    hops = distances(ties).astype(np.int16)
    left, right = _far_apart_pairs(ties, hops)
    apart = hops[left, right]
    size = max(1, min(64, BLOCK // len(apart)))
    for first in range(0, len(apart), size):
        if apart[first] <= best:
            break
        # Each pair of this batch is set against every pair that is at least as far apart.
        batch, earlier = slice(first, first + size), slice(first + size)
        to_left, to_right = hops.take(left[batch], 1), hops.take(right[batch], 1)  # nodes x batch, row after row
        parallel = to_left.take(left[earlier], 0) + to_right.take(right[earlier], 0)  # earlier x batch
        crossed = to_left.take(right[earlier], 0) + to_right.take(left[earlier], 0)
        gaps = apart[earlier, None] + apart[batch] - np.maximum(parallel, crossed)
        best = max(best, int(gaps.max()))
    return best


def _far_apart_pairs(ties: Matrix, hops: Matrix) -> tuple[Matrix, Matrix]:
    """The pairs of which neither node has a neighbour that is further from the other, the furthest apart first."""
    furthest_neighbour = np.array([hops[neighbours].max(0) for neighbours in ties])
    outermost = furthest_neighbour <= hops
    left, right = np.nonzero(np.triu(outermost & outermost.T))
    order = np.argsort(-hops[left, right], kind="stable")
    return left[order], right[order]
