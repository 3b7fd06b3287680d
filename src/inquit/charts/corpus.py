"""Charts in which a point is a book. Its row holds `book`, so that a click can open it."""

from typing import Any

import altair as alt
import polars as pl

from inquit.charts import theme
from inquit.core.wording import counted
from inquit.measures.bootstrap import THIN, UNKNOWN

MOST_GROUPS = 24
SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross")
INTERVALS = "95% intervals are from a bootstrap over authors"
NO_VALUES = "No book has a value for this."
_ABOUT = ("book", "title", "author", "year")
_TIPS = theme.tips("title:N", "author:N", "year:N", alt.Tooltip("value:Q", format=",.3~f"))


def _dots(count: int) -> dict[str, Any]:
    """Smaller and fainter as there are more."""
    return {"size": 44, "opacity": 0.6} if count <= 200 else {"size": 12, "opacity": 0.3}


def _axis(label: str) -> alt.Axis:
    return alt.Axis(title=label, format=".0%" if "share" in label.lower() else ",~f")


def _left_out(count: int, lacking: str) -> str:
    return f"{counted(count, 'book')} with no {lacking} {'is' if count == 1 else 'are'} left out." if count else ""


def along(rows: pl.DataFrame, trend: pl.DataFrame, measure: str, column: str) -> alt.TopLevelMixin:
    """Each book's `value` against its `x`, with the trend. Those with a name in `marked` stand out."""
    title, name = f"{measure}, by {column.replace('_', ' ').lower()}", column.replace("_", " ")
    shown = rows.drop_nulls(["x", "value"]).with_columns(pl.col("value").round(4))
    if shown.is_empty():
        return theme.notice(title, f"No book has both this measure and a {name}. --metadata adds a sheet of them.")
    x_axis = alt.Axis(title=name.capitalize(), format="d" if column == "year" else ",~f", grid=False, tickCount=10)
    x = alt.X("x:Q", axis=x_axis, scale=alt.Scale(zero=False, nice=False, padding=14))
    y = alt.Y("value:Q", axis=_axis(measure), scale=alt.Scale(zero="share" in measure.lower()))
    has_marks = "marked" in shown.columns and shown["marked"].count() > 0
    plain = shown.filter(pl.col("marked").is_null()) if has_marks else shown
    dots = alt.Chart(theme.data(plain.select(*_ABOUT, "x", "value")))
    layers = [
        *_trend(trend, x),
        dots.mark_circle(color=theme.GREY if has_marks else theme.BLUE, **_dots(shown.height)).encode(
            x, y, tooltip=_TIPS
        ),
        *([_marked(shown.drop_nulls("marked"), x, y)] if has_marks else []),
    ]
    notes = ["A point is a book. " + _left_out(rows.height - shown.height, f"{name} or value"), *_trend_notes(trend)]
    chart = theme.layered(*layers, width=theme.WIDTH, height=340)
    return theme.styled(chart, title, [note.strip() for note in notes if note])


def _trend_notes(trend: pl.DataFrame) -> list[str]:
    """Only what is drawn is explained."""
    if trend.is_empty():
        return []
    line = "The line is a smoothed mean"
    if trend.drop_nulls("mean")["thin"].any():
        line += f", dotted where fewer than {THIN} authors are near"
    if trend["mean"].has_nulls():
        line += ", and broken where no book is near"
    has_band = trend.select((~pl.col("thin") & ~pl.col("thin").shift()).any()).item()
    return [f"{line}.", f"In the band, {INTERVALS}." if has_band else "There are too few authors for an interval."]


def _trend(trend: pl.DataFrame, x: alt.X) -> list[alt.Chart]:
    sure = pl.when(~pl.col("thin"))
    rows = trend.select("x", "mean", sure.then(pl.col("low", "high")), sure=sure.then("mean"))
    chart = alt.Chart(theme.data(rows))
    line: dict[str, Any] = {"color": theme.INK, "invalid": "break-paths-filter-domains"}
    return [
        chart.mark_area(color=theme.GREY, opacity=0.18, invalid=line["invalid"]).encode(
            x, y=alt.Y("low:Q"), y2=alt.Y2("high:Q")
        ),
        chart.mark_line(strokeWidth=1, strokeDash=[2, 3], **line).encode(x, y=alt.Y("mean:Q")),
        chart.mark_line(strokeWidth=2, **line).encode(x, y=alt.Y("sure:Q")),
    ]


def _marked(rows: pl.DataFrame, x: alt.X, y: alt.Y) -> alt.Chart:
    names = rows["marked"].unique().sort().to_list()
    legend = alt.Legend(title=None, columns=3)
    points = alt.Chart(theme.data(rows.select(*_ABOUT, "x", "value", "marked")))
    return points.mark_point(filled=True, size=80, opacity=0.9).encode(
        x,
        y,
        alt.Color("marked:N", scale=alt.Scale(domain=names, range=theme.PALETTE[:-1]), legend=legend),
        alt.Shape("marked:N", scale=alt.Scale(domain=names, range=SHAPES), legend=legend),
        tooltip=_TIPS,
    )


def by_group(rows: pl.DataFrame, means: pl.DataFrame, measure: str, column: str) -> alt.TopLevelMixin:
    """A strip of books for each of the largest groups."""
    largest = means.filter(pl.col("books").rank("ordinal", descending=True) <= MOST_GROUPS)
    note = f"The {MOST_GROUPS} largest of {means.height:,} groups." if largest.height < means.height else ""
    title = f"{measure}, by {column.replace('_', ' ')}"
    return strips(rows.with_columns(pl.col("group").fill_null(UNKNOWN)), largest, title, measure, note, sizes=True)


def strips(
    rows: pl.DataFrame, means: pl.DataFrame, title: str, axis: str, note: str = "", sizes: bool = False
) -> alt.TopLevelMixin:
    """For each `group` of `means`, its books' values, its mean and its interval. `sizes` labels it with its count."""
    flag = pl.when("thin").then(pl.lit(", thin")).otherwise(pl.lit(""))
    label = pl.format("{} ({}{})", "group", "books", flag) if sizes else pl.col("group")
    means = means.filter(pl.col("books") > 0).with_columns(label=label)
    if means.is_empty():
        return theme.notice(title, NO_VALUES)
    shown = rows.drop_nulls("value").join(means.select("group", "label"), on="group", maintain_order="left")
    spread = (pl.int_range(pl.len()).over("label") * 0.618034 + 0.5) % 1  # even, and the same every time
    shown = shown.select(*_ABOUT, "label", pl.col("value").round(4), spread=spread.round(2))
    y = alt.Y("label:N", title=None, sort=means["label"].to_list())
    x = alt.X("value:Q", axis=_axis(axis), scale=alt.Scale(zero=False, nice=False, padding=10))
    offset = alt.YOffset("spread:Q", scale=alt.Scale(domain=[-0.4, 1.4]))
    dots = alt.Chart(theme.data(shown)).mark_circle(**_dots(shown["book"].n_unique()))
    centre = alt.Chart(theme.data(means.select("label", "mean", "low", "high", "books", "authors")))
    layers = (
        dots.encode(x, y, offset, tooltip=_TIPS),
        centre.mark_rule(color=theme.INK, strokeWidth=2).encode(y, x=alt.X("low:Q"), x2=alt.X2("high:Q")),
        centre.mark_tick(color=theme.INK, thickness=2.5, size=20, opacity=1).encode(
            y, x=alt.X("mean:Q"), tooltip=theme.tips(alt.Tooltip("mean:Q", format=",.3~f"), "books:Q", "authors:Q")
        ),
    )
    thin = f"A group of fewer than {THIN} authors is thin." if means["thin"].any() else ""
    intervals = f"; {INTERVALS}" if means["low"].count() else ""
    notes = [f"A point is a book and the upright is the mean{intervals}.", f"{note} {thin}".strip()]
    chart = theme.layered(*layers, width=theme.WIDTH - 140, height=38 * means.height)
    return theme.styled(chart, title, [line for line in notes if line])


def correlations(means: pl.DataFrame) -> alt.TopLevelMixin:
    title = "Components against centrality"
    rows = means.drop_nulls("mean").select("component", "centrality", "mean", "low", "high")
    if rows.is_empty():
        return theme.notice(title, NO_VALUES)
    grid = alt.Chart(theme.data(rows)).encode(
        alt.X("centrality:N", title=None, sort=None, axis={"orient": "top", "labelAngle": 0}),
        alt.Y("component:N", title=None, sort=None),
        tooltip=[alt.Tooltip(f"{name}:Q", format=".2f") for name in ("mean", "low", "high")],
    )
    shade = alt.Opacity("mean:Q", scale=alt.Scale(range=[0.05, 0.6], zero=False), legend=None)
    layers = grid.mark_rect().encode(shade) + grid.mark_text().encode(alt.Text("mean:Q", format=".2f"))
    chart = layers.properties(width=theme.WIDTH - 80, height=alt.Step(28))
    return theme.styled(chart, title, "Spearman’s correlation over each book’s characters, averaged over the books.")
