"""Predicted counts against gold counts."""

import altair as alt
import polars as pl

from inquit.charts import theme
from inquit.charts.significance import MEANINGS

PANEL = 180
TICKS = (0, 1, 3, 10, 30, 100, 300, 1000)


def against_gold(pairs: pl.DataFrame, name: str) -> alt.TopLevelMixin:
    """A panel for each component, from rows of chapter, character, component, gold and predicted."""
    title = f"Predicted against gold counts: {name}"
    if pairs.is_empty():
        return theme.notice(title, "There is nothing to compare.")
    most = max(pairs.select(pl.max_horizontal("gold", "predicted").max()).item(), 3) * 1.15
    scale = alt.Scale(type="symlog", domain=[-0.25, most], nice=False)
    axis = alt.Axis(values=[tick for tick in TICKS if tick <= most], format="d")
    points = pairs.group_by("component", "gold", "predicted", maintain_order=True).agg(
        pl.col("character", "chapter").first(), cases=pl.len()
    )
    points = points.with_columns(
        pl.when(pl.col("cases") == 1).then(pl.col("character", "chapter")),
        meaning=pl.col("component").replace_strict(MEANINGS),
    )
    x, y = (
        alt.X("gold:Q", title="Gold", scale=scale, axis=axis),
        alt.Y("predicted:Q", title="Predicted", scale=scale, axis=axis),
    )
    dots = alt.Chart().mark_circle(opacity=0.6)
    dots = dots.encode(
        x=x,
        y=y,
        size=alt.Size("cases:Q", scale=alt.Scale(type="sqrt", range=[8, 260]), title="Characters in chapters"),
        color=alt.Color("component:N", scale=theme.colours(theme.COMPONENT_COLOURS), legend=None),
        tooltip=theme.tips("character:N", "chapter:O", "gold:Q", "predicted:Q", "cases:Q"),
    )
    equal = alt.Chart().transform_aggregate(cases="count()").mark_rule(strokeDash=[3, 3])
    equal = equal.encode(x=alt.value(0), y=alt.value(PANEL), x2=alt.value(PANEL), y2=alt.value(0))
    panels = alt.layer(equal, dots, data=theme.data(points), width=PANEL, height=PANEL)
    chart = panels.facet(alt.Facet("meaning:N", sort=list(MEANINGS.values()), title=None), columns=3)
    return theme.styled(chart, title, "A point is a character in a chapter; on the dashed line, the counts agree")
