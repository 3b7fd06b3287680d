"""A network as GEXF, whole and by chapter."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from inquit.core.ranges import runs
from inquit.core.tables import Tables
from inquit.export.formats import Options
from inquit.export.markup import escape, lines, wrap, xml_file
from inquit.export.networks import Network, chosen_networks, ends, type_name, value_text
from inquit.export.subject import Exportable
from inquit.measures import networks

GEXF = "http://www.gexf.net/1.2draft"


def files(book: Exportable, options: Options) -> Iterator[tuple[str, bytes]]:
    for kind, network in chosen_networks(book, options):
        yield f"{kind}.gexf", gexf(network)
        yield f"{kind}-by-chapter.gexf", gexf(network, _by_chapter(book.tables, kind))


def _by_chapter(tables: Tables, kind: str) -> pl.DataFrame:
    found = networks.links(tables, kind).drop_nulls("chapter")
    return found.group_by("source", "target", "chapter").len("weight").sort("chapter", "source", "target")


def gexf(network: Network, by_chapter: pl.DataFrame | None = None) -> bytes:
    """With each edge's `weight` in each `chapter`, the graph is dynamic and its time is the chapter's number."""
    columns = network.nodes.drop("name", "x", "y").schema
    declared = [_attributes("node", columns)]
    if by_chapter is None:
        counts = network.edges.drop("source", "target", "weight").schema
        declared += [_attributes("edge", counts)] if counts else []
        edges = [
            wrap("edge", _values(row, counts), id=number, **ends(row), weight=row["weight"])
            for number, row in enumerate(network.ties.iter_rows(named=True))
        ]
        nodes = _nodes(network.nodes, columns, {})
        time = {"mode": "static"}
    else:
        weight = wrap("attribute", id="weight", title="weight", type="double")
        declared.append(wrap("attributes", weight, **{"class": "edge", "mode": "dynamic"}))
        edges = _dynamic_edges(by_chapter)
        present = by_chapter.unpivot(["source", "target"], index="chapter").group_by("value")
        spells = {name: _spells(chapters) for name, chapters in present.agg(pl.col("chapter").unique().sort()).rows()}
        nodes = _nodes(network.nodes.filter(pl.col("name").is_in(list(spells))), columns, spells)
        time = {"mode": "dynamic", "timeformat": "integer"}
    body = lines([*declared, wrap("nodes", lines(nodes)), wrap("edges", lines(edges))])
    meta = wrap("meta", wrap("creator", "Inquit") + wrap("description", escape(network.title)))
    graph = wrap("graph", body, defaultedgetype=network.direction, **time)
    return xml_file(wrap("gexf", lines([meta, graph]), xmlns=GEXF, xmlns_viz=f"{GEXF}/viz", version="1.2"))


def _attributes(owner: str, columns: pl.Schema) -> str:
    declared = [
        wrap("attribute", id=f"a{at}", title=name, type=type_name(kind, "integer"))
        for at, (name, kind) in enumerate(columns.items())
    ]
    return wrap("attributes", lines(declared), **{"class": owner, "mode": "static"})


def _values(row: dict[str, Any], columns: pl.Schema) -> str:
    given = [(at, row[name]) for at, name in enumerate(columns) if row[name] not in (None, "")]
    values = "".join(wrap("attvalue", **{"for": f"a{at}", "value": value_text(value)}) for at, value in given)
    return values and wrap("attvalues", values)


def _nodes(nodes: pl.DataFrame, columns: pl.Schema, spells: dict[str, str]) -> list[str]:
    """A node's area shows its total score."""
    totals = nodes.get_column("total", default=pl.zeros(nodes.height, eager=True))
    sizes = (5 + 35 * (totals / (totals.max() or 1)).sqrt()).round(1)
    written = []
    for row, size in zip(nodes.iter_rows(named=True), sizes, strict=True):
        look = wrap("viz:position", x=row["x"], y=row["y"], z=0) + wrap("viz:size", value=size)
        content = _values(row, columns) + spells.get(row["name"], "") + look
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
        written.append(wrap("edge", content, id=number, **ends(row), weight=sum(row["weight"])))
    return written


def _spells(chapters: list[int]) -> str:
    """A spell for each unbroken run of the sorted chapters."""
    return wrap("spells", "".join(f'<spell start="{first}" end="{last}"/>' for first, last in runs(chapters)))
