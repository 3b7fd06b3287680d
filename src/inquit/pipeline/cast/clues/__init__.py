"""All that is read from the text before any two names are joined."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.pipeline.cast.clues.contexts import PLACES, read_contexts
from inquit.pipeline.cast.clues.places import read_places
from inquit.pipeline.cast.clues.ties import NUMBERS, read_ties
from inquit.pipeline.cast.clues.turns import TELLER, read_turns
from inquit.pipeline.cast.genders import genders_of
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.cast.uses import Use


@dataclass(frozen=True)
class Clues:
    """The uses in order, a row of `traits` and of `places` for each, and the `ties` between them."""

    uses: list[Use]
    traits: pl.DataFrame
    places: pl.DataFrame
    ties: NDArray[np.int64]  # [ties, 3]: the number of its kind in `ties.KINDS`, and of its two uses

    def only(self, kept: NDArray[np.bool_]) -> "Clues":
        """The clues of some of the uses."""
        numbers = np.cumsum(kept) - 1
        ties = self.ties[kept[self.ties[:, 1:]].all(axis=1)]
        uses = [use for use, is_kept in zip(self.uses, kept, strict=True) if is_kept]
        return Clues(uses, self.traits.filter(kept), self.places.filter(kept), np.c_[ties[:, 0], numbers[ties[:, 1:]]])


def read_clues(book: TaggedBook, uses: list[Use]) -> Clues:
    contexts = read_contexts(book, uses, genders_of(book, uses))
    turns = read_turns(book, contexts)
    found = read_ties(book, uses, contexts, turns)
    ties = np.array([(NUMBERS[kind], one, other) for kind, one, other in found], np.int64).reshape(-1, 3)
    kind, one, other = ties.T

    def with_teller(name: str, teller: NDArray[np.int64], use: NDArray[np.int64]) -> NDArray[np.int64]:
        """The "I" of a speech tag has no use of its own, so a tie to it is a trait of the other end."""
        return np.bincount(use[(kind == NUMBERS[name]) & (teller == TELLER) & (use >= 0)], minlength=len(uses))

    traits = contexts.drop(PLACES).with_columns(
        answered_by_teller=with_teller("likely_answered_by", other, one),
        called_with_teller=with_teller("called_among", other, one),
        named_by_teller=with_teller("likely_names", one, other),
        introduces_teller=with_teller("introduces", one, other),
        replies_to_teller=with_teller("replied_to_by", one, other),
    )
    return Clues(uses, traits, read_places(book, contexts, turns), ties[(one >= 0) & (other >= 0)])
