"""An invented book with a weighty doubt of each kind about its cast."""

from dataclasses import replace

from builder import build

from inquit.book import Book
from inquit.core.schemas import make

SCENE = "[Ruth Vane] rose. [Ruth Vane] sat. [Miss Vane] sang. [Giles] left, and [Mrs. Orme=Giles] saw [Petrel].\n\n"
DOUBTS = (
    ("merge", ["Ruth Vane"], "Miss Vane", 0.4),
    ("split", ["Mrs. Orme", "Dame Orme"], "Giles", 0.3),
    ("person", ["Petrel"], None, 0.2),
)


def unsure_book():
    return with_cast_doubts(build(SCENE * 60 + "[Dame Orme=Giles] slept."), *DOUBTS)


def with_cast_doubts(book, *rows):
    """Each row is a kind, the aliases in doubt, the alias that they are weighed against, and a chance."""
    first = dict(book.tables["names"].unique("alias", keep="first").select("alias", "start").iter_rows())
    doubts = [
        {"kind": kind, "start": first[aliases[0]], "other": first.get(other), "aliases": aliases, "chance": chance}
        for kind, aliases, other, chance in rows
    ]
    tables = book.analysis.tables.replace(cast_doubts=make("cast_doubts", doubts))
    return Book(replace(book.analysis, tables=tables))
