"""From the summed evidence of a passage's sentences to its probabilities.

Training divides by the same functions of length, so the stored evidence needs no model to be read.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

Lengths = NDArray[np.float64]

BLANK = 12  # every passage is read with this many tokens that say nothing, so a short one cannot be extreme
LONG = 400  # tokens; a longer passage is no likelier to keep to one setting
TRASH_PRIOR = -5.0  # the log-odds of trash with no evidence


def mean_divisor(length: Lengths) -> Lengths:
    return length + BLANK


def cue_divisor(length: Lengths) -> Lengths:
    """One mention of a bedroom tells nearly as much in a long passage as in a short one, so cues are not averaged."""
    return np.sqrt((length + 3 * BLANK) * np.maximum(length / LONG, 1))


def logistic(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return (np.tanh(log_odds / 2) + 1) / 2


def probabilities(sums: pl.DataFrame) -> pl.DataFrame:
    """`trash` and `domestic`, from the columns of the `space` table added up over each passage."""
    length, trash, cues, states = sums.select("length", "trash", "cues", "states").cast(pl.Float64).to_numpy().T
    log_odds = {
        "trash": TRASH_PRIOR + trash / mean_divisor(length),
        "domestic": cues / cue_divisor(length) + states / mean_divisor(length),
    }
    return pl.DataFrame({name: logistic(np.clip(value, -20, 20)) for name, value in log_odds.items()})
