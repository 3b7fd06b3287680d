from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquit.measures import paths
from inquit.measures.centrality import centrality
from inquit.measures.inequality import gini
from inquit.measures.layout import layout
from inquit.measures.poincare import poincare
from inquit.measures.topology import topology


@st.composite
def graphs(draw, kinds=(nx.Graph, nx.DiGraph)):
    graph = draw(st.sampled_from(kinds))()
    names = "abcdefghij"[: draw(st.integers(1, 10))]
    graph.add_nodes_from(names)
    edge = st.tuples(st.sampled_from(names), st.sampled_from(names), st.integers(1, 6))
    for source, target, weight in draw(st.lists(edge, min_size=len(names), max_size=24)):
        if source != target:
            graph.add_edge(source, target, weight=weight, length=Fraction(1, weight))
    return graph


def named(graph):
    return nx.relabel_nodes(graph, str)


def column(frame, name):
    return dict(frame["character", name].rows())


@given(graphs())
def test_centralities_agree_with_networkx(graph):
    ours = centrality(graph)
    outward = graph.reverse() if graph.is_directed() else graph
    assert column(ours, "betweenness") == pytest.approx(nx.betweenness_centrality(graph, weight="length"))
    assert column(ours, "closeness") == pytest.approx(nx.closeness_centrality(outward, distance="length"))
    assert column(ours, "pagerank") == pytest.approx(nx.pagerank(graph, tol=1e-11, max_iter=999))
    assert column(ours, "strength") == dict(graph.degree(weight="weight"))


@given(graphs())
def test_leaving_out_the_costly_measures_changes_no_other(graph):
    assert centrality(graph, all_pairs=False).equals(centrality(graph).drop("betweenness", "closeness", "eigenvector"))
    shape = topology(graph, all_pairs=False)
    assert shape.equals(topology(graph).drop("path_length", "hyperbolicity"))
    assert shape["clustering"].item() == pytest.approx(nx.average_clustering(graph.to_undirected()))
    assert shape["transitivity"].fill_null(0).item() == pytest.approx(nx.transitivity(graph.to_undirected()))


def test_betweenness_is_the_same_in_blocks(monkeypatch):
    graph = named(nx.karate_club_graph())
    whole = centrality(graph)["betweenness"].to_list()
    monkeypatch.setattr(paths, "BLOCK", 500)
    assert centrality(graph)["betweenness"].to_list() == pytest.approx(whole)


def test_eigenvector_centrality_is_defined_on_a_disconnected_graph():
    graph = named(nx.karate_club_graph())
    expected = nx.eigenvector_centrality_numpy(graph, weight="weight")
    graph.add_edge("x", "y", weight=1)
    assert column(centrality(graph), "eigenvector") == pytest.approx(expected | {"x": 0, "y": 0})
    assert centrality(nx.Graph(["ab", "cd"]))["eigenvector"].to_list() == [0.5] * 4
    assert centrality(named(nx.empty_graph(2)))["eigenvector"].to_list() == [None, None]


@given(graphs([nx.Graph]))
def test_hyperbolicity_agrees_with_trying_every_four(graph):
    hops, gaps = dict(nx.shortest_path_length(graph)), [0]
    for component in nx.connected_components(graph):
        for a, b, c, d in combinations(component, 4):
            sums = sorted([hops[a][b] + hops[c][d], hops[a][c] + hops[b][d], hops[a][d] + hops[b][c]])
            gaps.append(sums[2] - sums[1])
    assert paths.hyperbolicity(paths.both_ways(graph).toarray() > 0) == max(gaps) / 2


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (nx.Graph(), {"nodes": 0, "edges": 0, "density": None, "components": 0, "clustering": None}),
        (nx.DiGraph(), {"nodes": 0, "reciprocity": None, "in_strength_gini": None}),
        (nx.empty_graph(1), {"density": None, "degree_gini": None, "path_length": None, "components": 1}),
        (nx.path_graph(2), {"density": 1, "centralization": None, "assortativity": None, "path_length": 1}),
        (nx.star_graph(4), {"centralization": 1, "assortativity": -1, "clustering": 0, "hyperbolicity": 0}),
        (nx.cycle_graph(12), {"centralization": 0, "degree_gini": 0, "hyperbolicity": 3, "reciprocity": None}),
        (nx.grid_2d_graph(5, 5), {"hyperbolicity": 4}),
        (nx.Graph(["ab", "bc", "de"]), {"components": 2, "largest_component_share": 0.6, "path_length": 4 / 3}),
        (nx.DiGraph(["ab", "ba", "bc"]), {"edges": 3, "density": 0.5, "reciprocity": 2 / 3}),
    ],
)
def test_the_shapes_of_small_graphs(graph, expected):
    assert topology(graph).select(list(expected)).row(0, named=True) == pytest.approx(expected)
    assert topology(graph, hyperbolicity=False).equals(topology(graph).drop("hyperbolicity"))


@given(st.lists(st.integers(0, 50), min_size=1).filter(any))
def test_gini_is_the_mean_absolute_difference(values):
    assert gini(values) == pytest.approx(
        sum(abs(a - b) for a in values for b in values) / (2 * len(values) * sum(values))
    )


@given(graphs())
def test_a_layout_is_bounded_and_seeded(graph):
    placed = layout(graph, seed=3)
    assert placed.equals(layout(graph, seed=3))
    assert np.abs(placed["x", "y"].to_numpy()).max() <= 1


def test_the_disk_has_the_hub_in_the_middle_and_each_household_to_one_side():
    graph = nx.Graph()
    for house in "abc":
        graph.add_weighted_edges_from((f"{house}{i}", f"{house}{j}", 4) for i, j in combinations(range(5), 2))
    graph.add_weighted_edges_from([("hub", name, 6) for name in graph])
    graph.add_node("hermit")
    disk = poincare(graph)
    assert disk["character"][[0, -1]].to_list() == ["hub", "hermit"]
    assert disk["radius"].max() < 1 and disk["radius"][-1] is None
    houses = "".join(name[0] for name in disk[1:-1].sort("angle")["character"])
    assert sum(a != b for a, b in zip(houses, houses[1:] + houses[0], strict=True)) == 3
    assert disk.equals(poincare(graph)) and not disk.equals(poincare(graph, seed=1))


AUTHORS = {
    "n_nodes": "nodes",
    "n_edges": "edges",
    "degree_std": "degree_sd",
    "degree_centralization": "centralization",
    "clustering_avg": "clustering",
    "avg_path_length": "path_length",
    "n_components": "components",
    "largest_component_frac": "largest_component_share",
}


def test_the_authors_statistics_follow_from_their_graphs(shared):
    folder = shared("significance") / "networks"
    undirected = pl.read_csv(folder / "corpus_global_stats.csv").rename(AUTHORS)
    directed = pl.read_csv(folder / "dc_global_stats.csv").rename(AUTHORS, strict=False)
    rows = undirected.to_dicts() + directed.with_columns(graph_type=pl.lit("discussion")).to_dicts()
    assert len(rows) == 9
    for row in rows:
        ours = topology(nx.read_graphml(folder / f"{row['novel']}_{row['graph_type']}.graphml")).row(0, named=True)
        common = ours.keys() & row.keys()
        assert len(common) in (7, 14)
        assert {name: ours[name] for name in common} == pytest.approx({name: row[name] for name in common}, abs=1e-6)
        assert ours["hyperbolicity"] >= row.get("delta_max", 0)  # theirs is the greatest in a sample


def test_the_authors_centralities_follow_from_their_graphs(shared):
    folder = shared("significance") / "networks"
    for (novel,), theirs in pl.read_csv(folder / "dc_node_stats.csv").group_by("novel"):
        ours = centrality(nx.read_graphml(folder / f"{novel}_discussion.graphml"))
        for name in ("in_strength", "out_strength", "in_degree", "out_degree", "pagerank"):
            assert column(ours, name) == pytest.approx(column(theirs, name), abs=1e-4)  # they stop iterating early
