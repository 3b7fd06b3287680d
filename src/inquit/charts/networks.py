"""Drawings of the networks, in the plane and in the Poincaré disk. Positions are worked out here, in pixels."""

from typing import Any

import altair as alt
import networkx as nx
import numpy as np
import polars as pl

from inquit.charts import theme
from inquit.charts.labels import LINE, LabelGrid, shortened, text_width
from inquit.measures.layout import layout

WIDTH = 720
DISK = 660
EDGES_PER_NODE = 3
NO_TIES = "Nobody is tied to anybody here."
TITLES = {
    "cooccurrence": ("Who appears with whom", "shared paragraphs"),
    "dialogue": ("Who talks with whom", "exchanges of turns"),
    "discussion": ("Who talks about whom", "sentences, from the speaker to the person discussed"),
    "address": ("Who speaks to whom", "turns, from the speaker to the addressee"),
}
ARROW = "M0,-2L0.8,0L-0.8,0Z"
SHAPES = {"female": "circle", "male": "square", "unknown": "diamond", "group": "cross", "animal": "triangle-up"}
TALK = {"Mostly to their face": theme.RED, "Mostly to others": theme.GREY}


def network(graph: nx.Graph, top: int | None, seed: int = 0) -> alt.TopLevelMixin:
    """The most strongly tied characters, each with a label that is clear of every other."""
    title, weight = TITLES[graph.graph["kind"]]
    if not graph.number_of_edges():
        return theme.notice(title, NO_TIES)
    people = _people(graph, 15).head(top or len(graph))
    shown = _subgraph(graph, people["character"].to_list())
    height = int(np.clip(100 * people.height**0.5, 240, None))
    nodes = _spread(people.join(layout(shown, seed), on="character", maintain_order="left"), height)
    ties = _strongest(shown, EDGES_PER_NODE * len(shown))
    layers = [*_edge_layers(ties, nodes, graph.is_directed()), _node_layer(nodes), _label_layer(nodes)]
    drawn = f"the {ties.height:,} strongest of their {shown.number_of_edges():,} ties"
    subtitle = [
        theme.how_many(people.height, len(graph)) + (f" and {drawn}" if ties.height < shown.number_of_edges() else ""),
        f"A line's width shows {weight}; a mark's size, the sum of its ties",
    ]
    chart = (
        alt.layer(*layers)
        .resolve_scale(color="independent", shape="independent")
        .properties(width=WIDTH, height=height)
    )
    return theme.styled(chart, title, subtitle)


def disk(graph: nx.Graph, embedding: pl.DataFrame, top: int | None) -> alt.TopLevelMixin:
    """Every tied character at their own point, with labels for the most strongly tied."""
    title = "The cast in the Poincaré disk"
    if not graph.number_of_edges():
        return theme.notice(title, NO_TIES)
    radius = DISK / 2 - 20
    people = _people(graph, 9).join(embedding.drop_nulls(), on="character", maintain_order="left")
    nodes = people.with_columns(x=WIDTH / 2 + pl.col("x") * radius, y=DISK / 2 - pl.col("y") * radius)
    named = _beside(nodes, top or nodes.height)
    rim = alt.Chart(theme.data(pl.DataFrame({"x": [WIDTH / 2], "y": [DISK / 2]}))).encode(**_at())
    leaders = alt.Chart(theme.data(named.filter("led").select("character", "x", "y", "x2", "y2")))
    layers = [
        rim.mark_point(size=(2 * radius) ** 2, color=theme.GREY, strokeWidth=1, opacity=0.6),
        *_edge_layers(_strongest(graph, 0), nodes, directed=False, widest=2.5),
        leaders.mark_rule(color=theme.INK, strokeWidth=0.5, opacity=0.6).encode(**_at(), x2="x2:Q", y2="y2:Q"),
        _node_layer(nodes),
        _label_layer(named),
    ]
    subtitle = [
        f"{TITLES[graph.graph['kind']][0]}: the central lie near the middle, and each circle of people to one side",
        f"{theme.how_many(nodes.height, nodes.height)}, {named.height:,} labelled; a line is each one's strongest tie",
    ]
    chart = (
        alt.layer(*layers).resolve_scale(color="independent", shape="independent").properties(width=WIDTH, height=DISK)
    )
    return theme.styled(chart, title, subtitle)


def _people(graph: nx.Graph, largest: float) -> pl.DataFrame:
    """The nodes, most strongly tied first. `r` is the radius of a node's mark."""
    rows = [
        (name, node.get("gender", "unknown"), node.get("kind", "person"), graph.degree(name, "weight"), shortened(name))
        for name, node in graph.nodes(data=True)
    ]
    people = pl.DataFrame(rows, ["character", "gender", "kind", "strength", "label"], orient="row")
    sized = people.with_columns(r=2.5 + (largest - 2.5) * (pl.col("strength") / pl.col("strength").max()).sqrt())
    return sized.sort("strength", descending=True, maintain_order=True)


def _subgraph(graph: nx.Graph, names: list[str]) -> nx.Graph:
    """In the order of `names`: networkx's own subgraph has an order that changes from run to run."""
    part = type(graph)()
    part.add_nodes_from(names)
    part.add_edges_from(edge for edge in graph.edges(names, data=True) if edge[1] in part)
    return part


def _spread(nodes: pl.DataFrame, height: int) -> pl.DataFrame:
    """Each node with its label beneath, moved as little as will keep it clear of those before it."""
    grid, rows = LabelGrid(WIDTH, height), []
    points = nodes["x"].to_numpy() + 1j * nodes["y"].to_numpy()
    points -= points[0]
    points = np.sqrt(np.abs(points)) * np.exp(1j * np.angle(points))  # more room around the first, where ties crowd
    x, y = _stretched(points.real), _stretched(points.imag)
    for node, across, down in zip(nodes.iter_rows(named=True), x, y, strict=True):
        wanted = (60 + across * (WIDTH - 120), 24 + down * (height - 48))
        box = (max(text_width(node["label"]), 2 * node["r"]) + 4, 2 * node["r"] + LINE + 6)
        place = grid.place(*wanted, *box, reach=np.inf)
        left, top = place or wanted
        spot = {"x": left, "y": top - LINE / 2, "label_x": left, "label_y": top + node["r"] + 2}
        rows.append(node | spot | {"label": node["label"] if place else ""})
    return pl.DataFrame(rows)


def _stretched(values: np.ndarray) -> np.ndarray:
    """From 0 to 1, or all in the middle if they hardly differ."""
    return (values - values.min()) / np.ptp(values) if np.ptp(values) > 0.1 else np.full(len(values), 0.5)


def _beside(nodes: pl.DataFrame, count: int) -> pl.DataFrame:
    """Labels for the first nodes, which stay where they are. One that had to move away is `led` by a line."""
    grid, rows = LabelGrid(WIDTH, DISK), []
    for x, y, r in nodes.select("x", "y", "r").iter_rows():
        grid.cover(x, y, 2 * r, 2 * r)
    for node in nodes.head(count).iter_rows(named=True):
        width = text_width(node["label"])
        if place := grid.place(node["x"], node["y"], width, LINE, reach=70):
            x2 = float(np.clip(node["x"], place[0] - width / 2 + 2, place[0] + width / 2 - 2))
            y2 = float(np.clip(node["y"], place[1] - LINE / 2 + 1, place[1] + LINE / 2 - 1))
            led = bool(np.hypot(x2 - node["x"], y2 - node["y"]) > node["r"] + 4)
            rows.append(node | {"label_x": place[0], "label_y": place[1], "x2": x2, "y2": y2, "led": led})
    return pl.DataFrame(rows)


def _strongest(graph: nx.Graph, count: int) -> pl.DataFrame:
    """The `count` heaviest edges, and the heaviest of every node, so that nobody looks cut off who is not."""
    rows = [{"source": source, "target": target, **edge} for source, target, edge in graph.edges(data=True)]
    ties = pl.DataFrame(rows or {"source": [], "target": [], "weight": []}).cast({"source": str, "target": str})
    ties = ties.sort("weight", descending=True, maintain_order=True).with_row_index()
    ends = ties.unpivot(["source", "target"], index="index").group_by("value").agg(pl.col("index").min())
    return ties.filter((pl.col("index") < count) | pl.col("index").is_in(ends["index"].implode())).drop("index")


def _at(x: str = "x", y: str = "y") -> dict[str, Any]:
    return {"x": alt.X(f"{x}:Q", scale=None, axis=None), "y": alt.Y(f"{y}:Q", scale=None, axis=None)}


def _edge_layers(ties: pl.DataFrame, nodes: pl.DataFrame, directed: bool, widest: float = 6) -> list[alt.Chart]:
    lines = _lines(ties, nodes, directed, widest).with_columns(pl.selectors.float().round(2))
    shaft: Any = alt.value(theme.GREY)
    tip = shaft
    if directed and "address" in ties.columns:
        faced = pl.col("address") > pl.col("third_party")
        lines = lines.with_columns(talk=faced.replace_strict([True, False], list(TALK), return_dtype=pl.String))
        keys = alt.Legend(symbolType="stroke", symbolStrokeWidth=3, symbolOpacity=1, title=None)
        shaft, tip = (alt.Color("talk:N", scale=theme.colours(TALK), legend=legend) for legend in (keys, None))
    base = alt.Chart(theme.data(lines)).encode(
        opacity=alt.Opacity("opacity:Q", scale=None), tooltip=[f"{name}:N" for name in ties.columns]
    )
    width = alt.StrokeWidth("width:Q", scale=None)
    layers = [base.mark_rule().encode(**_at(), x2="x2:Q", y2="y2:Q", strokeWidth=width, color=shaft)]
    if directed:
        angle, size = alt.Angle("angle:Q", scale=None), alt.Size("head:Q", scale=None)
        layers.append(
            base.mark_point(shape=ARROW, filled=True).encode(**_at("x2", "y2"), angle=angle, size=size, color=tip)
        )
    return layers


def _lines(ties: pl.DataFrame, nodes: pl.DataFrame, directed: bool, widest: float) -> pl.DataFrame:
    """From rim to rim, lightest first. An arrow keeps to one side, leaving room for the arrow back."""
    spots = {name: (complex(x, y), r) for name, x, y, r in nodes.select("character", "x", "y", "r").iter_rows()}
    start, end = (np.array([spots[name][0] for name in ties[side]], complex) for side in ("source", "target"))
    near, far = (np.array([spots[name][1] for name in ties[side]], float) for side in ("source", "target"))
    share = (ties["weight"] / ties["weight"].max()).cast(float).to_numpy() if ties.height else np.zeros(0)
    width, way = 0.5 + (widest - 0.5) * share**0.7, np.exp(1j * np.angle(end - start))
    head = (5 + 1.3 * width) * directed
    aside = 1j * way * (width / 2 + 0.8) * directed
    start, end = start + way * near + aside, end - way * (far + head + directed) + aside
    columns = {"x": start.real, "y": start.imag, "x2": end.real, "y2": end.imag, "width": width, "head": head**2}
    columns |= {"angle": (np.angle(way, deg=True) + 90) % 360, "opacity": 0.25 + 0.35 * share**0.5}
    return ties.with_columns(**columns).reverse()


def _node_layer(nodes: pl.DataFrame) -> alt.Chart:
    """Shape and colour say the same, so that neither is needed alone."""
    who = pl.when(pl.col("kind") == "person").then("gender").otherwise("kind")
    rows = nodes.select("character", "gender", "kind", "strength", "x", "y", who=who, size=(2 * pl.col("r")) ** 2)
    shapes = {who: shape for who, shape in SHAPES.items() if who in rows["who"]}
    colours = {who: theme.GENDER_COLOURS.get(who, theme.GREY) for who in shapes}
    return (
        alt.Chart(theme.data(rows.with_columns(pl.selectors.float().round(1))))
        .mark_point(filled=True, opacity=0.95)
        .encode(
            **_at(),
            size=alt.Size("size:Q", scale=None),
            color=alt.Color("who:N", scale=theme.colours(colours), title=None),
            shape=alt.Shape("who:N", scale=theme.colours(shapes), title=None),
            tooltip=["character:N", "gender:N", "kind:N", "strength:Q"],
        )
    )


def _label_layer(nodes: pl.DataFrame) -> alt.Chart:
    rows = nodes.select("character", "label", pl.col("label_x", "label_y").round(1))
    return alt.Chart(theme.data(rows)).mark_text().encode(**_at("label_x", "label_y"), text="label:N")
