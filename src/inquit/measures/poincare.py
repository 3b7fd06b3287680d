"""A network in the Poincaré disk (Nickel and Kiela, 2017): the central near the middle, each circle to one side."""

import networkx as nx
import numpy as np
import polars as pl

from inquit.measures import paths
from inquit.measures.layout import positions
from inquit.measures.paths import Matrix

EPOCHS = 100
NEGATIVES = 10
BATCH = 1024
STEPS = 3  # batches to an epoch
RATE = 0.08
REACH = 4.0  # the furthest that a node may go from the centre, in hyperbolic distance


def poincare(graph: nx.Graph, seed: int = 0, epochs: int = EPOCHS) -> pl.DataFrame:
    """`x`, `y`, `radius` and `angle` for each `character`, most central first. Those with no tie are null."""
    weights = paths.both_ways(graph).toarray()
    tied = weights.any(1)
    points = np.full(len(weights), complex(np.nan, np.nan))
    if tied.any():
        points[tied] = _embed(weights[np.ix_(tied, tied)], seed, epochs)
    columns = {"x": points.real, "y": points.imag, "radius": np.abs(points), "angle": np.angle(points)}
    frame = pl.DataFrame({"character": pl.Series(list(graph), dtype=pl.String), **columns}).fill_nan(None)
    return frame.sort("radius", nulls_last=True, maintain_order=True)


def _embed(weights: Matrix, seed: int, epochs: int) -> Matrix:
    """Riemannian gradient descent with momentum, from the plane layout. Points are complex numbers."""
    random = np.random.default_rng(seed)
    tails, heads = np.nonzero(weights)
    chance = np.sqrt(weights[tails, heads])
    strength = weights.sum(1)
    flat = positions(weights, seed, rounds=30)
    points = (flat - np.average(flat, weights=strength)) / 6
    velocity, scale = np.zeros_like(points), np.zeros(len(points))
    for step in range(total := epochs * STEPS):
        edge = random.choice(len(tails), BATCH, p=chance / chance.sum())
        rivals = np.column_stack([heads[edge], random.integers(len(points), size=(BATCH, NEGATIVES))])
        slope = _gradient(points, weights, tails[edge], rivals) * (1 - np.abs(points) ** 2) / 2
        # As in Adam: running means of the slope and of its square.
        velocity = 0.9 * velocity + 0.1 * slope
        scale = 0.99 * scale + 0.01 * np.abs(slope) ** 2
        rate = RATE * (1 - step / total)
        unbiased_scale = scale / (1 - 0.99 ** (step + 1))
        move = -rate * velocity / np.sqrt(unbiased_scale + 1e-12)
        points = _shifted(move / 2, points)
        points *= np.minimum(1, np.tanh(REACH / 2) / np.maximum(np.abs(points), 1e-12))
    return _centred(points, strength).round(6)


def _gradient(points: Matrix, weights: Matrix, anchors: Matrix, rivals: Matrix) -> Matrix:
    """Of the loss that wants each anchor nearer to its first rival than to those with whom it has a weaker tie."""
    anchors = np.broadcast_to(anchors[:, None], rivals.shape)
    ties = weights[anchors, rivals]
    counted = (ties < ties[:, :1]) & (rivals != anchors)
    counted[:, 0] = True
    u, v = points[anchors], points[rivals]
    room = 1 - np.abs(points) ** 2
    room_u, room_v, gap = room[anchors], room[rivals], np.abs(u - v) ** 2
    cosh = 1 + 2 * gap / (room_u * room_v)
    sinh = np.sqrt(cosh**2 - 1)
    nearness = counted / (cosh + sinh)
    pull = -nearness / nearness.sum(1, keepdims=True)
    pull[:, 0] += 1
    pull *= 4 / (room_u * room_v * np.maximum(sinh, 1e-6))
    anchor_slopes = pull * (u - v + u * gap / room_u)
    rival_slopes = pull * (v - u + v * gap / room_v)
    slopes = np.concatenate([anchor_slopes, rival_slopes]).ravel()
    nodes = np.concatenate([anchors, rivals]).ravel()
    return np.bincount(nodes, slopes.real, len(points)) + 1j * np.bincount(nodes, slopes.imag, len(points))


def _shifted(points: Matrix, by: Matrix | complex) -> Matrix:
    """The disk moved, with every distance kept, so that its centre lands on `by`."""
    return (points + by) / (1 + np.conj(by) * points)


def _centred(points: Matrix, strength: Matrix) -> Matrix:
    """The loss fixes only distances, so the origin is put at the centre of the network's weight."""
    for _ in range(50):
        points = _shifted(points, -np.average(points, weights=strength) / 2)
    return points
