"""The part of a book that a measure looks at."""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import polars as pl

from inquit.core.people import name_key
from inquit.core.ranges import HOW, runs
from inquit.core.spans import containing, merged, starting_in
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.core.wording import counted
from inquit.errors import UsageError
from inquit.measures.chapter_labels import parse_chapters

Chapters = int | str | Iterable[int] | None
Story = int | str  # its number or its title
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
    """A selection from what a user gives: `7`, `range(1, 19)`, `"1-18, 20"` or `"I-IV"`, and any frame of spans."""
    return Selection(
        None if chapters is None else _numbers(tables, chapters),
        None if within is None else _spans(within),
    )


def story_number(tables: Tables, story: Story) -> int:
    """The story that a user means by a number, a title, or some words that only one title has."""
    check_has_stories(tables)
    titles = {number: _title_key(title or "") for number, title in tables["stories"].select("story", "title").rows()}
    wanted = _title_key(str(story))
    if str(story).strip() in map(str, titles):
        return int(story)
    found = [number for number, title in titles.items() if wanted and title == wanted]
    if not found and isinstance(story, str) and not wanted.isdecimal():
        found = [number for number, title in titles.items() if wanted and f" {wanted} " in f" {title} "]
    if len(found) > 1:
        raise UsageError(f"{story!r} could be story {' or '.join(map(str, found))}.", "Give its number.")
    if not found:
        count = counted(len(titles), "story", "stories")
        raise UsageError(f"The book has no story {story!r}.", f"It has {count}: see the `stories` table.")
    return found[0]


def check_has_stories(tables: Tables) -> None:
    if "stories" not in tables:
        cause = "This book was analysed by a release that did not look for separate stories."
        raise UsageError(cause, "Run `inquit analyze` on its folder; your corrections are kept.")


def _title_key(title: str) -> str:
    return " ".join(re.findall(r"\w+", name_key(title)))


def only_chapters(tables: Tables, chapters: tuple[int, ...]) -> Tables:
    """The tables without the spans that start in any other chapter."""
    chosen = Selection(chapters).keep(tables["chapters"])

    def kept(name: str) -> pl.DataFrame:
        return starting_in(tables[name], chosen)

    return tables.replace(**{name: partial(kept, name) for name in tables if name not in ALWAYS_WHOLE})


def _numbers(tables: Tables, chapters: int | str | Iterable[int]) -> tuple[int, ...]:
    """A range may run past the last chapter, as a slice may; a choice with no chapter of the book is refused."""
    try:
        if isinstance(chapters, str):
            wanted = parse_chapters(tables, chapters)
        elif isinstance(chapters, range):
            wanted = [chapters]
        else:
            numbers = map(operator.index, chapters if isinstance(chapters, Iterable) else [chapters])
            wanted = [range(number, number + 1) for number in numbers]
    except UsageError:
        raise
    except (TypeError, ValueError):
        raise UsageError(f"{chapters!r} does not name any chapters.", HOW) from None
    existing = tables["chapters"]["chapter"].to_list()
    found = tuple(number for number in existing if any(number in each for each in wanted))
    if wanted and not found:
        first, last = min(existing, default=1), max(existing, default=0)
        remedy = f"The only chapter here is {first}." if first == last else f"The chapters run from {first} to {last}."
        raise UsageError(f"There is no chapter {_as_typed(chapters, wanted)} here.", remedy)
    return found


def _as_typed(chapters: Chapters, wanted: list[range]) -> str:
    if isinstance(chapters, str):
        return chapters
    ends = [(each.start, each.stop - 1) for each in wanted]
    if not isinstance(chapters, range):
        ends = runs(sorted({number for number, _ in ends}))
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in ends)


def _spans(spans: pl.DataFrame) -> tuple[Span, ...]:
    if not isinstance(spans, pl.DataFrame) or not {"start", "end"} <= set(spans.columns):
        raise UsageError("`within` must be a table of spans.", "Give one with `start` and `end`, such as the passages.")
    return tuple(merged(spans).select("start", "end").iter_rows())
