"""Charts of the six components."""

import altair as alt
import polars as pl

from inquit.charts import theme
from inquit.core.schemas import COMPONENTS
from inquit.measures.components import COMPONENT_NAMES

NOBODY = "No character was found here."
ROW = 17
MOST_TICKS = 24
MEANINGS = {code: f"{name.capitalize()} ({code})" for code, name in COMPONENT_NAMES.items()}


def components(counts: pl.DataFrame, top: int | None, unit: str) -> alt.TopLevelMixin:
    """One bar for each character, from counts by book."""
    title = "The space that each character takes"
    if counts.is_empty():
        return theme.notice(title, NOBODY)
    shown = _labelled(counts.head(top or counts.height))
    people = alt.Y("label:N", sort=shown["label"].to_list(), title=None)
    bars = _stacked(shown, ["character", "label", "total"]).encode(
        x=alt.X("count:Q", title="Score", axis=_whole()), y=people
    )
    totals = alt.Chart(theme.data(shown.select("character", "label", "total")))
    sums = totals.mark_text(align="left", dx=4, opacity=0.7).encode(
        x="total:Q", y=people, text=alt.Text("total:Q", format=",")
    )
    chart = alt.layer(bars, sums).properties(width=theme.WIDTH - 120, height=ROW * shown.height)
    return theme.styled(chart, title, f"{theme.how_many(shown.height, counts.height)}; communication in {unit}")


def through_chapters(counts: pl.DataFrame, character: str, chapters: list[int], unit: str) -> alt.TopLevelMixin:
    """One bar for each chapter, from counts by chapter."""
    title = f"{character}, chapter by chapter"
    own = counts.filter(pl.col("character") == character)
    if own.is_empty():
        return theme.notice(title, f"{character} has no evidence here.")
    bars = _stacked(own, ["character", "chapter", "total"]).encode(
        x=_chapter_axis(chapters), y=alt.Y("count:Q", title="Score", axis=_whole())
    )
    chart = bars.properties(width=_width(chapters, theme.WIDTH), height=240)
    return theme.styled(chart, title, f"The six components; communication in {unit}")


def heat_map(prominence: pl.DataFrame, top: int | None, score: str) -> alt.TopLevelMixin:
    """A cell for each character and chapter, from the prominence table joined to each character's `kind`."""
    title = "Prominence through the chapters"
    people = prominence.unique("character", keep="first", maintain_order=True)
    if people.is_empty():
        return theme.notice(title, NOBODY)
    shown = _labelled(people.head(top or people.height)).select("character", "label")
    cells = prominence.filter(pl.col("score") > 0).join(shown, on="character", maintain_order="left")
    cells = cells.select("character", "label", "chapter", "score", pl.col("share").round(4))
    if score in COMPONENTS:
        cells = cells.with_columns(component=pl.lit(score))
    chapters = prominence["chapter"].unique().sort().to_list()
    shades = alt.Scale(type="sqrt", domainMin=0, range=[f"rgba(0,114,178,{alpha})" for alpha in (0.04, 1)])
    chart = (
        alt.Chart(theme.data(cells), width=_width(chapters, theme.WIDTH - 60), height=(ROW - 3) * shown.height)
        .mark_rect()
        .encode(
            x=_chapter_axis(chapters),
            y=alt.Y("label:N", sort=shown["label"].to_list(), title=None, scale=alt.Scale(paddingInner=0.1)),
            color=alt.Color(
                "share:Q", scale=shades, title="Share of the chapter", legend=alt.Legend(format=".0%", tickCount=3)
            ),
            tooltip=["character:N", "chapter:O", "score:Q", alt.Tooltip("share:Q", format=".1%")],
        )
    )
    measure = COMPONENT_NAMES.get(score, "total score")
    return theme.styled(chart, title, f"{theme.how_many(shown.height, people.height)}, by {measure}")


def _labelled(people: pl.DataFrame) -> pl.DataFrame:
    """An animal or a group says so beside its name."""
    marked = pl.format("{} ({})", "character", "kind")
    return people.with_columns(label=pl.when(pl.col("kind") != "person").then(marked).otherwise("character"))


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
            order="order:Q",
            tooltip=[
                *(f"{name}:N" for name in keep if name in ("character", "chapter")),
                alt.Tooltip("meaning:N", title="component"),
                "count:Q",
                "total:Q",
            ],
        )
    )


def _whole() -> alt.Axis:
    return alt.Axis(tickMinStep=1, tickCount=6, format=",d")


def _width(chapters: list[int], most: int) -> int:
    return min(most, max(160, 44 * len(chapters)))


def _chapter_axis(chapters: list[int]) -> alt.X:
    step = next((n for n in (1, 2, 5, 10, 20, 50) if len(chapters) <= n * MOST_TICKS), 100)
    ticks = [number for number in chapters if number % step == 0 or number == chapters[0]]
    axis = alt.Axis(labelAngle=0, values=ticks, labelOverlap=True)
    return alt.X("chapter:O", title="Chapter", scale=alt.Scale(domain=chapters, paddingInner=0.1), axis=axis)
