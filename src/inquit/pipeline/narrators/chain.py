"""Deciding who tells each segment, given the segments on both sides.

It is a chain with a state for each possible teller. A teller is scored for each segment that they tell, and once more
wherever they take over from another; forward-backward then gives every segment its probabilities.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from inquit.runtime import bundle

FILE = "narrators.json"
Floats = NDArray[np.float64]
Features = dict[str, Floats]  # each broadcasts to [segments, states]


@dataclass(frozen=True)
class Chain:
    """The evidence for `telling` each segment and for `taking_over` at its start; [segments, states] `allowed`."""

    telling: Features
    taking_over: Features
    allowed: NDArray[np.bool_]


@dataclass(frozen=True)
class Beliefs:
    """[segments, states]: the probability that each `tells` a segment, and that they `take_over` at its start."""

    tells: Floats
    take_over: Floats
    log_total: float  # of the scores of all paths


@cache
def fitted() -> dict[str, float]:
    """A weight for each feature. `python -m training.narrators` fits them."""
    return bundle.read_json(FILE)


def weighed(features: Features, weights: Mapping[str, float], shape: tuple[int, ...]) -> Floats:
    return sum((weights[name] * values for name, values in features.items()), np.zeros(shape))


def decode(chain: Chain, weights: Mapping[str, float]) -> Beliefs:
    shape = chain.allowed.shape
    scores = np.where(chain.allowed, weighed(chain.telling, weights, shape), -np.inf)
    best = scores.max(axis=1, keepdims=True)
    telling = np.exp(scores - best)
    taking_over = np.exp(weighed(chain.taking_over, weights, shape))

    ahead, new, totals = np.zeros(shape), np.zeros(shape), np.zeros(len(scores))
    before = np.zeros(shape[1])
    for at in range(len(scores)):
        new[at] = (1 - before) * taking_over[at] * telling[at]
        reached = before * telling[at] + new[at]
        totals[at] = reached.sum()
        before = ahead[at] = reached / totals[at]

    behind = np.ones(shape)
    for at in range(len(scores) - 1, 0, -1):
        staying = telling[at] * behind[at] / totals[at]
        changing = staying * taking_over[at]
        behind[at - 1] = staying + (changing.sum() - changing).clip(0)
    return Beliefs(ahead * behind, new * behind / totals[:, None], float(np.log(totals).sum() + best.sum()))
