"""Choosing among a few people by weighted clues. Turns and mentions are both decided in this way."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from inquit.runtime import bundle
from inquit.runtime.script import NOBODY

FILE = "clues.json"
CHOICES = 6  # people considered for each turn or mention, of whom the first is nobody
FLOOR = 1e-3  # added to a probability before its logarithm is taken
FAR = 20_000  # words; no distance counts as more
LOG_SCALE = 3  # divides the logarithms of distances and counts, to bring them near the size of other clues
Floats = NDArray[np.float64]
Clues = dict[str, Floats]  # each is [rows, CHOICES]


@dataclass(frozen=True)
class Choices:
    """`people` is [rows, CHOICES], with NOBODY in column 0 and as padding. Each method gives an array of that shape."""

    people: NDArray[np.int64]

    @classmethod
    def best(cls, candidates: pl.DataFrame, rows: int) -> "Choices":
        """For each `row` of the `candidates`, each `person` of the highest `standing`."""
        ranked = (
            candidates.filter(pl.col("person") != NOBODY)
            .sort("row", "standing", "person", descending=[False, True, False])
            .with_columns(column=pl.int_range(1, pl.len() + 1).over("row"))
            .filter(pl.col("column") < CHOICES)
        )
        people = np.full((rows, CHOICES), NOBODY)
        people[ranked["row"], ranked["column"]] = ranked["person"]
        return cls(people)

    @property
    def nobody(self) -> Floats:
        return np.zeros(self.people.shape) + (np.arange(CHOICES) == 0)

    @property
    def offered(self) -> NDArray[np.bool_]:
        return (self.people != NOBODY) | (self.nobody > 0)

    def total(self, votes: pl.DataFrame, column: str = "who") -> Floats:
        """The sum of a column of the `votes` for each `row` and `person`."""
        rows, people = votes["row"].to_numpy(), votes["person"].to_numpy()
        vote, choice = np.nonzero((self.people[rows] == people[:, None]) & self.offered[rows])
        found = np.zeros(self.people.shape)
        np.add.at(found, (rows[vote], choice), votes[column].to_numpy()[vote])
        return found

    def trait(self, by_person: ArrayLike) -> Floats:
        """Each choice's value in an array by person. Nobody's is 0."""
        return np.append(by_person, 0.0)[self.people]

    def remoteness(self, at: NDArray[np.int32], mentions: pl.DataFrame, ahead: bool = False) -> Floats:
        """The log of the words from each row's place back, or `ahead`, to the `first` of a mention of the `person`."""
        sign, span = -1 if ahead else 1, 2**40  # one sorted array holds everybody's places, far apart
        places = mentions["person"].to_numpy().astype(np.int64) * span + sign * mentions["first"].to_numpy()
        places = np.append(-2 * span, np.sort(places))
        here = self.people * span + sign * at[:, None]
        distance = here - places[np.searchsorted(places, here) - 1]
        return np.log(distance.clip(max=FAR) + 10) / LOG_SCALE * (self.people != NOBODY)

    def fame(self, mentions: pl.DataFrame) -> Floats:
        """How many of the mentions mean each choice, on a scale of logarithms."""
        counts = np.bincount(mentions["person"] + 1, mentions["who"], self.people.max(initial=0) + 2)[1:]
        return self.trait(np.log1p(counts) / LOG_SCALE)

    def matched(self, people: NDArray[np.int64], values: Floats) -> Floats:
        """Each choice's value in the same row of another array, whose columns stand for other `people`."""
        is_same = self.people[:, :, None] == people[:, None, :]
        return (is_same * values[:, None, :]).sum(axis=2) * (self.people != NOBODY)

    def beside(self, values: Floats, step: int) -> Floats:
        """Each choice's value in the row that is `step` rows on."""
        rows = np.arange(len(values)) + step
        inside = rows.clip(0, len(values) - 1)
        return self.matched(self.people[inside], values[inside]) * (rows == inside)[:, None]

    def chances(self, clues: Clues, weights: Mapping[str, float]) -> Floats:
        """The probability of each choice, from the weighted sum of its clues."""
        scores = np.where(self.offered, 0, -np.inf)
        for name, weight in weights.items():
            scores += weight * clues[name]
        return softmax(scores)


def fitted_weights(question: str) -> dict[str, float]:
    """The weights that were fitted for one question, on novels that the linker has not seen."""
    return bundle.read_json(FILE)[question]


def softmax(scores: Floats) -> Floats:
    """Probabilities along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)
