"""Speech and thought that have no quotation marks, and point of view."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.book.choosing import chosen_people
from inquit.core import reported as reported_views
from inquit.core.options import Names, at_least_one, one_of
from inquit.core.schemas import FORMS, MODES
from inquit.measures import viewpoint
from inquit.measures.chapter_labels import chapter_labels
from inquit.measures.selection import Chapters, only_chapters, select

if TYPE_CHECKING:
    import altair as alt

    from inquit.book import Book
    from inquit.core.tables import Tables

FEWEST_CHAPTERS = 8  # a book with fewer is drawn in slices


@table("reported")
def reported(
    book: "Book", character: str | None = None, mode: str | None = None, form: str | None = None
) -> pl.DataFrame:
    """Speech and thought in the narration, with whose it is. `mode` is speech or thought, `form` indirect or free."""
    rows = _of_character(book, book.tables.derived(reported_views.reported), character)
    if mode is not None:
        rows = rows.filter(mode=one_of("mode", mode, MODES))
    if form is not None:
        rows = rows.filter(form=one_of("form", form, FORMS))
    return rows


@table("point_of_view")
def point_of_view(
    book: "Book", character: str | None = None, by: str = "chapter", chapters: Chapters = None
) -> pl.DataFrame:
    """How much of the narration is each character's thought: by chapter, section, slice (a fortieth) or book."""
    rows = viewpoint.point_of_view(_chosen_text(book, chapters), one_of("grouping", by, viewpoint.UNITS))
    return _of_character(book, rows.drop("unit", "narration"), character)


@table("viewpoint_passages")
def viewpoint_passages(book: "Book", character: str | None = None) -> pl.DataFrame:
    """The runs of paragraphs in which the narration is in one character's mind."""
    return _of_character(book, book.tables.derived(viewpoint.viewpoint_passages), character)


@chart("point_of_view")
def point_of_view_chart(
    book: "Book",
    top: int | None = 7,
    by: str | None = None,
    chapters: Chapters = None,
    *,
    characters: Names | None = None,
) -> "alt.TopLevelMixin":
    """Whose thought the narration gives, along the book: by chapter, or in slices if there are few chapters.

    `characters` are given colours in place of the `top` ones.
    """
    from inquit.charts import viewpoint as charts

    tables = _chosen_text(book, chapters)
    usual = "chapter" if viewpoint.units(tables, "chapter").height >= FEWEST_CHAPTERS else "slice"
    unit = one_of("grouping", by or usual, ("chapter", "section", "slice"))
    return charts.shares(
        viewpoint.point_of_view(tables, unit),
        viewpoint.units(tables, unit),
        unit,
        book.tables.derived(chapter_labels),
        at_least_one("top", top),
        chosen_people(book, characters),
    )


def _chosen_text(book: "Book", chapters: Chapters) -> "Tables":
    numbers = select(book.tables, chapters).chapters
    return book.tables if numbers is None else only_chapters(book.tables, numbers)


def _of_character(book: "Book", rows: pl.DataFrame, character: str | None) -> pl.DataFrame:
    return rows.clone() if character is None else rows.filter(character=book.person(character))
