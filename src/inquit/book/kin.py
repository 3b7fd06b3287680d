"""Who is whose kin."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.book.choosing import chosen_people
from inquit.core import views
from inquit.core.options import Names, at_least_one
from inquit.core.spans import texts
from inquit.measures import kin

if TYPE_CHECKING:
    import altair as alt

    from inquit.book import Book


@table("relations")
def relations(book: "Book", character: str | None = None, other: str | None = None) -> pl.DataFrame:
    """Kin and marriage: `character` is the `relation` of `other`. Each tie has a row from each side.

    Args:
        character: Only what this person is to others.
        other: Only this person's relatives.
    """
    return _of_people(book, book.tables.derived(kin.relations), character, other)


@table("relation_passages")
def relation_passages(book: "Book", character: str | None = None, other: str | None = None) -> pl.DataFrame:
    """The passages behind each row of `relations`, the plainest first.

    Args:
        character: Only what this person is to others.
        other: Only this person's relatives.
    """
    rows = _of_people(book, book.tables.derived(kin.passages), character, other)
    return rows.with_columns(texts(book.text, rows))


@chart("family_tree")
def family_tree(book: "Book", top: int | None = 50, *, characters: Names | None = None) -> "alt.TopLevelMixin":
    """The book's families, a generation to a row.

    Args:
        top: How many people to draw, the most mentioned first. `None` is all.
        characters: Draw only the families of these.
    """
    from inquit.charts.family import family_tree

    cast, chosen = book.tables.derived(views.characters), chosen_people(book, characters)
    return family_tree(book.relations(), cast, at_least_one("top", top), chosen)


def _of_people(book: "Book", rows: pl.DataFrame, character: str | None, other: str | None) -> pl.DataFrame:
    given = {"character": character, "other": other}
    return rows.filter(True, **{column: book.person(name) for column, name in given.items() if name is not None})
