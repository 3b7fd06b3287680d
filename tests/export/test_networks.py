import io
from xml.etree import ElementTree

import networkx as nx
import polars as pl
import pytest
from builder import build

from inquit.export.gexf import gexf
from inquit.export.graphml import graphml
from inquit.export.networks import Network

READERS = {"graphml": nx.read_graphml, "gexf": nx.read_gexf}


def weights(graph):
    return {(pair if graph.is_directed() else frozenset(pair)): data["weight"] for pair, data in graph.edges.items()}


@pytest.mark.parametrize("form", READERS)
def test_the_three_networks_are_read_by_networkx(book, tmp_path, form):
    folder = book.label_character("Zoë", "label", 'a "ward"').export(form, tmp_path / "out")
    for kind in ("cooccurrence", "dialogue", "discussion"):
        found = READERS[form](folder / f"{kind}.{form}")
        assert weights(found) == weights(book.network(kind)) != {}
        assert found.is_directed() == (kind == "discussion")
        zoe = found.nodes["Zoë"]
        assert (zoe["label"], zoe["label_label"], zoe["gender"], zoe["C"]) == ("Zoë", 'a "ward"', "female", 1)
        assert zoe["narrator"] is False
        places = [node["viz"]["position"] if form == "gexf" else node for node in found.nodes.values()]
        assert len({(place["x"] + 0.0, place["y"] + 0.0) for place in places}) == len(found)
    assert not (folder / f"address.{form}").exists()


def test_the_address_network_is_written_on_request(book, tmp_path):
    found = nx.read_graphml(book.export("graphml", tmp_path, networks="address") / "address.graphml")
    assert set(found.edges) == {("Hester", "Zoë"), ("Zoë", "Hester"), ("Giles", "Hester"), ("Giles", "Zoë")}


@pytest.mark.parametrize(("write", "form"), [(graphml, "graphml"), (gexf, "gexf")])
def test_names_are_escaped_and_an_edge_of_no_weight_is_left_out(write, form):
    names = ["Zoë", "Orme & Son", "<Giles>"]
    nodes = pl.DataFrame({"name": names, "gender": ["female", "unknown", "male"], "x": 0.0, "y": 0.0})
    edges = pl.DataFrame({"source": "Zoë", "target": names[1:], "weight": [2, 0]})
    content = write(Network("The Old Mill", False, nodes, edges))
    found = READERS[form](io.BytesIO(content))
    assert "Zoë".encode() in content and b"Orme &amp; Son" in content
    assert found.nodes["Orme & Son"]["gender"] == "unknown"
    assert list(found.edges(data="weight")) == [("Zoë", "Orme & Son", 2.0)]


def test_the_dynamic_graph_has_each_chapters_weight(tmp_path):
    together, apart = "[Hester] met [Giles].", "[Hester] met [Ruth]."
    book = build(f"# 1\n\n{together}\n\n{together}\n\n# 2\n\n{together}\n\n# 3\n\n{apart}\n\n# 4\n\n{together}")
    path = book.export("gexf", tmp_path) / "cooccurrence-by-chapter.gexf"
    found, values = nx.read_gexf(path), ElementTree.parse(path).find(".//{*}edge/{*}attvalues")
    assert [(value.get("start"), value.get("value")) for value in values] == [("1", "2"), ("2", "1"), ("4", "1")]
    assert found.graph["mode"] == "dynamic"
    assert found.edges["Hester", "Giles"]["weight"] == 4
    assert found.edges["Hester", "Giles"]["spells"] == [(1, 2), (4, 4)]
    assert (found.nodes["Hester"]["spells"], found.nodes["Ruth"]["spells"]) == ([(1, 4)], [(3, 3)])


@pytest.mark.parametrize("form", READERS)
def test_a_book_without_people_gives_empty_graphs(tmp_path, form):
    files = list(build("Rain fell.").export(form, tmp_path, networks="all").glob(f"*.{form}"))
    assert [len(READERS[form](file)) for file in files] == [0] * (5 if form == "graphml" else 10)
