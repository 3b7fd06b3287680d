"""The queue of doubts."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import table
from inquit.core.options import at_least_one, one_of
from inquit.corrections import doubts as doubt_finding
from inquit.errors import UsageError
from inquit.measures.doubt import has_older_cast

if TYPE_CHECKING:
    from inquit.book import Book


@table("doubts")
def doubts(book: "Book", kind: str | None = None, limit: int | None = 50) -> pl.DataFrame:
    """Uncertain speakers, people and narrators, by how much an answer would change.

    Args:
        kind: Only "speaker", "merge", "split", "person" or "narrator" doubts, or with "cast" all but the first.
        limit: How many to give at most. None gives all.
    """
    found = doubt_finding.unanswered(book.tables, book.resolution.state, _kinds(book, kind))
    return doubt_finding.with_passages(book.tables, found.head(at_least_one("limit", limit) or found.height))


def _kinds(book: "Book", kind: str | None) -> tuple[str, ...]:
    if kind is None:
        return doubt_finding.KINDS
    kind = one_of("kind of doubt", kind, (*doubt_finding.KINDS, "cast"))
    if kind in ("cast", "merge", "split", "person") and has_older_cast(book.analysis):
        raise UsageError(
            "This book was analysed before Inquit kept its doubts about who is who.",
            "Run `inquit analyze` on its folder. Your corrections are kept.",
        )
    return doubt_finding.OF_CAST if kind == "cast" else (kind,)
