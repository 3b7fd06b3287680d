"""The people who may tell, as the states of a chain, and what is known of them as its features."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from inquit.pipeline.narrators.chain import Features, Floats
from inquit.pipeline.narrators.uses import KINDS

NOBODY, UNNAMED, FIRST_NAMED = range(3)  # the states; from the last on, there is one for each candidate


class Candidates:
    """`names` are in the order of their states."""

    def __init__(self, *groups: Iterable[list[str]]) -> None:
        self.names = list(dict.fromkeys(name for group in groups for names in group for name in names))
        self.state_of = {name: state for state, name in enumerate(self.names, FIRST_NAMED)}
        self.states = np.arange(FIRST_NAMED + len(self.names))

    def name(self, state: int) -> str | None:
        return self.names[state - FIRST_NAMED] if state >= FIRST_NAMED else None

    def marked(self, people: Iterable[list[str]]) -> Floats:
        """[rows, states]: 1 for each of the people of each row."""
        rows = list(people)
        marked = np.zeros((len(rows), len(self.states)))
        for row, names in enumerate(rows):
            marked[row, [self.state_of[name] for name in names if name in self.state_of]] = 1
        return marked

    def counts(self, uses: pl.DataFrame, unit: str, units: int) -> Features:
        """For each kind of use, [units, states]: how many there are. `unit` is the column with the row of each."""
        state = pl.col("character").replace_strict(self.state_of, default=None, return_dtype=pl.Int64)
        kind = pl.col("kind").cast(pl.Enum(KINDS)).to_physical()
        cells = uses.filter(pl.col(unit) >= 0).select(kind, unit, state).drop_nulls()
        counts = np.zeros((len(KINDS), units, len(self.states)))
        np.add.at(counts, tuple(column.to_numpy() for column in cells), 1)
        return dict(zip(KINDS, counts, strict=True))


def from_counts(counts: Features) -> Features:
    """The features of uses. A second use adds less than the first, but one slip of the parser is not yet proof."""
    features = {kind: np.log1p(count) for kind, count in counts.items()}
    return features | {"acts_often": np.log(counts["acts"].clip(1))}
