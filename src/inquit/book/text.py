"""A book's text, cast and quotations."""

import polars as pl

from inquit.book.base import BookBase, table
from inquit.core import views


class TextViews(BookBase):
    @property
    @table("chapters")
    def chapters(self) -> pl.DataFrame:
        """The body's units, counted from 1."""
        return self.tables.derived(views.chapters).clone()

    @property
    @table("structure")
    def structure(self) -> pl.DataFrame:
        """Headings, and whatever was set aside as not being the story."""
        return self.tables.derived(views.structure).clone()

    @property
    @table("paragraphs")
    def paragraphs(self) -> pl.DataFrame:
        """The body's paragraphs."""
        return self.tables.derived(views.spans_with_text, "paragraphs").clone()

    @property
    @table("sentences")
    def sentences(self) -> pl.DataFrame:
        """The body's sentences."""
        return self.tables.derived(views.spans_with_text, "sentences").clone()

    @property
    @table("characters")
    def characters(self) -> pl.DataFrame:
        """The cast, most mentioned first."""
        return self.tables.derived(views.characters).clone()

    @property
    @table("narrators")
    def narrators(self) -> pl.DataFrame:
        """The stretches told by an "I", and who that is."""
        return self.tables.derived(views.narrators).clone()

    @property
    @table("quotations")
    def quotations(self) -> pl.DataFrame:
        """Each turn of speech and each letter, with who says it, to whom and about whom."""
        return self.tables.derived(views.quotations).clone()

    @property
    @table("mentions")
    def mentions(self) -> pl.DataFrame:
        """Each name, pronoun and person noun, with the character that it means."""
        return self.tables.derived(views.mentions).clone()
