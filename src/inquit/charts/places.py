"""The chart of a character's moves."""

import altair as alt
import polars as pl

from inquit.charts import theme
from inquit.charts.chapters import TOOLTIP, Labels, axis, labelled

KIND_COLOURS = {
    "dwelling": theme.ORANGE,
    "room": theme.YELLOW,
    "building": theme.BLUE,
    "street": theme.GREY,
    "town": theme.PINK,
    "region": theme.RED,
    "outdoors": theme.GREEN,
    "vehicle": theme.SKY,
}
PLOT_WIDTH = theme.WIDTH - 120


def moves(stays: pl.DataFrame, chapters: pl.DataFrame, labels: Labels, top: int) -> alt.TopLevelMixin:
    """`stays` are one character's, in order. The `top` places are those where they stay longest, named ones first."""
    if stays.is_empty():
        return theme.notice("Moves", "The text puts this character in no place.")
    lengths = stays.group_by("place").agg(pl.col("named").first(), pl.col("scenes").sum(), stays=pl.len())
    chosen = lengths.sort("named", "scenes", "stays", "place", descending=[True, True, True, False]).head(top)
    shown = stays.filter(pl.col("place").is_in(chosen["place"].implode())).drop("named")

    starts = {start: labels[chapter] for start, chapter in chapters.select("start", "chapter").iter_rows()}
    along = alt.Scale(domain=[chapters["start"][0], chapters["end"][-1]], nice=False, zero=False)
    x = alt.X("start:Q", scale=along, axis=axis(starts, PLOT_WIDTH, grid=False))
    y = alt.Y(
        "place:N", sort=shown["place"].unique(maintain_order=True).to_list(), title=None, axis=alt.Axis(grid=True)
    )
    kinds = {kind: colour for kind, colour in KIND_COLOURS.items() if kind in shown["kind"]}
    base = alt.Chart(theme.data(labelled(shown, labels)))
    path = base.mark_line(color=theme.GREY, strokeWidth=1, opacity=0.6, interpolate="step-after")
    path = path.encode(x, y, order=alt.Order("start:Q"))
    bars = base.mark_rule(strokeWidth=9, strokeCap="round").encode(
        x,
        y,
        alt.X2("end:Q"),
        alt.Color("kind:N", scale=theme.colours(kinds), title=None),
        tooltip=theme.tips("place:N", TOOLTIP, "scenes:Q"),
    )
    subtitle = f"A bar is a stay. {shown['place'].n_unique()} of {lengths.height} places, in the order of first coming."
    layers = (path + bars).properties(width=PLOT_WIDTH, height=alt.Step(20))
    return theme.styled(layers, f"The moves of {stays['character'][0]}", subtitle)
