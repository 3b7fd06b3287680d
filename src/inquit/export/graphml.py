"""A network as GraphML."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from inquit.export.formats import Options
from inquit.export.markup import escape, lines, wrap, xml_file
from inquit.export.networks import Network, chosen_networks, ends, type_name, value_text
from inquit.export.subject import Exportable


def files(book: Exportable, options: Options) -> Iterator[tuple[str, bytes]]:
    for kind, network in chosen_networks(book, options):
        yield f"{kind}.graphml", graphml(network)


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
        return "".join(wrap("data", escape(value_text(value)), key=key) for key, value in given)

    declared = [
        wrap("key", **{"id": keys[owner][name], "for": owner, "attr.name": name, "attr.type": type_name(kind, "int")})
        for owner, schema in columns.items()
        for name, kind in schema.items()
    ]
    body = [wrap("desc", escape(network.title))]
    body += [wrap("node", data("node", row), id=row["name"]) for row in nodes.iter_rows(named=True)]
    body += [wrap("edge", data("edge", row), **ends(row)) for row in edges.iter_rows(named=True)]
    graph = wrap("graph", lines(body), edgedefault=network.direction)
    return xml_file(wrap("graphml", lines([*declared, graph]), xmlns="http://graphml.graphdrawing.org/xmlns"))
