"""Charts of voices across a corpus."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import polars as pl

from inquit.charts import theme
from inquit.charts.corpus import INTERVALS, MOST_GROUPS
from inquit.measures.bootstrap import THIN, UNKNOWN

OTHER_ARCS = 120
NO_ARCS = "No character has enough text for an arc."
GENDERS = {"female": theme.ORANGE, "male": theme.BLUE, UNKNOWN: theme.GREY}
NOTE = f"{INTERVALS}; a hollow point has fewer than {THIN} authors."


def arcs(chosen: pl.DataFrame, everyone: pl.DataFrame, positions: Sequence[float]) -> alt.TopLevelMixin:
    """`everyone` is sorted with the wordiest first, and `chosen` is one of its rows."""
    if chosen.is_empty():
        return theme.notice("One arc against all", NO_ARCS)
    who = chosen.row(0, named=True)
    value = pl.col("value")
    along = _points(everyone.select("arc"), positions).group_by("position")
    band = along.agg(low=value.quantile(0.05), high=value.quantile(0.95)).sort("position")
    named = ("book", "title", "character", "arc")
    x = alt.X("position:Q", title="Position in the book", axis={"format": "%", "grid": False}, scale={"domain": [0, 1]})
    y = alt.Y("value:Q", title=who["dimension"].capitalize(), scale={"zero": False})
    others, own = (
        alt.Chart(theme.data(_points(rows.select(named), positions))) for rows in (everyone.head(OTHER_ARCS), chosen)
    )
    tips = theme.tips("character:N", "title:N")
    layers = theme.layered(
        alt.Chart(theme.data(band))
        .mark_area(color=theme.SKY, opacity=0.15)
        .encode(x, y=alt.Y("low:Q"), y2=alt.Y2("high:Q")),
        others.mark_line(color=theme.GREY, opacity=0.25, strokeWidth=0.8).encode(
            x, y, detail=["book:N", "character:N"], tooltip=tips
        ),
        own.mark_line(color=theme.RED, strokeWidth=2.6, strokeJoin="round").encode(x, y, tooltip=tips),
    )
    rank = int((everyone["lowest"] < who["lowest"]).sum()) + 1
    notes = [
        f"In grey, the {min(OTHER_ARCS, everyone.height):,} wordiest characters; the band holds nine in ten of all.",
        f"By the depth of its trough, this arc is number {rank:,} of {everyone.height:,}.",
    ]
    title = f"{who['character']} ({who['title']}) against all"
    return theme.styled(layers.properties(width=theme.WIDTH, height=320), title, notes)


def _points(rows: pl.DataFrame, positions: Sequence[float]) -> pl.DataFrame:
    points = rows.with_columns(position=pl.lit(list(positions))).explode("arc", "position").rename({"arc": "value"})
    return points.filter(pl.col("value").is_not_nan()).with_columns(
        pl.col("value", "position").cast(pl.Float64).round(4)
    )


def _intervals(rows: pl.DataFrame, y: str, axis: str | None, colour: str | None = None) -> Any:
    """A point and an interval for each row, to be split into panels."""
    shared: list[Any] = [alt.Y(f"{y}:N", title=None, sort=None)]
    if colour:
        found = rows[colour].unique().sort().to_list()
        scale = theme.colours({name: GENDERS.get(name, theme.GREEN) for name in found})
        legend = colour.replace("_", " ").capitalize()
        shared += [alt.Color(f"{colour}:N", scale=scale, title=legend), alt.YOffset(f"{colour}:N")]
    x = alt.X(
        "mean:Q",
        title=axis,
        scale={"zero": False, "padding": 8},
        axis={"tickCount": 3, "labelOverlap": True, "labelFlush": False},
    )
    base = alt.Chart().encode(*shared)
    tips = theme.tips(
        *(alt.Tooltip(f"{name}:Q", format=".3~r") for name in ("mean", "low", "high")), "books:Q", "authors:Q"
    )
    paint: dict[str, Any] = {} if colour else {"color": theme.BLUE}
    point: dict[str, Any] = {"size": 50, "opacity": 1, **paint}
    return alt.layer(
        base.mark_rule(strokeWidth=1.5, **paint).encode(x=alt.X("low:Q"), x2=alt.X2("high:Q")),
        base.transform_filter("!datum.thin").mark_point(filled=True, **point).encode(x, tooltip=tips),
        base.transform_filter("datum.thin").mark_point(filled=False, **point).encode(x, tooltip=tips),
        data=theme.data(rows),
    )


def _worded(means: pl.DataFrame) -> pl.DataFrame:
    return means.drop_nulls("mean").with_columns(pl.col("measure").str.replace("_", " "))


def dynamics(means: pl.DataFrame, by: str, dimension: str) -> alt.TopLevelMixin:
    title = f"The dynamics of {dimension}, by {by.replace('_', ' ')}"
    rows = _worded(means).with_columns(size=pl.col("n").max().over("group"))
    if rows.is_empty():
        return theme.notice(title, NO_ARCS)
    groups = rows.unique("group", maintain_order=True).sort("size", descending=True, maintain_order=True)["group"]
    rows = rows.filter(pl.col("group").is_in(groups.head(MOST_GROUPS).implode()))
    rows = rows.with_columns(label=pl.format("{} ({})", "group", "size"))
    panel = _intervals(rows, "label", None).properties(width=170, height=alt.Step(20))
    order = rows["measure"].unique(maintain_order=True).to_list()
    panels = panel.facet(alt.Facet("measure:N", title=None, sort=order), columns=3).resolve_scale(x="independent")
    largest = f" The {MOST_GROUPS} largest groups are shown." if len(groups) > MOST_GROUPS else ""
    return theme.styled(panels, title, [f"Means over characters, whose number is in brackets.{largest}", NOTE])


def divergence(means: pl.DataFrame, dimension: str) -> alt.TopLevelMixin:
    title = f"How far characters stray from their gender in {dimension}"
    rows = _worded(means).with_columns(panel=pl.col("gender") + " characters")
    if rows.is_empty():
        return theme.notice(title, NO_ARCS)
    panel = _intervals(rows, "measure", "Standard deviations from the mean", "author_gender")
    panels = panel.properties(width=260, height=200).facet(alt.Facet("panel:N", title=None), columns=2)
    return theme.styled(panels, title, NOTE)


def themes(means: pl.DataFrame) -> alt.TopLevelMixin:
    title = "Themes by the speaker’s gender and the author’s"
    rows = means.filter(pl.col("gender") != UNKNOWN).with_columns(panel=pl.col("author_gender") + " authors")
    if not rows["mean"].sum():
        return theme.notice(title, "No woman or man uses a word of the lists.")
    panel = _intervals(rows.rename({"gender": "speaker"}), "theme", "Uses in 1,000 spoken words", "speaker")
    panel = panel.properties(
        width=520 // min(3, max(2, rows["panel"].n_unique())), height=28 * rows["theme"].n_unique()
    )
    return theme.styled(panel.facet(alt.Facet("panel:N", title=None), columns=3), title, NOTE)
