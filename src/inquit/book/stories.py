"""The separate stories of a collection."""

import copy
from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import table
from inquit.core import views
from inquit.core.schemas import USED
from inquit.core.stories import is_collection
from inquit.measures.selection import Story, check_has_stories, story_number

if TYPE_CHECKING:
    from inquit.book import Book


@table("stories")
def stories(book: "Book") -> pl.DataFrame:
    """The separate stories of a collection. A novel has one row."""
    check_has_stories(book.tables)
    rows = book.tables.derived(views.stories)
    if is_collection(book.resolution.tables):
        return rows.clone()
    return rows.with_columns(title=pl.lit(book.title))


def story(book: "Book", story: Story) -> "Book":
    """One story of a collection, by its number or title, as a book whose tables, networks and charts are its own.

    Offsets, quotations' ids and chapters' numbers are those of the whole book, and so is any correction.
    """
    whole = book.resolution.tables
    number = story_number(whole, story)
    if not is_collection(whole):
        return book
    part = copy.copy(book)
    part.state = book.state.of_story(number)
    return part


def boundary_warnings(book: "Book") -> list[str]:
    """The cast and the speakers are found story by story, so they do not follow a correction of the boundaries."""
    stored = book.analysis.tables
    used = stored[USED + "stories"] if USED + "stories" in stored else stored["stories"]
    has_given_speakers = "quotations" in book.analysis.settings.get("given", ())
    if has_given_speakers or used["start"][1:].equals(book.resolution.tables["stories"]["start"][1:]):
        return []
    return ["The stories have been corrected. Analyse the book again to find each story's own cast and speakers."]
