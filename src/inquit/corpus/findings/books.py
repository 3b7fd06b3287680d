"""The books of a corpus with their measures, and any measure against any column of the metadata."""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.corpus.base import ABOUT, CorpusBase
from inquit.corpus.measuring import MEASURES
from inquit.corpus.snapshot import DESCRIBED
from inquit.corpus.status import status
from inquit.errors import UsageError
from inquit.measures import bootstrap

if TYPE_CHECKING:
    import altair as alt

LEADING = ("words", "chapters", "characters", "quotations", "speech_share", "domestic_share")
MOST_VALUES = 8  # a numeric column with more is cut into ranges
RANGES = 5


class BookFindings(CorpusBase):
    @property
    @table("books")
    def books(self) -> pl.DataFrame:
        """Each book with its metadata, its size and its protagonist."""
        own = self.snapshot().own_columns
        chosen = self._books().with_columns(protagonist=self._part("facts")["character"])
        return chosen.select(*DESCRIBED, "first_person", "protagonist", *LEADING, *own)

    @table("status")
    def status(self) -> pl.DataFrame:
        """Whether each book is done, waiting, stale, failed or suspect, and why."""
        rows = status(self.snapshot())
        rows = rows.filter(pl.col("book").is_in(self.slugs)) if self.conditions else rows
        return rows if self.has_text else rows.drop("reason", "source")

    @table("measures")
    def measures(self) -> pl.DataFrame:
        """Every measure of every book."""
        return self._books().select(*ABOUT, *MEASURES)

    @table("measure_names")
    def measure_names(self) -> pl.DataFrame:
        """The measures that `compare`, `trend` and `where` take."""
        return pl.DataFrame({"measure": list(MEASURES), "meaning": list(MEASURES.values())})

    @table("compare")
    def compare(self, measure: str = "domestic_share", by: str = "author_gender") -> pl.DataFrame:
        """A measure's mean for each value of a column, with intervals from a bootstrap over authors."""
        rows = self._against(measure, by).sort("x", nulls_last=True)
        return bootstrap.means(rows, ["measure", "by"], "group").drop("n")

    @table("trend")
    def trend(self, measure: str = "domestic_share", by: str = "year") -> pl.DataFrame:
        """A measure's smoothed mean along a numeric column, with its interval."""
        return bootstrap.trend(self._along(measure, by))

    @table("slope")
    def slope(self, measure: str = "domestic_share", by: str = "year") -> pl.DataFrame:
        """The straight line through a measure against a numeric column, and how many books lack either."""
        rows = self._along(measure, by)
        used = rows.drop_nulls(["x", "value"])
        line = bootstrap.slope(rows)
        authors = used["writer"].n_unique()
        sizes = {"missing": rows.height - used.height, "books": used.height, "authors": authors}
        row = {"measure": self._measure(measure), "by": self._column(by)} | line | sizes
        row["thin"] = authors < bootstrap.THIN
        return pl.DataFrame([row], schema_overrides=dict.fromkeys(line, pl.Float64))

    @chart("compare")
    def compare_chart(self, measure: str = "domestic_share", by: str = "author_gender") -> "alt.TopLevelMixin":
        """Each book's value of a measure: by group, or along a numeric column with its trend."""
        from inquit.charts import corpus as charts

        rows = self._against(measure, by)
        label = MEASURES[self._measure(measure)]
        column = self._column(by)
        if _is_continuous(rows["x"].alias(column)):
            return charts.along(rows, self.trend(measure, by), label, MEASURES.get(column, column))
        return charts.by_group(rows, self.compare(measure, by), label, column)

    def _against(self, measure: str, by: str) -> pl.DataFrame:
        """Each book's `value` of the measure, its `x` in the column, and the `group` that this puts it in."""
        measure, by, books = self._measure(measure), self._column(by), self._books()
        names = {"measure": pl.lit(measure), "by": pl.lit(by)}
        value = pl.col(measure).cast(pl.Float64)
        return books.select(*ABOUT, "writer", **names, value=value, x=books[by], group=groups_of(books[by]))

    def _along(self, measure: str, by: str) -> pl.DataFrame:
        rows = self._against(measure, by)
        if not rows["x"].dtype.is_numeric():
            raise UsageError(f"The column {by!r} does not hold only numbers.", "Use the `compare` table for it.")
        return rows


def _is_continuous(column: pl.Series) -> bool:
    return column.dtype.is_numeric() and (column.name == "year" or column.drop_nulls().n_unique() > MOST_VALUES)


def groups_of(column: pl.Series) -> pl.Series:
    """Years by decade, other numbers in a few ranges, and text under one spelling whatever its letter case."""
    x = pl.col("x")
    if column.name == "year":
        group = pl.format("{}s", x // 10 * 10)
    elif _is_continuous(column):
        place = (x.rank("min") - 1) * RANGES // x.count()
        low, high = x.min().over(place), x.max().over(place)
        if column.dtype.is_float():
            low, high = low.round_sig_figs(4), high.round_sig_figs(4)
        group = pl.format("{} to {}", low, high)
    elif column.dtype == pl.Boolean:
        group = x.replace_strict({True: "yes", False: "no"}, default=None)
    else:
        spelling = x.cast(pl.String)
        group = spelling.first().over(spelling.str.to_lowercase())
    return column.to_frame("x").select(group).to_series()
