"""Where each person is mentioned, so that a choice can be asked how near and how often."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.pipeline.speakers.choices import Choices, Clues, Floats, scaled

NEAR, FAR = 3, 20_000  # the first is added to every distance, and none counts as more than the second
_APART = 2**40  # one sorted array holds everybody's places, this far apart


class Trail:
    """Some mentions, seen from each row of the `choices`. Each method gives an array of [rows, choices].

    `mentions` has a `person`, the probability `who` that they are meant, and a column of places, `by`. `at` has each
    row's own place. A mention at that very place lies neither before nor after it.
    """

    def __init__(self, mentions: pl.DataFrame, choices: Choices, at: NDArray, by: str = "first") -> None:
        places = mentions["person"].to_numpy().astype(np.int64) * _APART + mentions[by].to_numpy()
        order = np.argsort(places, kind="stable")
        self._places = np.r_[-2 * _APART, places[order], np.iinfo(np.int64).max // 2]
        self._running = np.r_[0, 0, np.cumsum(mentions["who"].to_numpy()[order], dtype=np.float64)]
        self._mentions, self._order, self._choices = mentions, order, choices
        self._here = choices.people * _APART + at[:, None]
        self._behind = np.searchsorted(self._places, self._here)
        self._ahead = np.searchsorted(self._places, self._here, "right")

    def since(self) -> Floats:
        """How far back the person's last mention lies."""
        return self._remoteness(self._here - self._places[self._behind - 1])

    def until(self) -> Floats:
        """How far ahead their next one lies."""
        return self._remoteness(self._places[self._ahead] - self._here)

    def before(self, reach: int) -> Floats:
        """How many of their mentions lie within this reach behind."""
        return self._count(np.searchsorted(self._places, self._here - reach), self._behind)

    def after(self, reach: int) -> Floats:
        """The same, ahead."""
        return self._count(self._ahead, np.searchsorted(self._places, self._here + reach, "right"))

    def around(self, reach: int) -> Floats:
        """The same, on both sides."""
        return self.before(reach) + self.after(reach)

    def fame(self) -> Floats:
        """How many they have in all, on a scale of logarithms."""
        people = self._mentions["person"].to_numpy()
        counts = np.bincount(people + 1, self._mentions["who"], self._choices.people.max(initial=0) + 2)
        return self._choices.trait(scaled(counts[1:]))

    def last(self, column: str) -> NDArray:
        """A column's value in their last mention, or -1 if they have had none."""
        values = np.r_[-1, self._mentions[column].to_numpy()[self._order]][self._behind - 1]
        is_theirs = self._here - self._places[self._behind - 1] < _APART // 2
        return np.where(is_theirs & self._choices.somebody, values, -1)

    def _remoteness(self, distance: NDArray) -> Floats:
        return scaled(distance.clip(max=FAR) + NEAR) * self._choices.somebody

    def _count(self, first: NDArray, stop: NDArray) -> Floats:
        return (self._running[stop] - self._running[first]).clip(0) * self._choices.offered


def against_nearest(distances: dict[str, Floats], is_free: NDArray[np.bool_]) -> Clues:
    """Each distance; how far it is `_behind` that of the nearest free choice; and whether it is that `_nearest`."""
    clues: Clues = {}
    for name, distance in distances.items():
        nearest = np.where(is_free, distance, scaled(FAR + NEAR)).min(axis=1, keepdims=True)
        clues[name] = distance
        clues[f"{name}_behind"] = (distance - nearest) * (distance > 0)
        clues[f"{name}_nearest"] = is_free & (distance == nearest)
    return clues
