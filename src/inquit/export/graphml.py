"""A network as GraphML."""

from collections.abc import Iterator
from typing import Any

import polars as pl
from lxml import etree

from inquit.export.formats import Options
from inquit.export.networks import Network, add_element, chosen_networks, ends, root_element, type_name, xml_bytes
from inquit.export.subject import Exportable

GRAPHML = "http://graphml.graphdrawing.org/xmlns"
KNOWN_TO_GEPHI = {"node": ("x", "y", "label"), "edge": ("weight",)}  # by their keys


def files(book: Exportable, options: Options) -> Iterator[tuple[str, bytes]]:
    for kind, network in chosen_networks(book, options):
        yield f"{kind}.graphml", graphml(network)


def graphml(network: Network) -> bytes:
    """Gephi shows `label`, and Cytoscape `name`."""
    nodes = network.nodes.with_columns(label="name")
    edges = network.ties.with_columns(pl.col("weight").cast(pl.Float64))
    root = root_element("graphml", GRAPHML)
    node_keys = _declare_keys(root, "node", nodes.schema)
    edge_keys = _declare_keys(root, "edge", edges.drop("source", "target").schema)
    graph = add_element(root, "graph", {"edgedefault": network.direction})
    add_element(graph, "desc", text=network.title)
    for row in nodes.iter_rows(named=True):
        _add_data(add_element(graph, "node", {"id": row["name"]}), row, node_keys)
    for row in edges.iter_rows(named=True):
        _add_data(add_element(graph, "edge", ends(row)), row, edge_keys)
    return xml_bytes(root)


def _declare_keys(root: etree._Element, owner: str, columns: pl.Schema) -> dict[str, str]:
    """Declare the attributes of the nodes or the edges, and return each column's key."""
    keys = {}
    for number, (name, kind) in enumerate(columns.items()):
        keys[name] = name if name in KNOWN_TO_GEPHI[owner] else f"{owner[0]}{number}"
        attributes = {"id": keys[name], "for": owner, "attr.name": name, "attr.type": type_name(kind, "int")}
        add_element(root, "key", attributes)
    return keys


def _add_data(owner: etree._Element, row: dict[str, Any], keys: dict[str, str]) -> None:
    for name, key in keys.items():
        if row[name] is not None:
            add_element(owner, "data", {"key": key}, row[name])
