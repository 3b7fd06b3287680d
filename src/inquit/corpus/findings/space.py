"""Domestic space across a corpus."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.core.options import whole_number
from inquit.core.people import name_key
from inquit.corpus.base import ABOUT
from inquit.corpus.findings.books import BookFindings
from inquit.corpus.measuring import MEASURES, OF_WHEREABOUTS
from inquit.errors import UsageError
from inquit.measures import bootstrap
from inquit.measures.bootstrap import Matrix
from inquit.measures.gender import KNOWN
from inquit.measures.space import markers, summary
from inquit.measures.space.passages import SETTINGS

if TYPE_CHECKING:
    import altair as alt

HIGHLIGHTED = 6


def _ratio_of_shares(part: Matrix, whole: Matrix, other_part: Matrix, other_whole: Matrix) -> Matrix:
    return (part / whole) / (other_part / other_whole)


class SpaceFindings(BookFindings):
    @table("domestic_novels")
    def domestic_novels(self) -> pl.DataFrame:
        """The books from most to least domestic, by their share of confidently domestic passages."""
        rank = pl.col("domestic_share").rank("min", descending=True).cast(pl.Int32).alias("rank")
        shares = ("domestic_share", "undecided_share", "home_share", "domestic_mean")
        rows = self._books().select(rank, *ABOUT, *shares, "passages", "trash_share")
        return rows.sort("rank", "book", nulls_last=True)

    @table("domestic_passages")
    def domestic_passages(self, top: int = 10) -> pl.DataFrame:
        """The most and the least domestic passages, no more than three of each from one book."""
        rows = self._part("passages", *ABOUT).drop("writer")
        ends = [
            rows.filter(extreme=name).sort("domestic", descending=name == "most", maintain_order=True)
            for name in ("most", "least")
        ]
        return pl.concat(end.head(whole_number("top", top, 1)) for end in ends)

    @table("domestic_dialogue")
    def domestic_dialogue(self) -> pl.DataFrame:
        """Passages with and without speech in each setting, over all the books."""
        books = self._books()
        counts = {
            kind: [books[f"{setting}_{kind}"].sum() for setting in SETTINGS] for kind in ("dialogue", "no_dialogue")
        }
        total = pl.col("dialogue") + pl.col("no_dialogue")
        rows = pl.DataFrame({"setting": SETTINGS} | counts)
        return rows.with_columns(total=total, dialogue_share=(pl.col("dialogue") / total).fill_nan(None))

    @table("domestic_ratios")
    def domestic_ratios(self) -> pl.DataFrame:
        """How much likelier a passage with dialogue is to be domestic, and a domestic one to have dialogue."""
        books = self._books()
        spoken = [f"{setting}_dialogue" for setting in SETTINGS]
        silent = [f"{setting}_no_dialogue" for setting in SETTINGS]
        books = books.with_columns(spoken=pl.sum_horizontal(spoken), silent=pl.sum_horizontal(silent))
        for setting in SETTINGS:
            passages = pl.sum_horizontal(f"{setting}_dialogue", f"{setting}_no_dialogue")
            books = books.with_columns(passages.alias(setting))
        fractions = (
            ("domestic_dialogue", "spoken", "domestic_no_dialogue", "silent"),
            ("domestic_dialogue", "domestic", "other_dialogue", "other"),
        )
        ends = []
        for columns in fractions:
            _, low, high = bootstrap.estimate(books, columns, _ratio_of_shares)
            ends.append((low, high))
        interval = pl.DataFrame(ends, {"low": pl.Float64, "high": pl.Float64}, orient="row")
        ratios = summary.dialogue_ratios(self.domestic_dialogue()).drop("low", "high").hstack(interval)
        authors = books["writer"].n_unique()
        return ratios.with_columns(books=books.height, authors=authors, thin=authors < bootstrap.THIN)

    @table("domestic_markers")
    def domestic_markers(self, top: int = 30) -> pl.DataFrame:
        """The words that mark domestic passages across the books, and those that mark passages set elsewhere."""
        counts = self._word_counts(self._books()["book"], markers.SIDES).rename({"group": "setting"})
        return markers.markers(counts, whole_number("top", top, 1))

    @table("gender_space")
    def gender_space(self) -> pl.DataFrame:
        """Women's and men's time at home, speech at home and mobility, over the books that have both."""
        books, rows = self._books(), []
        for name in OF_WHEREABOUTS:
            both = books.drop_nulls([f"{gender}_{name}" for gender in KNOWN])
            for gender in KNOWN:
                labels = {"measure": pl.lit(name), "gender": pl.lit(gender)}
                rows.append(both.select("book", "writer", **labels, value=f"{gender}_{name}"))
        return bootstrap.means(pl.concat(rows), ["measure"], "gender").drop("n", "missing")

    @chart("domesticity_by_year")
    def domesticity_by_year_chart(self, authors: str | Sequence[str] | None = None) -> "alt.TopLevelMixin":
        """Each book's domestic share by year, with the trend. `authors` are marked: by default, the most prolific."""
        from inquit.charts import corpus as charts

        rows = self._against("domestic_share", "year")
        marked = self._marked(rows, authors.split("|") if isinstance(authors, str) else authors)
        rows = rows.with_columns(marked=pl.col("writer").replace_strict(marked, default=None, return_dtype=pl.String))
        return charts.along(rows, self.trend("domestic_share", "year"), MEASURES["domestic_share"], "year")

    @chart("domestic_dialogue")
    def domestic_dialogue_chart(self) -> "alt.TopLevelMixin":
        """Passages with and without dialogue in each setting."""
        from inquit.charts import space

        return space.dialogue_space(self.domestic_dialogue(), self.domestic_ratios())

    @staticmethod
    def _marked(rows: pl.DataFrame, wanted: Sequence[str] | None) -> dict[str, str]:
        """The name of each writer to highlight. Any part of a name finds it."""
        authors = rows.drop_nulls("author").group_by("writer").agg(pl.first("author"), pl.len())
        authors = authors.sort("len", "writer", descending=[True, False])
        if wanted is None:
            return dict(authors.filter(pl.col("len") > 1).head(HIGHLIGHTED)["writer", "author"].iter_rows())
        marked: dict[str, str] = {}
        for name in wanted:
            words = set(name_key(name.replace(",", " ")).split())
            found = {writer: author for writer, author, _ in authors.iter_rows() if words <= set(writer.split())}
            if not found:
                raise UsageError(f"No book here is by {name!r}.", "The `books` table lists the authors.")
            marked |= found
        return marked
