"""A book's places, who is where, and how people move. A place is known by its name, an alias, or part of its name."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.core.options import one_of, whole_number
from inquit.core.places import find_place
from inquit.core.schemas import PLACE_RELATIONS
from inquit.measures import places as measures
from inquit.measures.chapter_labels import chapter_labels

if TYPE_CHECKING:
    import altair as alt

    from inquit.book import Book


def place(book: "Book", name: str) -> str:
    """The name of the place that goes by this name or alias, or by a name that has these words in it."""
    return find_place(book.tables, name)


@table("places")
def places(book: "Book") -> pl.DataFrame:
    """The places, with their names joined, their kind, whose home each is, and the scenes that are set there."""
    return book.tables.derived(measures.places).clone()


@table("place_mentions")
def place_mentions(book: "Book", place: str | None = None) -> pl.DataFrame:
    """Every mention of a place, or of this `place`."""
    return _of(book, measures.place_mentions(book.tables), place=place)


@table("whereabouts")
def whereabouts(
    book: "Book", character: str | None = None, place: str | None = None, relation: str | None = None
) -> pl.DataFrame:
    """Who is said to be in or near a place, or to go to, from or through it. Each option keeps only its own rows."""
    rows = _of(book, book.tables.derived(measures.whereabouts), character, place)
    return rows if relation is None else rows.filter(relation=one_of("relation", relation, PLACE_RELATIONS))


@table("occupants")
def occupants(book: "Book", place: str | None = None, character: str | None = None) -> pl.DataFrame:
    """Who is in the scenes of each named place, and how much. Each option keeps only its own rows."""
    return _of(book, book.tables.derived(measures.occupants), character, place)


@table("moves")
def moves(book: "Book", character: str | None = None) -> pl.DataFrame:
    """Everybody's stays in one place after another, or those of this `character`."""
    return _of(book, book.tables.derived(measures.moves), character)


@table("mobility")
def mobility(book: "Book", by: str = "character") -> pl.DataFrame:
    """How often the narration has each character, or each gender, go to, from or through a place."""
    return measures.mobility(book.tables, one_of("grouping", by, ("character", "gender")))


@chart("moves")
def moves_chart(book: "Book", character: str | None = None, top: int = 15) -> "alt.TopLevelMixin":
    """Where a `character` is along the book, among their `top` places. By default it is whoever has most scenes."""
    from inquit.charts import places as charts

    if character is None:
        counts = book.moves().group_by("character").agg(pl.col("scenes").sum())
        name = counts.sort("scenes", "character", descending=[True, False])["character"].first()
    else:
        name = book.person(character)
    stays = book.moves().filter(pl.col("character") == pl.lit(name, pl.String))
    return charts.moves(
        stays, book.tables["chapters"], book.tables.derived(chapter_labels), whole_number("top", top, 1)
    )


def _of(book: "Book", rows: pl.DataFrame, character: str | None = None, place: str | None = None) -> pl.DataFrame:
    if character is not None:
        rows = rows.filter(character=book.person(character))
    return rows.clone() if place is None else rows.filter(place=book.place(place))
