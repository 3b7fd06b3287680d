"""Drawings of the networks, in the plane and in the Poincaré disk. Positions are worked out here, in pixels."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import networkx as nx
import numpy as np
import polars as pl

from inquit.charts import theme
from inquit.charts.labels import LINE, LabelGrid, shortened, text_width
from inquit.measures.layout import layout

WIDTH = 720
PAIRED_WIDTH = 480
AREA = 72_000  # square pixels, times the root of the number of characters
SMALLEST_RADIUS = 2.5
DISK = 660
EDGES_PER_NODE = 3
NO_TIES = "Nobody is tied to anybody here."
TITLES = {
    "cooccurrence": ("Who appears with whom", "shared paragraphs"),
    "scene": ("Who is in a scene with whom", "shared scenes"),
    "dialogue": ("Who talks with whom", "exchanges of turns"),
    "discussion": ("Who talks about whom", "sentences, from the speaker to the person discussed"),
    "address": ("Who speaks to whom", "turns, from the speaker to the addressee"),
}
OWN_LEGENDS = {"scale": {"color": "independent", "shape": "independent"}}
ARROW = "M0,-2L0.8,0L-0.8,0Z"
SHAPES = {"female": "circle", "male": "square", "unknown": "diamond", "group": "cross", "animal": "triangle-up"}
TALK = {"Mostly to their face": theme.RED, "Mostly to others": theme.GREY}
KIN = {"Kin or married": theme.GREEN, "Not related": theme.GREY}


def network(
    ranges: Mapping[str, nx.Graph], top: int | None, seed: int = 0, chosen: Sequence[str] = ()
) -> alt.TopLevelMixin:
    """The `chosen` characters, or else the most strongly tied, each with a label that is clear of every other.

    `ranges` has one graph, or two under their headings. Two are drawn side by side, with each character in the
    same place, and with the same scale for widths and sizes.
    """
    graphs = list(ranges.values())
    title, weight = TITLES[graphs[0].graph["kind"]]
    whole = _added(graphs)
    people = _people(whole)
    people = people.filter(pl.col("character").is_in(chosen)) if chosen else people.head(top or len(whole))
    if not whole.number_of_edges() or people.is_empty():
        return theme.notice(title, NO_TIES)

    names = people["character"].to_list()
    strengths = [
        pl.Series([graph.degree(name, "weight") if name in graph else None for name in names], dtype=pl.Int64)
        for graph in graphs
    ]
    greatest = pl.select(pl.max_horizontal(strengths)).to_series()
    people = people.with_columns(r=_radii(greatest, greatest.max(), 15))
    width = WIDTH if len(graphs) == 1 else PAIRED_WIDTH
    height = int(max(240, AREA * people.height**0.5 / width))
    placed = people.join(layout(_subgraph(whole, names), seed), on="character", maintain_order="left")
    nodes = _spread(placed, width, height)

    shown = [_subgraph(graph, names) for graph in graphs]
    ties = [_strongest(graph, EDGES_PER_NODE * len(graph)) for graph in shown]
    heaviest = pl.concat(each["weight"].cast(float) for each in ties).max()
    drawings = []
    for side, (strength, own_ties) in enumerate(zip(strengths, ties, strict=True)):
        own = nodes.with_columns(strength=strength, r=_radii(strength, greatest.max(), 15)).drop_nulls("strength")
        own = own.with_columns(side=side)
        edges = _edge_layers(own_ties, own, whole.is_directed(), heaviest)
        layers = [*edges, _node_layer(own), *_label_layers(own)]
        drawings.append(theme.layered(*layers, resolve=OWN_LEGENDS, width=width, height=height))

    drawn, found = sum(each.height for each in ties), sum(graph.number_of_edges() for graph in shown)
    some_ties = f" and the {drawn:,} strongest of their {found:,} ties" if drawn < found else ""
    subtitle = [
        theme.how_many(people.height, len(whole), chosen) + some_ties,
        f"A line's width shows {weight}; a mark's size, the sum of its ties",
    ]
    return theme.styled(theme.side_by_side(drawings, list(ranges), "independent"), title, subtitle)


def disk(graph: nx.Graph, embedding: pl.DataFrame, top: int | None) -> alt.TopLevelMixin:
    """Every tied character at their own point, with labels for the most strongly tied."""
    title = "The cast in the Poincaré disk"
    if not graph.number_of_edges():
        return theme.notice(title, NO_TIES)
    radius = DISK / 2 - 20
    people = _people(graph).join(embedding.drop_nulls(), on="character", maintain_order="left")
    people = people.with_columns(r=_radii(people["strength"], people["strength"].max(), 9), side=0)
    ties = _strongest(graph, 0)
    nodes = people.with_columns(x=WIDTH / 2 + pl.col("x") * radius, y=DISK / 2 - pl.col("y") * radius)
    named = _beside(nodes, top or nodes.height)
    rim = alt.Chart(theme.data(pl.DataFrame({"x": [WIDTH / 2], "y": [DISK / 2]}))).encode(**theme.in_pixels())
    leaders = alt.Chart(theme.data(named.filter("led").select("character", "x", "y", "x2", "y2")))
    layers = [
        rim.mark_point(size=(2 * radius) ** 2, color=theme.GREY, strokeWidth=1, opacity=0.6),
        *_edge_layers(ties, nodes, directed=False, heaviest=ties["weight"].max(), widest=2.5),
        leaders.mark_rule(color=theme.INK, strokeWidth=0.5, opacity=0.6).encode(
            **theme.in_pixels(), x2=alt.X2("x2:Q"), y2=alt.Y2("y2:Q")
        ),
        _node_layer(nodes),
        *_label_layers(named),
    ]
    subtitle = [
        f"{TITLES[graph.graph['kind']][0]}: the central lie near the middle, and each circle of people to one side",
        f"{theme.how_many(nodes.height, nodes.height)}, {named.height:,} labelled; a line is each one's strongest tie",
    ]
    chart = theme.layered(*layers, resolve=OWN_LEGENDS, width=WIDTH, height=DISK)
    return theme.styled(chart, title, subtitle)


def _added(graphs: Sequence[nx.Graph]) -> nx.Graph:
    """One graph with the weights of all."""
    if len(graphs) == 1:
        return graphs[0]
    whole = nx.compose_all(graphs)
    for source, target, edge in whole.edges(data=True):
        edge["weight"] = sum(graph[source][target]["weight"] for graph in graphs if graph.has_edge(source, target))
    return whole


def _people(graph: nx.Graph) -> pl.DataFrame:
    """The nodes, most strongly tied first."""
    rows = [
        (name, node.get("gender", "unknown"), node.get("kind", "person"), graph.degree(name, "weight"), shortened(name))
        for name, node in graph.nodes(data=True)
    ]
    schema = {"character": pl.String, "gender": pl.String, "kind": pl.String, "strength": pl.Int64, "label": pl.String}
    return pl.DataFrame(rows, schema, orient="row").sort("strength", descending=True, maintain_order=True)


def _radii(strengths: pl.Series, strongest: Any, largest: float) -> pl.Series:
    """A mark's area grows with its strength."""
    return SMALLEST_RADIUS + (largest - SMALLEST_RADIUS) * (strengths / (strongest or 1)).sqrt()


def _subgraph(graph: nx.Graph, names: list[str]) -> nx.Graph:
    """In the order of `names`: networkx's own subgraph has an order that changes from run to run."""
    part = type(graph)()
    part.add_nodes_from(name for name in names if name in graph)
    part.add_edges_from(edge for edge in graph.edges(part, data=True) if edge[1] in part)
    return part


def _spread(nodes: pl.DataFrame, width: int, height: int) -> pl.DataFrame:
    """Each node with its label beneath, moved as little as will keep it clear of those before it."""
    grid, rows = LabelGrid(width, height), []
    points = nodes["x"].to_numpy() + 1j * nodes["y"].to_numpy()
    points -= points[0]
    points = np.sqrt(np.abs(points)) * np.exp(1j * np.angle(points))  # more room around the first, where ties crowd
    x, y = _stretched(points.real), _stretched(points.imag)
    for node, across, down in zip(nodes.iter_rows(named=True), x, y, strict=True):
        wanted = (60 + across * (width - 120), 24 + down * (height - 48))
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
    ties = pl.DataFrame(rows or {"source": [], "target": [], "weight": []}, infer_schema_length=None)
    ties = ties.cast({"source": str, "target": str})
    ties = ties.sort("weight", descending=True, maintain_order=True).with_row_index()
    ends = ties.unpivot(["source", "target"], index="index").group_by("value").agg(pl.col("index").min())
    return ties.filter((pl.col("index") < count) | pl.col("index").is_in(ends["index"].implode())).drop("index")


def _edge_layers(
    ties: pl.DataFrame, nodes: pl.DataFrame, directed: bool, heaviest: Any, widest: float = 6
) -> list[alt.Chart]:
    """A tie of the weight `heaviest` is `widest` pixels wide."""
    if ties.is_empty():
        return []
    lines = _lines(ties, nodes, directed, heaviest, widest)
    lines = lines.with_columns(pl.selectors.float().round(2), side=nodes["side"][0])
    shaft: Any = alt.ColorValue(theme.GREY)
    tip = shaft
    if marking := _marking(ties, directed):
        is_marked, colours = marking
        lines = lines.with_columns(group=is_marked.replace_strict([True, False], list(colours), return_dtype=pl.String))
        keys = alt.Legend(symbolType="stroke", symbolStrokeWidth=3, symbolOpacity=1, title=None)
        shaft, tip = (alt.Color("group:N", scale=theme.colours(colours), legend=legend) for legend in (keys, None))
    base = alt.Chart(theme.data(lines)).encode(
        opacity=alt.Opacity("opacity:Q", scale=None), tooltip=theme.tips(*(f"{name}:N" for name in ties.columns))
    )
    width = alt.StrokeWidth("width:Q", scale=None)
    layers = [
        base.mark_rule().encode(
            **theme.in_pixels(), x2=alt.X2("x2:Q"), y2=alt.Y2("y2:Q"), strokeWidth=width, color=shaft
        )
    ]
    if directed:
        angle, size = alt.Angle("angle:Q", scale=None), alt.Size("head:Q", scale=None)
        layers.append(
            base.mark_point(shape=ARROW, filled=True).encode(
                **theme.in_pixels("x2", "y2"), angle=angle, size=size, color=tip
            )
        )
    return layers


def _marking(ties: pl.DataFrame, directed: bool) -> tuple[pl.Expr, dict[str, str]] | None:
    """Which ties stand out, and the colours for those and for the others."""
    if "kin" in ties.columns:
        return pl.col("kin").is_not_null(), KIN
    if directed and "address" in ties.columns:
        return pl.col("address") > pl.col("third_party"), TALK
    return None


def _lines(ties: pl.DataFrame, nodes: pl.DataFrame, directed: bool, heaviest: float, widest: float) -> pl.DataFrame:
    """From rim to rim, lightest first. Points are complex numbers."""
    centres = {name: complex(x, y) for name, x, y in nodes.select("character", "x", "y").iter_rows()}
    radii = dict(nodes.select("character", "r").iter_rows())
    start = np.array([centres[name] for name in ties["source"]])
    end = np.array([centres[name] for name in ties["target"]])
    direction = np.exp(1j * np.angle(end - start))
    start += direction * np.array([radii[name] for name in ties["source"]])
    end -= direction * np.array([radii[name] for name in ties["target"]])

    share = ties["weight"].to_numpy() / heaviest
    width = 0.5 + (widest - 0.5) * share**0.7
    head = 5 + 1.3 * width
    if directed:  # an arrow stops short for its head, and keeps to one side of the arrow back
        aside = 1j * direction * (width / 2 + 0.8)
        start += aside
        end += aside - direction * (head + 1)
    lines = ties.with_columns(
        x=start.real,
        y=start.imag,
        x2=end.real,
        y2=end.imag,
        width=width,
        head=head**2,
        angle=(np.angle(direction, deg=True) + 90) % 360,
        opacity=0.25 + 0.35 * share**0.5,
    )
    return lines.reverse()


def _node_layer(nodes: pl.DataFrame) -> alt.Chart:
    """Shape and colour say the same, so that neither is needed alone."""
    who = pl.when(pl.col("kind") == "person").then("gender").otherwise("kind")
    rows = nodes.select(
        "character", "gender", "kind", "strength", "x", "y", "side", who=who, size=(2 * pl.col("r")) ** 2
    )
    shapes = {who: shape for who, shape in SHAPES.items() if who in rows["who"]}
    colours = {who: theme.GENDER_COLOURS.get(who, theme.GREY) for who in shapes}
    return (
        alt.Chart(theme.data(rows.with_columns(pl.selectors.float().round(1))))
        .mark_point(filled=True, opacity=0.95)
        .encode(
            **theme.in_pixels(),
            size=alt.Size("size:Q", scale=None),
            color=alt.Color("who:N", scale=theme.colours(colours), title=None),
            shape=alt.Shape("who:N", scale=theme.colours(shapes), title=None),
            tooltip=theme.tips("character:N", "gender:N", "kind:N", "strength:Q"),
        )
    )


def _label_layers(nodes: pl.DataFrame) -> list[alt.Chart]:
    rows = nodes.select("character", "label", "side", pl.col("label_x", "label_y").round(1))
    labels = alt.Chart(theme.data(rows)).encode(**theme.in_pixels("label_x", "label_y"), text=alt.Text("label:N"))
    return theme.over_halo(labels)
