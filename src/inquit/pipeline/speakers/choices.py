"""Choosing among a few people by their clues. Turns and mentions are both decided in this way."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from inquit.runtime.script import NOBODY

FLOOR = 1e-3  # added to a probability before its logarithm is taken
LOG_SCALE = 3  # divides the logarithms of distances and counts, to bring them near the size of other clues
Floats = NDArray[np.float64]
Clues = dict[str, NDArray]  # each is [rows, choices], or [rows, 1] if it is the same for every choice


@dataclass(frozen=True)
class Choices:
    """`people` is [rows, choices], with NOBODY in column 0 and as padding. Each method gives an array of that shape."""

    people: NDArray[np.int64]
    _cells: dict[int, NDArray[np.int64]] = field(default_factory=dict, repr=False)  # by step, for `beside`

    @classmethod
    def best(cls, candidates: pl.DataFrame, rows: int, width: int) -> "Choices":
        """For each `row` of the `candidates`, nobody and then each `person` of the highest `standing`."""
        ranked = (
            candidates.filter(pl.col("person") != NOBODY)
            .sort("row", "standing", "person", descending=[False, True, False])
            .with_columns(column=pl.int_range(1, pl.len() + 1).over("row"))
            .filter(pl.col("column") < width)
        )
        people = np.full((rows, width), NOBODY)
        people[ranked["row"], ranked["column"]] = ranked["person"]
        return cls(people)

    @cached_property
    def nobody(self) -> Floats:
        return np.zeros(self.people.shape) + (np.arange(self.people.shape[1]) == 0)

    @cached_property
    def somebody(self) -> NDArray[np.bool_]:
        return self.people != NOBODY

    @cached_property
    def offered(self) -> NDArray[np.bool_]:
        return self.somebody | (self.nobody > 0)

    def total(self, votes: pl.DataFrame, column: str = "who") -> Floats:
        """The sum of a column of the `votes` for each `row` and `person`."""
        rows, people = votes["row"].to_numpy(), votes["person"].to_numpy()
        vote, choice = np.nonzero((self.people[rows] == people[:, None]) & self.offered[rows])
        found = np.zeros(self.people.shape)
        np.add.at(found, (rows[vote], choice), votes[column].to_numpy()[vote])
        return found

    def votes(self, chances: Floats) -> pl.DataFrame:
        """The reverse of `total`: each `row` and `person` that is offered, with its value as `who`."""
        rows, _ = np.nonzero(self.offered)
        return pl.DataFrame({"row": rows, "person": self.people[self.offered], "who": chances[self.offered]})

    def trait(self, by_person: ArrayLike) -> Floats:
        """Each choice's value in an array by person. Nobody's is 0."""
        return np.append(by_person, 0.0)[self.people]

    def matched(self, people: NDArray[np.int64], values: NDArray) -> NDArray:
        """Each choice's value in the same row of another array, whose columns stand for other `people`."""
        is_same = self.people[:, :, None] == people[:, None, :]
        return np.einsum("rco,ro->rc", is_same, values) * self.somebody

    def beside(self, values: Floats, step: int) -> Floats:
        """Each choice's value in the row that is `step` rows on."""
        if step not in self._cells:
            rows = np.arange(len(values)) + step
            inside = rows.clip(0, len(values) - 1)
            numbers = np.arange(1, values.size + 1).reshape(values.shape)  # 0 stands for no cell
            self._cells[step] = self.matched(self.people[inside], numbers[inside]) * (rows == inside)[:, None]
        return np.append(0.0, values)[self._cells[step]]

    def likeliest(self, chances: Floats) -> tuple[NDArray[np.int64], Floats]:
        """For each row, the likeliest person other than nobody, and their chance."""
        rows, best = np.arange(len(chances)), chances[:, 1:].argmax(axis=1) + 1
        return self.people[rows, best], chances[rows, best]


def for_every_choice(columns: pl.DataFrame) -> Clues:
    """Each column as a clue to its row as a whole. Null is 0."""
    return {column.name: column.to_numpy()[:, None] for column in columns.cast(pl.Float32).fill_null(0)}


def scaled(count: Any) -> Any:
    """A count or a distance, as a clue. It may be an array or a polars expression."""
    logarithm = count.log1p() if isinstance(count, pl.Expr) else np.log1p(count)
    return logarithm / LOG_SCALE


def shares(amounts: Floats, prior: float = 0.5) -> Floats:
    """Each choice's part of its row's total, which counts for less when the total is small."""
    return amounts / (amounts.sum(axis=1, keepdims=True) + prior)
