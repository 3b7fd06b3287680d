"""The options that every table of a book takes: `story`, `chapters` and `limit`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import polars as pl

from inquit.book.catalogue import call_offered, first_rows, method_offered, options_of
from inquit.book.changes import with_state
from inquit.errors import UsageError
from inquit.measures.selection import Chapters, select

if TYPE_CHECKING:
    from inquit.book import Book

# These are about people's work on the book, and not about its text.
NOT_BY_CHAPTER = ("agreement", "annotators", "corrections", "llm_runs")
# These are read from the log, which a story's view leaves whole.
OF_THE_WHOLE_LOG = ("disagreements", "samples")
# Their rows have a place, but each is chosen from all the text that is measured.
SUPERLATIVES = ("emotion_extremes",)


def narrowed(book: "Book", chapters: Chapters) -> "Book":
    """The book as the measures would see it if only these chapters had any text. It is not for correcting."""
    return with_state(book, chapters=select(book.tables, chapters).chapters)


def chart_of(book: "Book", name: str, options: Mapping[str, Any]) -> Any:
    """A chart, where need be of one `story` alone."""
    others = dict(options)
    story = others.pop("story", None)
    return call_offered(book if story is None else book.story(story), "chart", name, others, "story")


def table_of(book: "Book", name: str, options: Mapping[str, Any]) -> pl.DataFrame:
    """A table, where need be of one `story` alone."""
    others = dict(options)
    story = others.pop("story", None)
    if story is None:
        return _table_of_chapters(book, name, others)
    if name in NOT_BY_CHAPTER:
        raise UsageError(f"The {name} table is not divided by stories.", "Ask for it without one.")
    part = book.story(story)
    if name in OF_THE_WHOLE_LOG:
        others["chapters"] = (
            select(part.tables, others.get("chapters")).keep(part.tables["chapters"])["chapter"].to_list()
        )
        part = book
    return _table_of_chapters(part, name, others)


def _table_of_chapters(book: "Book", name: str, options: Mapping[str, Any]) -> pl.DataFrame:
    """A table, where need be of some `chapters` alone.

    A list of passages keeps the rows that lie in those chapters, and a summary is worked out again from them.
    """
    if "chapters" in options_of(method_offered(book, "table", name)):
        return call_offered(book, "table", name, options, "story")
    others = dict(options)
    chapters = others.pop("chapters", None)
    if chapters is None:
        return call_offered(book, "table", name, others, "story", "chapters")
    if name in NOT_BY_CHAPTER:
        raise UsageError(f"The {name} table is not divided by chapters.", "Ask for it without them.")

    rows = call_offered(book, "table", name, others | {"limit": None}, "story", "chapters")
    if name not in SUPERLATIVES and {"chapter", "start"} & set(rows.columns):
        rows = _rows_in(book, rows, chapters)
    else:
        rows = call_offered(narrowed(book, chapters), "table", name, others)
    if name == "characters":
        rows = rows.filter(pl.col("mentions") + pl.col("quotations") > 0)
    return first_rows(rows, others.get("limit"))


def _rows_in(book: "Book", rows: pl.DataFrame, chapters: Chapters) -> pl.DataFrame:
    part = select(book.tables, chapters)
    if "chapter" in rows.columns:
        return part.keep(rows)
    chosen = part.keep(book.tables["chapters"])
    begun = chosen["start"].search_sorted(rows["end"], "left")
    ended = chosen["end"].search_sorted(rows["start"], "right")
    return rows.filter(begun > ended)
