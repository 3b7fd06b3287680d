import re
from itertools import combinations

import networkx as nx
import polars as pl
import pytest
from builder import build
from places.sample import sample_book

from inquit.book import Book
from inquit.book.catalogue import offered
from inquit.charts import labels, networks, theme
from inquit.charts.evaluation import against_gold
from inquit.errors import UsageError
from inquit.measures.poincare import poincare

OURS = [
    name
    for name, method in offered(Book, "chart").items()
    if method.__module__.endswith((".networks", ".significance"))
]
STORY = "[Zoë] <met:A> [Orme & Son].\n\n{Zoë>Giles: [You] saw [Ruth].}\n\n{Giles>Zoë: [She=Ruth] left.}"


@pytest.fixture(scope="module")
def book():
    return build(STORY, female=["Zoë"])


def rows(chart):
    return [row for values in theme.spec(chart)["datasets"].values() for row in values]


@pytest.mark.parametrize("name", OURS)
def test_every_chart_draws_and_its_rows_lead_to_passages(book, name):
    book = sample_book() if name == "scene_network" else book  # the story has no scenes
    chart = book.chart(name)
    people = {row["character"] for row in rows(chart) if "character" in row}
    assert people and people <= set(book.characters["name"])
    assert max(people) in theme.render(chart, "svg").decode()
    if name.endswith("network"):
        edges = [row for row in rows(chart) if "source" in row]
        kind = name.removesuffix("_network")
        assert edges and all(book.edge_passages(kind, e["source"], e["target"]).height == e["weight"] for e in edges)


@pytest.mark.parametrize("name", OURS)
def test_a_book_with_nobody_in_it_gets_a_notice(name):
    assert [list(row) for row in rows(build("Rain fell.").chart(name))] == [["reason"]]


def test_a_bar_is_as_long_as_its_evidence(book):
    bars = [row for row in rows(book.chart("significance")) if "component" in row]
    assert bars and all(book.evidence(bar["character"], bar["component"]).height == bar["count"] for bar in bars)


@pytest.mark.parametrize("name", ["significance", "prominence", "cooccurrence_network"])
def test_a_chart_says_when_it_leaves_people_out(book, name):
    assert b"The leading 1 of 4 characters" in theme.render(book.chart(name, top=1))


@pytest.mark.parametrize("name", ["significance", "prominence", "cooccurrence_network"])
def test_a_chart_draws_the_characters_who_are_chosen(book, name):
    chart = book.chart(name, top=1, characters="ruth, Giles")
    assert {row["character"] for row in rows(chart) if "character" in row} == {"Ruth", "Giles"}
    assert "2 chosen of 4 characters" in theme.spec(chart)["title"]["subtitle"][0]


@pytest.fixture(scope="module")
def two_chapters():
    exchange = "{Zoë>Giles: Yes.}\n\n{Giles>Zoë: No.}\n\n"
    return build(f"# One\n\n{exchange * 4}# Two\n\n{exchange}{{Ruth>Zoë: Hush.}}")


def test_two_ranges_of_bars_share_one_scale(two_chapters):
    chart = two_chapters.significance_chart(chapters=1, against=2)
    panels = theme.spec(chart)["hconcat"]
    assert [panel["title"]["text"] for panel in panels] == ["Chapter One", "Chapter Two"]
    assert [panel["layer"][0]["encoding"]["x"]["scale"]["domain"] for panel in panels] == [[0, 4], [0, 4]]
    assert b"chapter One against chapter Two" in theme.render(chart)


def test_two_ranges_of_a_network_share_places_and_widths(two_chapters):
    chart = two_chapters.dialogue_chart(chapters=1, against=2)
    nodes = {(row["character"], row["side"]): row for row in rows(chart) if "strength" in row}
    assert set(nodes) == {("Zoë", 0), ("Giles", 0), ("Zoë", 1), ("Giles", 1), ("Ruth", 1)}
    assert (nodes["Zoë", 0]["x"], nodes["Zoë", 0]["y"]) == (nodes["Zoë", 1]["x"], nodes["Zoë", 1]["y"])
    assert nodes["Zoë", 0]["size"] > nodes["Zoë", 1]["size"]
    widths = {row["weight"]: row["width"] for row in rows(chart) if "source" in row}
    assert widths[7] == 6 > 2 > widths[1]
    assert b"Chapter Two" in theme.render(chart)


def test_a_networks_labels_keep_their_halo_in_a_file(book):
    assert re.search(r'<text[^>]* stroke="white"[^>]*>Ruth<', theme.render(book.chart("cooccurrence_network")).decode())


def test_a_chart_is_valid_as_a_notebook_shows_it(book):
    import vl_convert

    assert "Orme &amp; Son" in vl_convert.vegalite_to_svg(book.chart("significance").to_dict(validate=True))


@pytest.mark.parametrize(("ending", "start"), [("svg", b"<svg"), ("PDF", b"%PDF"), ("png", b"\x89PNG")])
def test_a_chart_is_saved_in_the_format_of_its_ending(book, tmp_path, ending, start):
    assert theme.save(book.chart("significance"), tmp_path / f"a b.{ending}").read_bytes().startswith(start)


def test_an_unknown_format_writes_nothing(book, tmp_path):
    with pytest.raises(UsageError, match="svg, pdf, png"):
        theme.save(book.chart("significance"), tmp_path / "chart.jpg")
    assert not list(tmp_path.iterdir())


def test_a_name_stays_text_in_a_drawing(book):
    assert b"Orme &amp; Son" in theme.render(book.chart("cooccurrence_network"))


def test_no_labels_collide_in_a_cast_of_150():
    graph = nx.relabel_nodes(nx.barabasi_albert_graph(150, 3, seed=1), "Mrs. Wickerby {}".format)
    nx.set_edge_attributes(graph, 1, "weight")
    graph.graph["kind"] = "dialogue"
    for chart, least in (
        (networks.network({"": graph}, None), 150),
        (networks.disk(graph, poincare(graph, epochs=10), 40), 30),
    ):
        placed = [row for row in rows(chart) if row.get("label")]
        assert len(placed) >= least
        for one, other in combinations(placed, 2):
            room = (labels.text_width(one["label"]) + labels.text_width(other["label"])) / 2
            assert abs(one["label_x"] - other["label_x"]) >= room - 1 or abs(one["label_y"] - other["label_y"]) >= 12


def test_predictions_are_drawn_against_gold():
    pairs = pl.DataFrame({"chapter": [1, 2, 3], "gold": [2, 2, 9], "predicted": [1, 1, 0]})
    chart = against_gold(pairs.with_columns(character=pl.lit("Ann"), component=pl.lit("DC")), "The Old Mill")
    assert [(row["cases"], row["chapter"]) for row in rows(chart)] == [(2, None), (1, 3)]
    assert b"Discussion by others" in theme.render(chart)
