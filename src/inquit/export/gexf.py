"""A network as GEXF, whole and by chapter."""

from collections.abc import Iterator
from typing import Any

import polars as pl
from lxml import etree

from inquit.core.ranges import runs
from inquit.core.tables import Tables
from inquit.export.formats import Options
from inquit.export.networks import Network, add_element, chosen_networks, ends, root_element, type_name, xml_bytes
from inquit.export.subject import Exportable
from inquit.measures import networks

GEXF = "http://www.gexf.net/1.2draft"
VIZ = f"{GEXF}/viz"


def files(book: Exportable, options: Options) -> Iterator[tuple[str, bytes]]:
    for kind, network in chosen_networks(book, options):
        yield f"{kind}.gexf", gexf(network)
        yield f"{kind}-by-chapter.gexf", gexf(network, _by_chapter(book.tables, kind))


def _by_chapter(tables: Tables, kind: str) -> pl.DataFrame:
    found = networks.links(tables, kind).drop_nulls("chapter")
    return found.group_by("source", "target", "chapter").len("weight").sort("chapter", "source", "target")


def gexf(network: Network, by_chapter: pl.DataFrame | None = None) -> bytes:
    """With each edge's `weight` in each `chapter`, the graph is dynamic and its time is the chapter's number."""
    root = root_element("gexf", GEXF, viz=VIZ)
    root.set("version", "1.2")
    meta = add_element(root, "meta")
    add_element(meta, "creator", text="Inquit")
    add_element(meta, "description", text=network.title)
    graph = add_element(root, "graph", {"defaultedgetype": network.direction})
    if by_chapter is None:
        _fill_static(graph, network)
    else:
        _fill_dynamic(graph, network, by_chapter)
    return xml_bytes(root)


def _fill_static(graph: etree._Element, network: Network) -> None:
    graph.set("mode", "static")
    counts = network.edges.drop("source", "target", "weight").schema
    _declare_attributes(graph, "node", _node_columns(network.nodes))
    if counts:
        _declare_attributes(graph, "edge", counts)
    _add_nodes(graph, network.nodes, {})
    edges = add_element(graph, "edges")
    for number, row in enumerate(network.ties.iter_rows(named=True)):
        edge = add_element(edges, "edge", {"id": number, **ends(row), "weight": row["weight"]})
        _add_values(edge, row, counts)


def _fill_dynamic(graph: etree._Element, network: Network, by_chapter: pl.DataFrame) -> None:
    """Each edge has its total weight too, for a reader that ignores time."""
    graph.set("mode", "dynamic")
    graph.set("timeformat", "integer")
    _declare_attributes(graph, "node", _node_columns(network.nodes))
    declared = add_element(graph, "attributes", {"class": "edge", "mode": "dynamic"})
    add_element(declared, "attribute", {"id": "weight", "title": "weight", "type": "double"})

    appearances = by_chapter.unpivot(["source", "target"], index="chapter", value_name="name")
    chapters_of = dict(appearances.group_by("name").agg(pl.col("chapter").unique().sort()).rows())
    _add_nodes(graph, network.nodes.filter(pl.col("name").is_in(list(chapters_of))), chapters_of)

    edges = add_element(graph, "edges")
    pairs = by_chapter.group_by("source", "target", maintain_order=True).agg("chapter", "weight")
    for number, row in enumerate(pairs.iter_rows(named=True)):
        edge = add_element(edges, "edge", {"id": number, **ends(row), "weight": sum(row["weight"])})
        weights = add_element(edge, "attvalues")
        for chapter, weight in zip(row["chapter"], row["weight"], strict=True):
            add_element(weights, "attvalue", {"for": "weight", "value": weight, "start": chapter, "end": chapter})
        _add_spells(edge, row["chapter"])


def _node_columns(nodes: pl.DataFrame) -> pl.Schema:
    return nodes.drop("name", "x", "y").schema


def _declare_attributes(graph: etree._Element, owner: str, columns: pl.Schema) -> None:
    declared = add_element(graph, "attributes", {"class": owner, "mode": "static"})
    for number, (name, kind) in enumerate(columns.items()):
        add_element(declared, "attribute", {"id": f"a{number}", "title": name, "type": type_name(kind, "integer")})


def _add_values(owner: etree._Element, row: dict[str, Any], columns: pl.Schema) -> None:
    given = {f"a{number}": row[name] for number, name in enumerate(columns) if row[name] not in (None, "")}
    if given:
        values = add_element(owner, "attvalues")
        for key, value in given.items():
            add_element(values, "attvalue", {"for": key, "value": value})


def _add_nodes(graph: etree._Element, nodes: pl.DataFrame, chapters_of: dict[str, list[int]]) -> None:
    """A node's area shows its total score."""
    columns = _node_columns(nodes)
    totals = nodes.get_column("total", default=pl.zeros(nodes.height, eager=True))
    shares = totals / (totals.max() or 1)
    sizes = (5 + 35 * shares.sqrt()).round(1)
    listed = add_element(graph, "nodes")
    for row, size in zip(nodes.iter_rows(named=True), sizes, strict=True):
        node = add_element(listed, "node", {"id": row["name"], "label": row["name"]})
        _add_values(node, row, columns)
        if row["name"] in chapters_of:
            _add_spells(node, chapters_of[row["name"]])
        add_element(node, f"{{{VIZ}}}position", {"x": row["x"], "y": row["y"], "z": 0})
        add_element(node, f"{{{VIZ}}}size", {"value": size})


def _add_spells(owner: etree._Element, chapters: list[int]) -> None:
    """A spell for each unbroken run of the sorted chapters."""
    spells = add_element(owner, "spells")
    for first, last in runs(chapters):
        add_element(spells, "spell", {"start": first, "end": last})
