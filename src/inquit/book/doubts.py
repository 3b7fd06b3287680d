"""The queue of doubts."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import table
from inquit.core.options import at_least_one, one_of
from inquit.corrections import doubts as doubt_finding

if TYPE_CHECKING:
    from inquit.book import Book


@table("doubts")
def doubts(book: "Book", kind: str | None = None, limit: int | None = 50) -> pl.DataFrame:
    """Uncertain speakers and likely merges, splits and narrators, by how much an answer would change."""
    kinds = doubt_finding.KINDS if kind is None else (one_of("kind of doubt", kind, doubt_finding.KINDS),)
    found = doubt_finding.unanswered(book.tables, book.resolution.state, kinds, read_name)
    return doubt_finding.with_passages(book.tables, found.head(at_least_one("limit", limit) or found.height))


def read_name(name: str) -> tuple[str | None, tuple[str, ...], str | None]:
    """A name's title, its other words, and the gender that its title or its given name suggests."""
    from inquit.english.names import GIVEN, NOUN_GENDER
    from inquit.pipeline.cast.forms import parse

    form = parse(name)
    first, last = form.words[:1] or ("",), form.words[-1:] or ("",)
    by_word = NOUN_GENDER.get(*last) if form.described else GIVEN.get(*first)
    return form.title or None, form.words, NOUN_GENDER.get(form.title) if form.title else by_word
