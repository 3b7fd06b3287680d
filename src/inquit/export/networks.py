"""What GraphML and GEXF share: a network with positions, and attributes whose types are declared."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl
from lxml import etree

from inquit.export.formats import Options, choose
from inquit.export.markup import legal
from inquit.export.subject import Exportable
from inquit.measures import networks

USUAL = ("cooccurrence", "dialogue", "discussion")
RADIUS = 500  # of the drawing, in the units of Gephi and Cytoscape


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


def chosen_networks(book: Exportable, options: Options) -> Iterator[tuple[str, Network]]:
    return ((kind, _network(book, kind)) for kind in choose("network", options.networks, networks.KINDS, USUAL))


def _network(book: Exportable, kind: str) -> Network:
    from inquit.measures.layout import layout

    graph = networks.network(book.tables, kind)
    people = [attributes | {"name": name} for name, attributes in graph.nodes(data=True)]
    nodes = pl.DataFrame(people, infer_schema_length=None) if people else pl.DataFrame(schema={"name": pl.String})
    nodes = nodes.rename({taken: f"{taken}_label" for taken in ("x", "y", "id", "label")}, strict=False)
    places = layout(graph).select((pl.col("x", "y") * RADIUS).round(2), name="character")
    edges = networks.edges(networks.links(book.tables, kind, kin="mark"))
    nodes = nodes.join(places, on="name", maintain_order="left")
    return Network(f"{book.title}: {kind}", graph.is_directed(), nodes, edges)


def ends(row: dict[str, Any]) -> dict[str, str]:
    return {"source": row["source"], "target": row["target"]}


def type_name(kind: pl.DataType, integer: str) -> str:
    if kind.is_numeric():
        return integer if kind.is_integer() else "double"
    return "boolean" if kind == pl.Boolean else "string"


def value_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else legal(str(value))


def root_element(name: str, namespace: str, **prefixed: str) -> etree._Element:
    """A document's root, in its default namespace. `prefixed` are its other namespaces."""
    namespaces: dict[Any, str] = {None: namespace, **prefixed}
    return etree.Element(etree.QName(namespace, name), nsmap=namespaces)


def add_element(
    parent: etree._Element, name: str, attributes: Mapping[str, object] | None = None, text: object = None
) -> etree._Element:
    """A new last child, in its parent's namespace unless `name` has its own."""
    tag = name if name.startswith("{") else etree.QName(parent.nsmap[None], name)
    child = etree.SubElement(parent, tag, {key: value_text(value) for key, value in (attributes or {}).items()})
    if text is not None:
        child.text = value_text(text)
    return child


def xml_bytes(root: etree._Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
