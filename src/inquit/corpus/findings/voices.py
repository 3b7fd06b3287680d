"""Voices across a corpus: how much is said, characters' emotion dynamics, and speech by gender."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.book.conditions import column_named
from inquit.core.options import one_of, whole_number
from inquit.core.people import name_key
from inquit.core.schemas import GENDERS
from inquit.core.wording import first_few
from inquit.corpus.base import ABOUT, CorpusBase
from inquit.corpus.findings.books import groups_of
from inquit.corpus.summary import ARC_POSITIONS, DYNAMICS, PARTS
from inquit.errors import UsageError
from inquit.measures import bootstrap
from inquit.measures.gender import KNOWN
from inquit.measures.keyness import log_odds
from inquit.readers.lexicon import DIMENSIONS
from inquit.readers.wordlists import WordSource, as_themes

if TYPE_CHECKING:
    import altair as alt

BY_AUTHOR = pl.col("author_gender").fill_null(bootstrap.UNKNOWN)


class VoiceFindings(CorpusBase):
    """A character counts here if they have enough emotion words for an arc."""

    @table("dialogism")
    def dialogism(self) -> pl.DataFrame:
        """Each book's words, quotations and speakers, and the addressees and mentions in its quotations."""
        return self._books().select(*ABOUT, "words", "quotations", "speakers", "addressees", "mentions", "speech_share")

    @table("character_arcs")
    def character_arcs(self, dimension: str = "valence", top: int | None = None) -> pl.DataFrame:
        """Each character's emotion dynamics, from the deepest trough in the corpus to the shallowest."""
        rows = self._speakers(dimension, *ABOUT).drop("writer", "number", "arc").sort("lowest", maintain_order=True)
        ranked = rows.with_columns(
            trough_rank=pl.col("lowest").rank("min").cast(pl.Int32),
            peak_rank=pl.col("highest").rank("min", descending=True).cast(pl.Int32),
        )
        return ranked if top is None else ranked.head(whole_number("top", top, 1))

    @table("dynamics_by_group")
    def dynamics_by_group(self, by: str = "gender", dimension: str = "valence") -> pl.DataFrame:
        """Emotion dynamics by characters' gender, by any of their labels, or by a column of the sheet."""
        return bootstrap.means(self._dynamics(by, dimension), ["measure"], "group")

    @table("gender_divergence")
    def gender_divergence(self, dimension: str = "valence") -> pl.DataFrame:
        """How far characters stray from their gender's mean, in standard deviations, by the gender of the author."""
        value, peers = pl.col("value"), ("measure", "gender")
        rows = self._dynamics("author_gender", dimension).filter(pl.col("gender").is_in(KNOWN))
        from_mean = (value - value.mean().over(peers)).abs()
        distance = (from_mean / value.std().over(peers)).fill_nan(None)
        rows = rows.with_columns(value=distance).sort("gender", maintain_order=True).rename({"group": "author_gender"})
        return bootstrap.means(rows, ["gender", "measure"], "author_gender")

    @table("gender_themes")
    def gender_themes(self, words: WordSource | None = None) -> pl.DataFrame:
        """Uses of each word list in a thousand spoken words, by the speaker's gender within the author's.

        Lists of your own, in `words`, are counted in every book afresh.
        """
        counts = self._part("themes", "author_gender") if words is None else self._own_themes(words)
        rows = counts.filter(pl.col("gender").is_in(GENDERS)).with_columns(
            BY_AUTHOR,
            pl.col("gender").replace("unknown", None),
            value=1000 * pl.col("count") / pl.col("words"),
            weight="words",
        )
        rows = rows.sort("theme", "author_gender", "gender", nulls_last=True)
        return bootstrap.means(rows, ["theme", "author_gender"], "gender").drop("n", "missing", "sd")

    @table("gender_words")
    def gender_words(self, top: int = 15) -> pl.DataFrame:
        """The words that set women's speech apart from men's, under authors of each gender."""
        tables = []
        books = self._books().select("book", BY_AUTHOR)
        for gender in books["author_gender"].unique().to_list() or [bootstrap.UNKNOWN]:
            counts = self._word_counts(books.filter(author_gender=gender)["book"], KNOWN)
            marked = log_odds(counts.rename({"group": "gender"}), "gender").filter(pl.col("z") > 0)
            best = marked.group_by("gender", maintain_order=True).head(whole_number("top", top, 1))
            tables.append(best.select(pl.lit(gender).alias("author_gender"), pl.all()))
        return pl.concat(tables).sort("author_gender", "gender", maintain_order=True)

    @chart("arcs")
    def arcs_chart(self, character: str | None = None, dimension: str = "valence") -> "alt.TopLevelMixin":
        """One character's arc against all in the corpus. Name them as `Hester`, or with their book as `mill/Hester`."""
        from inquit.charts import corpus_voices as charts

        rows = self._speakers(dimension, "title").sort("emotion_words", descending=True, maintain_order=True)
        chosen = rows.head(1) if character is None else self._find(character, dimension)
        return charts.arcs(chosen, rows, ARC_POSITIONS.tolist())

    @chart("dynamics_by_group")
    def dynamics_by_group_chart(self, by: str = "gender", dimension: str = "valence") -> "alt.TopLevelMixin":
        """The mean of each measure of emotion dynamics for each group, with its interval."""
        from inquit.charts import corpus_voices as charts

        return charts.dynamics(self.dynamics_by_group(by, dimension), by, dimension)

    @chart("gender_divergence")
    def gender_divergence_chart(self, dimension: str = "valence") -> "alt.TopLevelMixin":
        """How far characters stray from their gender's mean under female and male authors."""
        from inquit.charts import corpus_voices as charts

        return charts.divergence(self.gender_divergence(dimension), dimension)

    @chart("gender_themes")
    def gender_themes_chart(self, words: WordSource | None = None) -> "alt.TopLevelMixin":
        """Each word list in women's and men's speech, under authors of each gender."""
        from inquit.charts import corpus_voices as charts

        return charts.themes(self.gender_themes(words))

    def label_keys(self) -> list[str]:
        """The kinds of label that characters have been given."""
        return self._part("labels")["key"].unique().sort().to_list()

    def _speakers(self, dimension: str, *columns: str) -> pl.DataFrame:
        return self._part("speakers", *columns).filter(dimension=one_of("dimension", dimension, DIMENSIONS))

    def _dynamics(self, by: str, dimension: str) -> pl.DataFrame:
        """A `value` for each character and `measure`, with the character's `group`."""
        rows, labels = self._speakers(dimension), self.label_keys()
        by = column_named(
            by, ["gender", *labels, *self.snapshot().described.columns, "first_person"], "label or column"
        )
        if by == "gender":
            rows = rows.with_columns(group=pl.col("gender").replace("unknown", None))
        elif by in labels:
            named = self.snapshot().part("speakers").select("book", "number", "character").unique()
            given = named.join(self.snapshot().part("labels").filter(key=by), on=["book", "character"])
            given = given.sort("book", "number")
            groups = given.select("book", "number", group=groups_of(given["value"]))
            rows = rows.join(groups, on=["book", "number"], how="left", maintain_order="left")
        else:
            books = self._books()
            rows = rows.join(books.select("book", group=groups_of(books[by])), on="book", maintain_order="left")
        rows = rows.sort("group", nulls_last=True, maintain_order=True)
        return rows.unpivot(list(DYNAMICS), index=["book", "writer", "gender", "group"], variable_name="measure")

    def _own_themes(self, words: WordSource) -> pl.DataFrame:
        lists, schema = as_themes(words), {"book": pl.String} | PARTS["themes"]
        counts = [
            book.themes(lists, by="gender").with_columns(book=pl.lit(slug), gender="voice").select(*schema)
            for slug, book in self.items()
        ]
        stacked = pl.concat([pl.DataFrame(schema=schema), *counts], how="vertical_relaxed")
        return self._books().select("book", "writer", "author_gender").join(stacked, on="book")

    def _find(self, character: str, dimension: str) -> pl.DataFrame:
        """With their book, a character is found by any alias, and even outside the chosen books."""
        book, slash, name = character.partition("/")
        rows = (self._changed(conditions=()) if slash else self)._speakers(dimension, "title")
        if slash:
            rows = rows.filter(book=self.folder(book).stem)
            name = self[book].person(name) if self.has_names and name not in rows["character"] else name
        name = name or book
        words = set(name_key(name).split())
        names = [each for each in rows["character"].unique() if words <= set(name_key(each).split())]
        exact = [each for each in names if name_key(each) == name_key(name)]
        found = rows.filter(pl.col("character").is_in(exact or names))
        if found.is_empty():
            raise UsageError(
                f"Nobody called {name!r} has an arc here.", "The `character_arcs` table lists those who do."
            )
        if found.height > 1:
            choices = first_few(found["book"] + "/" + found["character"])
            raise UsageError(f"{name!r} could be {choices}.", "Give the book too, as written there.")
        return found
