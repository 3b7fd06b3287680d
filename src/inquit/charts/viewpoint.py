"""The chart of point of view."""

from collections.abc import Sequence

import altair as alt
import polars as pl

from inquit.charts import chapters, theme
from inquit.charts.chapters import Labels

TITLE = "Whose mind the narration is in"
OTHERS, OTHERS_COLOUR = "Others", "#c4c4c4"
COLOURS = theme.PALETTE[:-1]  # grey is for the others


def shares(
    rows: pl.DataFrame, units: pl.DataFrame, by: str, labels: Labels, top: int | None, chosen: Sequence[str] = ()
) -> alt.TopLevelMixin:
    """A stacked bar for each of the `units`, from the rows of `point_of_view`. Each is one `by`, such as a chapter."""
    if rows.is_empty():
        return theme.notice(TITLE, "Nobody’s thought was found here.")
    totals = rows.group_by("character").agg(pl.col("words").sum()).sort("words", "character", descending=[True, False])
    names = list(dict.fromkeys(chosen)) or totals["character"].head(top or totals.height).to_list()
    names = names[: len(COLOURS)]
    colours = dict(zip(names, COLOURS, strict=False))
    if not set(totals["character"]) <= set(names):
        colours[OTHERS] = OTHERS_COLOUR
    bars = chapters.labelled(_with_others(rows, names), labels)

    width = min(theme.WIDTH, max(160, 56 * units.height))
    openings = units.unique("chapter", keep="first", maintain_order=True).select("unit", "chapter")
    axis = chapters.axis({unit: labels[chapter] for unit, chapter in openings.iter_rows()}, width)
    chart = (
        alt.Chart(theme.data(bars), width=width, height=240)
        .mark_bar()
        .encode(
            x=alt.X("unit:O", scale=alt.Scale(domain=units["unit"].to_list(), paddingInner=0.1), axis=axis),
            y=alt.Y("share:Q", title="Share of the narration", axis=alt.Axis(format=".0%", tickCount=5)),
            color=alt.Color("thinker:N", scale=theme.colours(colours), title=None, legend=alt.Legend(columns=4)),
            order=alt.Order("order:Q"),
            tooltip=theme.tips(
                alt.Tooltip("thinker:N", title="thought of"),
                chapters.TOOLTIP,
                "words:Q",
                alt.Tooltip("share:Q", format=".1%"),
            ),
        )
    )
    each = "equal slice of the text" if by == "slice" else by
    return theme.styled(chart, TITLE, f"Words of thought, quoted or reported, in each {each}")


def _with_others(rows: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    """A row for each unit and `thinker`. `thinkers` lists those whom it stands for."""
    order = pl.col("character").replace_strict(names, range(len(names)), default=len(names))
    grouped = rows.group_by("unit", "chapter", "start", "end", order=order, maintain_order=True)
    bars = grouped.agg(pl.col("words").sum(), pl.col("share").sum().round(4), thinkers="character")
    return bars.with_columns(thinker=pl.lit(pl.Series([*names, OTHERS])).gather("order"))
