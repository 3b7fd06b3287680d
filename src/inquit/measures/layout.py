"""Where to draw the nodes of a network."""

import networkx as nx
import numpy as np
import polars as pl

from inquit.measures import paths
from inquit.measures.paths import Matrix

ROUNDS = 150


def layout(graph: nx.Graph, seed: int = 0) -> pl.DataFrame:
    """`x` and `y`, from -1 to 1, for each `character`. Strong ties are drawn short; a seed fixes the picture."""
    points = positions(paths.both_ways(graph).toarray(), seed)
    return pl.DataFrame({"character": pl.Series(list(graph), dtype=pl.String), "x": points.real, "y": points.imag})


def positions(weights: Matrix, seed: int = 0, rounds: int = ROUNDS) -> Matrix:
    """Points, as complex numbers, whose distances approach those of the graph, by stress majorisation."""
    count = len(weights)
    if count < 2:
        return np.zeros(count, complex)
    wanted = _wanted_distances(weights)
    care = paths.lengths_of(wanted) ** 2
    solver = np.linalg.inv(np.diag(care.sum(1)) - care + 1 / count)
    points = _scaled_classically(wanted) + np.random.default_rng(seed).normal(0, 0.05, (count, 2))
    for _ in range(rounds):
        flat = points @ [1, 1j]
        pull = care * wanted / np.maximum(np.abs(flat[:, None] - flat), 1e-9)
        points = solver @ (pull.sum(1)[:, None] * points - pull @ points)
    points -= (points.max(0) + points.min(0)) / 2
    return (points / np.abs(points).max()).round(6) @ [1, 1j]


def _wanted_distances(weights: Matrix) -> Matrix:
    """The heaviest edge is a third as long as the lightest. Separate components keep just out of reach."""
    strength = np.log1p(weights) / np.log1p(max(weights.max(), 1))
    distance = paths.distances(np.where(weights > 0, 1.5 - strength, 0))
    reachable = np.isfinite(distance)
    return np.where(reachable, distance, max(distance[reachable].max() * 0.8, 1.5))


def _scaled_classically(distance: Matrix) -> Matrix:
    squares = distance**2
    double_centred = squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()
    values, vectors = np.linalg.eigh(double_centred)
    greatest = slice(None, -3, -1)  # the last two, the greater first
    axes = vectors[:, greatest] * np.sqrt(np.abs(values[greatest]) / 2)
    return axes * np.where((axes**3).sum(0) < 0, -1, 1)  # an eigenvector's sign differs between machines
