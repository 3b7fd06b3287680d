"""Which words go with which people in a book: "ladyship" with one, "reckon" with another.

A window is scored by the rest of the book alone, so a name in it never vouches for the words beside it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

# How a word goes with a person: it stands near their name, they say it, or it is said to them.
VIEWS = ("near", "speaker", "hearer")
KNOWN = 48  # the people who have a column of their own; the rest share the last
Words = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Associations:
    """`counts` is [VIEWS, terms, columns] and `totals` [VIEWS, columns]; `column` is by person. Term 0 says nothing."""

    counts: NDArray[np.float32]
    totals: NDArray[np.float32]
    column: NDArray[np.int64]

    @classmethod
    def of(cls, words: Words, people: int) -> "Associations":
        """`words` has a `term`, and for each view a person or -1."""
        ranked = np.argsort(-sum(np.bincount(words[view] + 1, minlength=people + 1)[1:] for view in VIEWS), stable=True)
        column = np.argsort(ranked).clip(max=KNOWN)
        counts = _count(words, words["term"], words["term"].max(initial=0) + 1, column)
        return cls(counts, counts.sum(axis=1), column)

    def without(self, words: Words) -> tuple["Associations", NDArray[np.int64]]:
        """What the other words say of these ones' terms, and each word's row in the result."""
        terms, rows = np.unique(np.r_[0, words["term"]], return_inverse=True)
        own = _count(words, rows[1:], len(terms), self.column)
        return Associations(self.counts[:, terms] - own, self.totals - own.sum(axis=1), self.column), rows[1:]

    def scores(self, rows: NDArray[Any], people: NDArray[np.int64]) -> NDArray[np.float32]:
        """[words, people, VIEWS]: the log of how much more often than chance the word goes with the person."""
        columns = self.column[people]
        shares = self.totals[:, columns] / (self.totals.sum(axis=1, keepdims=True) + 1)
        expected = self.counts.sum(axis=2, keepdims=True) * shares[:, None]
        ratios = np.log((self.counts[:, :, columns] + 1) / (expected + 1)) * (columns < KNOWN)
        return ratios.transpose(1, 2, 0)[rows]


def _count(words: Words, rows: NDArray[Any], size: int, column: NDArray[np.int64]) -> NDArray[np.float32]:
    counts = np.zeros((len(VIEWS), size, KNOWN + 1), np.float32)
    for table, view in zip(counts, VIEWS, strict=True):
        known = (words[view] >= 0) & (rows > 0)
        np.add.at(table, (rows[known], column[words[view][known]]), 1)
    return counts
