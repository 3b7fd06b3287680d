"""A book's text, cast and quotations."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import table
from inquit.core import views
from inquit.measures.chapter_labels import with_chapter_labels
from inquit.measures.plurals import find_plurals

if TYPE_CHECKING:
    from inquit.book import Book


@table("chapters")
def chapters(book: "Book") -> pl.DataFrame:
    """The body's units, counted from 1, each with the `label` that the book gives it."""
    rows = book.tables.derived(views.chapters)
    return rows.with_columns(label=with_chapter_labels(rows, book.tables)["chapter"])


@table("sections")
def sections(book: "Book") -> pl.DataFrame:
    """The parts of each chapter, between its rules, asterisks, blank gaps and inner headings."""
    return book.tables.derived(views.sections).clone()


@table("structure")
def structure(book: "Book") -> pl.DataFrame:
    """Headings, and whatever was set aside as not being the story."""
    return book.tables.derived(views.structure).clone()


@table("paragraphs")
def paragraphs(book: "Book") -> pl.DataFrame:
    """The body's paragraphs."""
    return book.tables.derived(views.spans_with_text, "paragraphs").clone()


@table("sentences")
def sentences(book: "Book") -> pl.DataFrame:
    """The body's sentences."""
    return book.tables.derived(views.spans_with_text, "sentences").clone()


@table("characters")
def characters(book: "Book") -> pl.DataFrame:
    """The cast, most mentioned first."""
    return book.tables.derived(views.characters).clone()


@table("narrators")
def narrators(book: "Book") -> pl.DataFrame:
    """The stretches told by an "I", and who that is."""
    return book.tables.derived(views.narrators).clone()


@table("quotations")
def quotations(book: "Book", speaker: str | None = None) -> pl.DataFrame:
    """Each turn of speech, letter and quoted thought, with who says it, to whom and about whom."""
    rows = book.tables.derived(views.quotations)
    return rows.clone() if speaker is None else rows.filter(speaker=book.person(speaker))


@table("mentions")
def mentions(book: "Book", character: str | None = None) -> pl.DataFrame:
    """Each name, pronoun and person noun, with the character that it means."""
    rows = book.tables.derived(views.mentions)
    return rows.clone() if character is None else rows.filter(character=book.person(character))


@table("plurals")
def plurals(book: "Book") -> pl.DataFrame:
    """Each "we", plural "you" and "they" in speech whose members the words make plain."""
    return book.tables.derived(find_plurals).clone()
