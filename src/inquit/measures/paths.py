"""Shortest paths, and the measures made of them, on matrices of edge weights."""

from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[Any]
BLOCK = 2_000_000  # array cells worked on at a time
TOLERANCE = 1e-10  # paths this close in length are equally short


def weights_of(graph: nx.Graph) -> Matrix:
    """Row to column, in the order of the graph's nodes. An edge from a node to itself is not a tie."""
    weights = nx.to_numpy_array(graph)
    np.fill_diagonal(weights, 0)
    return weights


def both_ways(graph: nx.Graph) -> Matrix:
    """The weights with the two directions of a directed graph added together."""
    weights = weights_of(graph)
    return weights + weights.T if graph.is_directed() else weights


def lengths_of(weights: Matrix) -> Matrix:
    """A strong tie is a short step: 1 / weight, and 0 where there is no edge."""
    return np.divide(1.0, weights, out=np.zeros(weights.shape), where=weights > 0)


def distances(lengths: Matrix) -> Matrix:
    """From each row to each column; infinite where there is no path. Bellman and Ford's search, for many at once."""
    found = np.where(np.eye(len(lengths), dtype=bool), 0, np.inf)
    tails, heads = np.nonzero(lengths)
    senders, firsts = np.unique(tails, return_index=True)
    steps = lengths[tails, heads]
    for goals in _blocks(len(lengths), len(tails)):
        while len(goals):
            known = found[goals]
            best = np.minimum.reduceat(known[:, heads] + steps, firsts, axis=1)
            found[np.ix_(goals, senders)] = np.minimum(known[:, senders], best)
            goals = goals[(best < known[:, senders]).any(1)]
    return found.T


def _blocks(nodes: int, edges: int) -> list[Matrix]:
    """The nodes in groups that are small enough to be set against every edge. There are none without an edge."""
    return np.array_split(np.arange(nodes), min(nodes, nodes * edges // BLOCK + 1)) if edges else []


def closeness(distance: Matrix) -> Matrix:
    """Outward closeness among those whom a node reaches, scaled by the share of the graph that they are."""
    reachable = np.isfinite(distance)
    others, total = reachable.sum(1) - 1, np.where(reachable, distance, 0).sum(1)
    return np.divide(others**2 / max(len(distance) - 1, 1), total, out=np.zeros(len(total)), where=total > 0)


def betweenness(lengths: Matrix, distance: Matrix) -> Matrix:
    """Brandes's algorithm, run for many starting nodes at once, as a share of the ordered pairs of other nodes."""
    count = len(lengths)
    tails, heads = np.nonzero(lengths)
    through = np.zeros(count)
    if count < 3:
        return through
    known = np.where(np.isfinite(distance), distance, np.nan)
    for starts in _blocks(count, len(tails)):
        near = known[starts]
        row, edge = np.nonzero(near[:, tails] + lengths[tails, heads] <= near[:, heads] * (1 + TOLERANCE))
        before, after = row * count + tails[edge], row * count + heads[edge]
        origins = (starts[:, None] == np.arange(count)).ravel()
        paths = origins + _carried(origins.astype(float), before, after)
        onward = _carried(lengths_of(paths), after, before)
        through += (paths * onward * ~origins).reshape(near.shape).sum(0)
    return through / ((count - 1) * (count - 2))


def _carried(values: Matrix, tails: Matrix, heads: Matrix) -> Matrix:
    """The sum of what arrives after one step, two steps and so on through an acyclic graph."""
    total = np.zeros(len(values))
    while (values := np.bincount(heads, values[tails], len(values))).any():
        total += values
    return total


def hyperbolicity(ties: Matrix) -> float:
    """Gromov's delta of an unweighted graph, exactly: the greatest over its blocks, which have no cut node."""
    twice = 0
    for block in nx.biconnected_components(nx.from_numpy_array(ties)):
        if len(block) > 3:
            twice = _four_point_gap(ties[np.ix_(sorted(block), sorted(block))], twice)
    return twice / 2


def _four_point_gap(ties: Matrix, best: int) -> int:
    """Cohen, Coudert and Lancin's search: only far-apart pairs matter, and none as near as the best gap so far."""
    hops = distances(ties).astype(np.int16)
    outermost = np.array([hops[neighbours].max(0) for neighbours in ties]) <= hops
    left, right = np.nonzero(np.triu(outermost & outermost.T))
    order = np.argsort(-hops[left, right], kind="stable")
    left, right = left[order], right[order]
    apart = hops[left, right]
    size = max(1, min(64, BLOCK // len(apart)))
    for at in range(0, len(apart), size):
        if apart[at] <= best:
            break
        rows, earlier = slice(at, at + size), slice(at + size)
        a, b, c, d = hops[:, left[rows]], hops[:, right[rows]], left[earlier], right[earlier]
        rival = np.maximum(a[c] + b[d], a[d] + b[c])
        best = max(best, int((apart[earlier, None] + apart[rows] - rival).max()))
    return best
