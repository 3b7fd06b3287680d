"""The weights under which the labelled tellers are likeliest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import optimize

from inquit.pipeline.narrators.chain import Chain, decode
from training.narrators.priors import PRIORS

SPREAD = 0.5  # how far a weight is expected to lie from its prior, as a share of the prior
LEAST_SPREAD = 0.5
MOST_SHRINKING = 0.6  # as a share of the prior


@dataclass(frozen=True)
class Example:
    """A chain, and [segments, states] the states that its labels allow. An unlabelled segment allows all."""

    book: str
    chain: Chain
    right: NDArray[np.bool_]


def fit(examples: Sequence[Example]) -> dict[str, float]:
    priors = np.array(list(PRIORS.values()))
    spreads = np.maximum(SPREAD * np.abs(priors), LEAST_SPREAD)

    def loss(steps: np.ndarray) -> tuple[float, np.ndarray]:
        """`steps` are the distances from the priors, in spreads."""
        weights = dict(zip(PRIORS, priors + steps * spreads, strict=True))
        total, gradient = steps @ steps / 2, np.zeros(len(steps))
        for example in examples:
            free, free_counts = _expected(example.chain, weights)
            right, right_counts = _expected(replace(example.chain, allowed=example.right), weights)
            total, gradient = total + free - right, gradient + free_counts - right_counts
        return total, gradient * spreads + steps

    # A fault in one book's cast can make a clue look like its opposite, so no weight may cross zero.
    to_zero = -MOST_SHRINKING * priors / spreads
    bounds = optimize.Bounds(np.where(priors > 0, to_zero, -np.inf), np.where(priors < 0, to_zero, np.inf))
    best = optimize.minimize(loss, np.zeros(len(priors)), jac=True, bounds=bounds, options={"ftol": 1e-5})
    return dict(zip(PRIORS, (priors + best.x * spreads).round(2).tolist(), strict=True))


def _expected(chain: Chain, weights: dict[str, float]) -> tuple[float, np.ndarray]:
    """The log of the total score of the allowed paths, and the expected sum of each feature along them."""
    beliefs = decode(chain, weights)
    sums = dict.fromkeys(PRIORS, 0.0)
    for features, probabilities in ((chain.telling, beliefs.tells), (chain.taking_over, beliefs.take_over)):
        for name, values in features.items():
            sums[name] += (values * probabilities).sum()
    return beliefs.log_total, np.array(list(sums.values()))
