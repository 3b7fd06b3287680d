"""The part of a book that a measure looks at."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import polars as pl

from inquit.core.ranges import HOW, parse_ranges
from inquit.core.spans import containing, merged
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.errors import UsageError

Chapters = int | str | Iterable[int] | None
Within = pl.DataFrame | None  # any frame of spans
# Their spans reach over many chapters, or their rows refer to each other by number.
ALWAYS_WHOLE = ("chapters", "narrators", "stories", "tokens")


@dataclass(frozen=True)
class Selection:
    """Some chapters, some disjoint spans, or both. With neither, the whole book."""

    chapters: tuple[int, ...] | None = None
    spans: tuple[Span, ...] | None = None

    def keep(self, frame: pl.DataFrame) -> pl.DataFrame:
        """The rows whose `chapter` is selected and whose `start` lies in one of the spans."""
        if self.chapters is not None:
            frame = frame.filter(pl.col("chapter").is_in(self.chapters))
        if self.spans is not None:
            spans = pl.DataFrame(list(self.spans), {"start": pl.Int64, "end": pl.Int64}, orient="row")
            frame = frame.filter(pl.Series(containing(spans, frame["start"]) >= 0))
        return frame


WHOLE = Selection()


def select(tables: Tables, chapters: Chapters = None, within: Within = None) -> Selection:
    """A selection from what a user gives: `7`, `range(1, 19)` or `"1-18, 20"`, and any frame of spans."""
    return Selection(
        None if chapters is None else _numbers(chapters, tables["chapters"].height),
        None if within is None else _spans(within),
    )


def only_chapters(tables: Tables, chapters: tuple[int, ...]) -> Tables:
    """The tables without the spans that start in any other chapter."""
    chosen = Selection(chapters).keep(tables["chapters"])

    def kept(name: str) -> pl.DataFrame:
        rows = tables[name]
        return rows.filter(containing(chosen, rows["start"]) >= 0) if "start" in rows.columns else rows

    return tables.replace(**{name: partial(kept, name) for name in tables if name not in ALWAYS_WHOLE})


def _numbers(chapters: int | str | Iterable[int], count: int) -> tuple[int, ...]:
    """A range may run past the last chapter, as a slice may; a choice with no chapter of the book is refused."""
    try:
        if isinstance(chapters, str):
            wanted = parse_ranges(chapters)
        elif isinstance(chapters, range):
            wanted = [chapters]
        else:
            numbers = map(operator.index, chapters if isinstance(chapters, Iterable) else [chapters])
            wanted = [range(number, number + 1) for number in numbers]
    except (TypeError, ValueError):
        raise UsageError(f"{chapters!r} does not name any chapters.", HOW) from None
    found = tuple(number for number in range(1, count + 1) if any(number in each for each in wanted))
    if wanted and not found:
        raise UsageError(f"The book has no chapter {chapters}.", f"Its chapters run from 1 to {count}.")
    return found


def _spans(spans: pl.DataFrame) -> tuple[Span, ...]:
    if not isinstance(spans, pl.DataFrame) or not {"start", "end"} <= set(spans.columns):
        raise UsageError("`within` must be a table of spans.", "Give one with `start` and `end`, such as the passages.")
    return tuple(merged(spans).select("start", "end").iter_rows())
