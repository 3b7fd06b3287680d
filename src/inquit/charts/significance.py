"""Charts of the six components."""

from collections.abc import Mapping, Sequence

import altair as alt
import polars as pl

from inquit.charts import chapters, theme
from inquit.charts.chapters import Labels
from inquit.core.schemas import COMPONENTS
from inquit.measures.components import COMPONENT_NAMES

NOBODY = "No character was found here."
ROW = 17
PAIRED_WIDTH = 300
MEANINGS = {code: f"{name.capitalize()} ({code})" for code, name in COMPONENT_NAMES.items()}


def components(
    ranges: Mapping[str, pl.DataFrame], top: int | None, unit: str, chosen: Sequence[str] = ()
) -> alt.TopLevelMixin:
    """One bar for each of the `chosen` characters, or else the leading ones, from counts by book.

    `ranges` has one table of counts, or two under their headings, which are drawn side by side on one scale.
    """
    title = "The space that each character takes"
    counts = pl.concat(frame.with_columns(side=side) for side, frame in enumerate(ranges.values()))
    people = counts.group_by("character", "kind", maintain_order=True).agg(pl.col("total").sum())
    people = people.sort("total", descending=True, maintain_order=True)
    shown = _shown(people, top, chosen)
    if shown.is_empty():
        return theme.notice(title, NOBODY)
    counts = counts.join(shown, on="character", maintain_order="left")
    scores = alt.Scale(domain=[0, max(counts["total"])], nice=True)
    panels = []
    for side in range(len(ranges)):
        own = counts.filter(side=side)
        names = alt.Y("label:N", scale=alt.Scale(domain=shown["label"].to_list()), title=None)
        bars = _stacked(own, ["character", "label", "total", "side"])
        bars = bars.encode(x=alt.X("count:Q", title="Score", scale=scores, axis=_whole()), y=names)
        totals = alt.Chart(theme.data(own.select("character", "label", "total", "side")))
        sums = totals.mark_text(align="left", dx=4, opacity=0.7)
        sums = sums.encode(x=alt.X("total:Q"), y=names, text=alt.Text("total:Q", format=","))
        width = theme.WIDTH - 120 if len(ranges) == 1 else PAIRED_WIDTH
        panels.append(theme.layered(bars, sums, width=width, height=ROW * shown.height))
    subtitle = f"{theme.how_many(shown.height, people.height, chosen)}; communication in {unit}"
    return theme.styled(theme.side_by_side(panels, list(ranges)), title, subtitle)


def through_chapters(counts: pl.DataFrame, character: str, labels: Labels, unit: str) -> alt.TopLevelMixin:
    """One bar for each chapter of `labels`, from counts by chapter."""
    title = f"{character}, chapter by chapter"
    own = counts.filter(pl.col("character") == character)
    if own.is_empty():
        return theme.notice(title, f"{character} has no evidence here.")
    width = _width(labels, theme.WIDTH)
    bars = _stacked(chapters.labelled(own, labels), ["character", "chapter", "chapter_label", "total"])
    chart = bars.encode(x=_chapter_axis(labels, width), y=alt.Y("count:Q", title="Score", axis=_whole()))
    chart = chart.properties(width=width, height=240)
    return theme.styled(chart, title, f"The six components; communication in {unit}")


def heat_map(
    prominence: pl.DataFrame, labels: Labels, top: int | None, score: str, chosen: Sequence[str] = ()
) -> alt.TopLevelMixin:
    """A cell for each character and chapter, from the prominence table joined to each character's `kind`."""
    title = "Prominence through the chapters"
    people = prominence.unique("character", keep="first", maintain_order=True)
    shown = _shown(people, top, chosen)
    if shown.is_empty():
        return theme.notice(title, NOBODY)
    cells = prominence.filter(pl.col("score") > 0).join(shown, on="character", maintain_order="left")
    cells = cells.select("character", "label", "chapter", "score", pl.col("share").round(4))
    if score in COMPONENTS:
        cells = cells.with_columns(component=pl.lit(score))
    width = _width(labels, theme.WIDTH - 60)
    shades = alt.Scale(type="sqrt", domainMin=0, range=[f"rgba(0,114,178,{alpha})" for alpha in (0.04, 1)])
    chart = (
        alt.Chart(theme.data(chapters.labelled(cells, labels)), width=width, height=(ROW - 3) * shown.height)
        .mark_rect()
        .encode(
            x=_chapter_axis(labels, width),
            y=alt.Y("label:N", sort=shown["label"].to_list(), title=None, scale=alt.Scale(paddingInner=0.1)),
            color=alt.Color(
                "share:Q", scale=shades, title="Share of the chapter", legend=alt.Legend(format=".0%", tickCount=3)
            ),
            tooltip=theme.tips("character:N", chapters.TOOLTIP, "score:Q", alt.Tooltip("share:Q", format=".1%")),
        )
    )
    measure = COMPONENT_NAMES.get(score, "total score")
    return theme.styled(chart, title, f"{theme.how_many(shown.height, people.height, chosen)}, by {measure}")


def _shown(people: pl.DataFrame, top: int | None, chosen: Sequence[str]) -> pl.DataFrame:
    """Each `character` to draw, with a `label`. An animal or a group says so beside its name."""
    shown = people.filter(pl.col("character").is_in(chosen)) if chosen else people.head(top or people.height)
    marked = pl.format("{} ({})", "character", "kind")
    return shown.select("character", label=pl.when(pl.col("kind") != "person").then(marked).otherwise("character"))


def _stacked(counts: pl.DataFrame, keep: list[str]) -> alt.Chart:
    rows = counts.unpivot(list(COMPONENTS), index=keep, variable_name="component", value_name="count")
    rows = rows.filter(pl.col("count") > 0).with_columns(
        meaning=pl.col("component").replace_strict(MEANINGS),
        order=pl.col("component").replace_strict(COMPONENTS, range(len(COMPONENTS))),
    )
    scale = theme.colours({MEANINGS[code]: colour for code, colour in theme.COMPONENT_COLOURS.items()})
    return (
        alt.Chart(theme.data(rows))
        .mark_bar()
        .encode(
            color=alt.Color("meaning:N", scale=scale, title=None, legend=alt.Legend(columns=3)),
            order=alt.Order("order:Q"),
            tooltip=theme.tips(
                "character:N",
                *([chapters.TOOLTIP] if "chapter" in keep else []),
                alt.Tooltip("meaning:N", title="component"),
                "count:Q",
                "total:Q",
            ),
        )
    )


def _whole() -> alt.Axis:
    return alt.Axis(tickMinStep=1, tickCount=6, format=",d")


def _width(labels: Labels, most: int) -> int:
    return min(most, max(160, 56 * len(labels)))


def _chapter_axis(labels: Labels, width: int) -> alt.X:
    scale = alt.Scale(domain=list(labels), paddingInner=0.1)
    return alt.X("chapter:O", scale=scale, axis=chapters.axis(labels, width))
