"""Rough signs of who is whose wife or child. Summed over a book, they show whose surname somebody may bear."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.english.kin import NEXT_OF_KIN, TERMS
from inquit.english.names import COURTSHIP, FEMALE, KIN, MALE, PRONOUN_GENDER
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use

REACH = 1500  # characters from a word to the names that it may be about
NONE = -1


def of_families(book: TaggedBook, uses: list[Use], contexts: pl.DataFrame) -> Iterator[tuple[str, int, int]]:
    """The ties `spouse`, `courts` and `kindred`."""
    word, before = pl.col("word"), pl.col("before")
    tokens = book.tokens.select("start", word, before=word.shift())
    names = _Names(uses, contexts)
    of_spouse = word.is_in(TERMS["spouse"]) & before.is_in(["his", "her", "'s"])
    for kind, is_sign in (("spouse", of_spouse), ("courts", word.is_in(list(COURTSHIP)))):
        places = tokens.filter(is_sign)["start"].to_numpy()
        yield from _ties(kind, names.nearest(places, MALE), names.nearest(places, FEMALE))
    nouns = tokens.filter(word.is_in(NEXT_OF_KIN), before.is_in(["his", "her"]))
    genders = nouns.group_by(
        owner=before.replace_strict(PRONOUN_GENDER), kin=word.replace_strict(KIN), maintain_order=True
    )
    for (owner, relative), rows in genders:
        places = rows["start"].to_numpy()
        relatives = names.next(places, relative) if owner == relative else names.nearest(places, relative)
        yield from _ties("kindred", names.last(places, owner), relatives)


def _ties(kind: str, ones: NDArray[np.int64], others: NDArray[np.int64]) -> Iterator[tuple[str, int, int]]:
    pairs = zip(ones.tolist(), others.tolist(), strict=True)
    return ((kind, one, other) for one, other in pairs if NONE not in (one, other))


class _Names:
    """Finds, for each of some offsets, the number of a use of a man's or a woman's name within `REACH`, or `NONE`."""

    def __init__(self, uses: list[Use], contexts: pl.DataFrame) -> None:
        is_name = np.array([not use.form.described for use in uses], bool)
        genders = contexts["gender"].to_numpy()
        self.starts = contexts["start"].to_numpy()
        self.numbers = {gender: np.flatnonzero(is_name & (genders == gender)) for gender in (FEMALE, MALE)}

    def last(self, places: NDArray, gender: str) -> NDArray[np.int64]:
        return self._found(places, gender, 0)

    def next(self, places: NDArray, gender: str) -> NDArray[np.int64]:
        return self._found(places, gender, 1)

    def nearest(self, places: NDArray, gender: str) -> NDArray[np.int64]:
        last, following = self.last(places, gender), self.next(places, gender)
        return np.where(self._distances(places, last) <= self._distances(places, following), last, following)

    def _found(self, places: NDArray, gender: str, step: int) -> NDArray[np.int64]:
        numbers = self.numbers[gender]
        found = np.r_[NONE, numbers, NONE][np.searchsorted(self.starts[numbers], places) + step]
        return np.where(self._distances(places, found) <= REACH, found, NONE)

    def _distances(self, places: NDArray, numbers: NDArray[np.int64]) -> NDArray[np.float64]:
        return abs(np.r_[self.starts, np.inf][numbers] - places)
