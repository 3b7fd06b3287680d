"""The levels of the narration while corrections are applied, and which stretches a user has settled."""

from collections.abc import Sequence

import polars as pl

from inquit.core.schemas import SPAN, make
from inquit.core.spans import cut_to, lookup
from inquit.core.stretches import cover
from inquit.core.tables import Tables
from inquit.core.types import Span


class NarrationLevels:
    """`predicted` is the analysis's `narrators` table, with the columns that a book of format 1 lacks."""

    def __init__(self, predictions: Tables) -> None:
        self.predicted = make("narrators", predictions["narrators"])
        numbered = self.predicted.with_row_index("row")
        self._tales = numbered[cut_to(numbered, predictions["tales"])["row"].unique().sort()].select("start", "end")
        self._levels: list[tuple[int, int, int | None]] = self.predicted.select("start", "end", "level").rows()
        self._settled: list[tuple[int, int, bool]] = []

    def greater_part(self, spans: Sequence[Span]) -> list[Span]:
        """The tales in quotation marks within the spans, or else all that is not tale: whichever is longer."""
        tales = cut_to(pl.DataFrame(spans, SPAN, orient="row"), self._tales).rows()
        if 2 * sum(end - start for start, end in tales) > sum(end - start for start, end in spans):
            return tales
        pieces = [(start, end, True) for start, end in sorted(spans)]
        for start, end in tales:
            cover(pieces, start, end, False)
        return [(start, end) for start, end, is_frame in pieces if is_frame]

    def settle(self, start: int, end: int, level: int | None, is_inset: bool) -> None:
        """Record that a user has said who tells a stretch. An inset is one level inside what it was cut from."""
        if level is None:
            was = [old for first, last, old in self._levels if first < end and start < last and old is not None]
            level = min(was, default=0) + is_inset
        cover(self._levels, start, end, level)
        cover(self._settled, start, end, True)

    def levels(self, offsets: pl.Series) -> pl.Series:
        return lookup(pl.DataFrame(self._levels, SPAN | {"level": pl.Int8}, orient="row"), "level", offsets)

    def is_settled(self, offsets: pl.Series) -> pl.Series:
        settled = pl.DataFrame(self._settled, SPAN | {"settled": pl.Boolean}, orient="row")
        return lookup(settled, "settled", offsets).is_not_null()
