"""A head on an encoder's states that is taught by what surrounds a passage, in novels that nobody has labelled.

Most passages name no place. But a setting lasts for pages, so the passages on each side show where the silent ones
are set, and the head learns what talk and action at home are like.
"""

import numpy as np

from inquit.measures.space.pooling import logistic
from training.space.cues import around
from training.space.linear import Vector

SAMPLE = 8000  # passages
PENALTY = 0.3  # as a share of the states' mean sum of squares


def sample(passages: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(passages)[:SAMPLE])


def fit(log_odds: Vector, states: Vector) -> Vector:
    """Ridge weights. The `log_odds` are of all the passages in order, and the `states` of their `sample`."""
    domestic_nearby = around(logistic(log_odds))[sample(len(log_odds))]
    centred = states - states.mean(axis=0)
    gram = centred.T @ centred
    return np.linalg.solve(gram + PENALTY * np.trace(gram) / len(gram) * np.eye(len(gram)), centred.T @ domestic_nearby)
