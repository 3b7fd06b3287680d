"""The character networks as GraphML and GEXF, with declared, typed attributes and positions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from inquit.core.tables import Tables
from inquit.export.formats import Options, choose
from inquit.export.markup import escape, wrap
from inquit.export.subject import Exportable
from inquit.measures import networks

USUAL = ("cooccurrence", "dialogue", "discussion")
RADIUS = 500  # of the drawing, in the units of Gephi and Cytoscape
GEXF = "http://www.gexf.net/1.2draft"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


@dataclass(frozen=True)
class Network:
    """`nodes` has `name`, `x` and `y`, and `edges` `source`, `target` and `weight`. The rest are attributes."""

    title: str
    directed: bool
    nodes: pl.DataFrame
    edges: pl.DataFrame

    @property
    def direction(self) -> str:
        return "directed" if self.directed else "undirected"

    @property
    def ties(self) -> pl.DataFrame:
        """An edge of no weight is no edge."""
        return self.edges.filter(pl.col("weight") > 0)


def graphml_files(book: Exportable, options: Options) -> Iterator[tuple[str, bytes]]:
    for kind in choose("network", options.networks, networks.KINDS, USUAL):
        yield f"{kind}.graphml", graphml(_network(book, kind))


def gexf_files(book: Exportable, options: Options) -> Iterator[tuple[str, bytes]]:
    for kind in choose("network", options.networks, networks.KINDS, USUAL):
        network = _network(book, kind)
        yield f"{kind}.gexf", gexf(network)
        yield f"{kind}-by-chapter.gexf", gexf(network, _by_chapter(book.tables, kind))


def _network(book: Exportable, kind: str) -> Network:
    from inquit.measures.layout import layout

    graph = networks.network(book.tables, kind)
    people = [attributes | {"name": name} for name, attributes in graph.nodes(data=True)]
    nodes = pl.DataFrame(people, infer_schema_length=None) if people else pl.DataFrame(schema={"name": pl.String})
    nodes = nodes.rename({taken: f"{taken}_label" for taken in ("x", "y", "id", "label")}, strict=False)
    places = layout(graph).select((pl.col("x", "y") * RADIUS).round(2), name="character")
    edges = networks.edges(networks.links(book.tables, kind))
    nodes = nodes.join(places, on="name", maintain_order="left")
    return Network(f"{book.title}: {kind}", graph.is_directed(), nodes, edges)


def _by_chapter(tables: Tables, kind: str) -> pl.DataFrame:
    found = networks.links(tables, kind).drop_nulls("chapter")
    return found.group_by("source", "target", "chapter").len("weight").sort("chapter", "source", "target")


def graphml(network: Network) -> bytes:
    """Gephi shows `label`, and Cytoscape `name`."""
    nodes = network.nodes.with_columns(label="name")
    edges = network.ties.with_columns(pl.col("weight").cast(pl.Float64))
    columns = {"node": nodes.schema, "edge": edges.drop("source", "target").schema}
    keys = {owner: {name: f"{owner[0]}{at}" for at, name in enumerate(schema)} for owner, schema in columns.items()}
    for name in ("x", "y", "label"):  # Gephi knows these by their keys
        keys["node"][name] = name
    keys["edge"]["weight"] = "weight"

    def data(owner: str, row: dict[str, Any]) -> str:
        given = ((key, row[name]) for name, key in keys[owner].items() if row[name] is not None)
        return "".join(wrap("data", escape(_value(value)), key=key) for key, value in given)

    declared = [
        wrap("key", **{"id": keys[owner][name], "for": owner, "attr.name": name, "attr.type": _type(kind, "int")})
        for owner, schema in columns.items()
        for name, kind in schema.items()
    ]
    body = [wrap("desc", escape(network.title))]
    body += [wrap("node", data("node", row), id=row["name"]) for row in nodes.iter_rows(named=True)]
    body += [wrap("edge", data("edge", row), **_ends(row)) for row in edges.iter_rows(named=True)]
    graph = wrap("graph", _lines(body), edgedefault=network.direction)
    return _document(wrap("graphml", _lines([*declared, graph]), xmlns="http://graphml.graphdrawing.org/xmlns"))


def gexf(network: Network, by_chapter: pl.DataFrame | None = None) -> bytes:
    """With each edge's `weight` in each `chapter`, the graph is dynamic and its time is the chapter's number."""
    columns = network.nodes.drop("name", "x", "y").schema
    declared = [_gexf_attributes("node", columns)]
    if by_chapter is None:
        counts = network.edges.drop("source", "target", "weight").schema
        declared += [_gexf_attributes("edge", counts)] if counts else []
        edges = [
            wrap("edge", _gexf_values(row, counts), id=number, **_ends(row), weight=row["weight"])
            for number, row in enumerate(network.ties.iter_rows(named=True))
        ]
        nodes = _gexf_nodes(network.nodes, columns, {})
        time = {"mode": "static"}
    else:
        weight = wrap("attribute", id="weight", title="weight", type="double")
        declared.append(wrap("attributes", weight, **{"class": "edge", "mode": "dynamic"}))
        edges = _dynamic_edges(by_chapter)
        present = by_chapter.unpivot(["source", "target"], index="chapter").group_by("value")
        spells = {name: _spells(chapters) for name, chapters in present.agg(pl.col("chapter").unique().sort()).rows()}
        nodes = _gexf_nodes(network.nodes.filter(pl.col("name").is_in(list(spells))), columns, spells)
        time = {"mode": "dynamic", "timeformat": "integer"}
    body = _lines([*declared, wrap("nodes", _lines(nodes)), wrap("edges", _lines(edges))])
    meta = wrap("meta", wrap("creator", "Inquit") + wrap("description", escape(network.title)))
    graph = wrap("graph", body, defaultedgetype=network.direction, **time)
    return _document(wrap("gexf", _lines([meta, graph]), xmlns=GEXF, xmlns_viz=f"{GEXF}/viz", version="1.2"))


def _gexf_attributes(owner: str, columns: pl.Schema) -> str:
    declared = [
        wrap("attribute", id=f"a{at}", title=name, type=_type(kind, "integer"))
        for at, (name, kind) in enumerate(columns.items())
    ]
    return wrap("attributes", _lines(declared), **{"class": owner, "mode": "static"})


def _gexf_values(row: dict[str, Any], columns: pl.Schema) -> str:
    given = [(at, row[name]) for at, name in enumerate(columns) if row[name] not in (None, "")]
    values = "".join(wrap("attvalue", **{"for": f"a{at}", "value": _value(value)}) for at, value in given)
    return values and wrap("attvalues", values)


def _gexf_nodes(nodes: pl.DataFrame, columns: pl.Schema, spells: dict[str, str]) -> list[str]:
    """A node's area shows its total score."""
    totals = nodes.get_column("total", default=pl.zeros(nodes.height, eager=True))
    sizes = (5 + 35 * (totals / (totals.max() or 1)).sqrt()).round(1)
    written = []
    for row, size in zip(nodes.iter_rows(named=True), sizes, strict=True):
        look = wrap("viz:position", x=row["x"], y=row["y"], z=0) + wrap("viz:size", value=size)
        content = _gexf_values(row, columns) + spells.get(row["name"], "") + look
        written.append(wrap("node", content, id=row["name"], label=row["name"]))
    return written


def _dynamic_edges(by_chapter: pl.DataFrame) -> list[str]:
    """Each has its total weight too, for a reader that ignores time."""
    written = []
    pairs = by_chapter.group_by("source", "target", maintain_order=True).agg("chapter", "weight")
    for number, row in enumerate(pairs.iter_rows(named=True)):
        weights = "".join(
            f'<attvalue for="weight" value="{weight}" start="{chapter}" end="{chapter}"/>'
            for chapter, weight in zip(row["chapter"], row["weight"], strict=True)
        )
        content = wrap("attvalues", weights) + _spells(row["chapter"])
        written.append(wrap("edge", content, id=number, **_ends(row), weight=sum(row["weight"])))
    return written


def _spells(chapters: list[int]) -> str:
    """A spell for each unbroken run of the sorted chapters."""
    present = set(chapters)
    runs = zip(
        (first for first in chapters if first - 1 not in present),
        (last for last in chapters if last + 1 not in present),
        strict=True,
    )
    return wrap("spells", "".join(f'<spell start="{first}" end="{last}"/>' for first, last in runs))


def _ends(row: dict[str, Any]) -> dict[str, str]:
    return {"source": row["source"], "target": row["target"]}


def _type(kind: pl.DataType, integer: str) -> str:
    if kind.is_numeric():
        return integer if kind.is_integer() else "double"
    return "boolean" if kind == pl.Boolean else "string"


def _value(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _lines(elements: list[str]) -> str:
    return "\n".join(["", *elements, ""])


def _document(root: str) -> bytes:
    return f"{DECLARATION}{root}\n".encode()
