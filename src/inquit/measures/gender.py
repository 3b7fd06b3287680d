"""How women and men figure in a directed network. People of unknown gender are left out of both measures."""

from typing import TYPE_CHECKING

import polars as pl

if TYPE_CHECKING:
    import networkx as nx

KNOWN = ("female", "male")
RANKINGS = ("in_strength", "out_strength", "pagerank")


def representation(centrality: pl.DataFrame, top: int = 10) -> pl.DataFrame:
    """Each gender's share of the top places in each ranking, over its share of the network: 1 is proportionate.

    People who tie for the last places share them, so that the order of names decides nothing.
    """
    people = centrality.filter(pl.col("gender").is_in(KNOWN))
    places = min(top, people.height)
    rows = []
    for measure in RANKINGS:
        ahead = pl.col(measure).rank("min", descending=True) - 1
        held = people.with_columns(place=((places - ahead.cast(pl.Int32)) / pl.len().over(measure)).clip(0, 1))
        for gender in KNOWN:
            own = held.filter(pl.col("gender") == gender)
            rows.append((measure, gender, own.height, float(own["place"].sum())))
    schema = {"measure": pl.String, "gender": pl.String, "characters": pl.Int32, "in_top": pl.Float64}
    shares = pl.DataFrame(rows, schema, orient="row").with_columns(
        top_share=pl.col("in_top") / places, cast_share=pl.col("characters") / people.height
    )
    return shares.with_columns(ratio=pl.col("top_share") / pl.col("cast_share")).fill_nan(None)


def attention(graph: "nx.Graph") -> pl.DataFrame:
    """The weight that runs from each gender to each. `ratio` sets a crossing against the opposite one."""
    gender = dict(graph.nodes(data="gender"))
    weights: dict[tuple[str, str], list[int]] = {(source, target): [] for source in KNOWN for target in KNOWN}
    for source, target, weight in graph.edges(data="weight", default=1):
        weights.get((gender[source], gender[target]), []).append(weight)
    rows = []
    for (source, target), found in weights.items():
        back = weights[target, source]
        rows.append((source, target, len(found), sum(found), sum(back)))
    schema = {"source": pl.String, "target": pl.String} | dict.fromkeys(("edges", "weight", "back"), pl.Int32)
    crossing = (pl.col("source") != pl.col("target")) & (pl.col("back") > 0)
    return (
        pl.DataFrame(rows, schema, orient="row")
        .with_columns(
            share=pl.col("weight") / pl.col("weight").sum(),
            edge_share=pl.col("edges") / pl.col("edges").sum(),
            ratio=pl.when(crossing).then(pl.col("weight") / pl.col("back")),
        )
        .drop("back")
        .fill_nan(None)
    )
