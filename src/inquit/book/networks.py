"""A book's character networks, and their measures.

`kind` is cooccurrence, scene, dialogue, discussion or address. `chapters` and `within`, a table of spans, limit a
network to part of the book. `talk` limits the discussion network to `address` or to `third-party` talk.
`kin` says whether to `keep` the ties between relatives as they are, to `mark` them, or to `omit` them.
A drawing shows the `characters` that are given in place of the `top` ones, and the chapters `against` beside it.
"""

from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import captioned, chart, table
from inquit.book.choosing import chosen_people, chosen_ranges
from inquit.book.notes import direct_address
from inquit.core.options import Names, at_least_one, one_of, whole_number
from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.errors import UsageError
from inquit.measures import gender, networks
from inquit.measures.networks import DIRECTED, KIN, KINDS, TALK
from inquit.measures.selection import Chapters, Selection, Within, select

if TYPE_CHECKING:
    import altair as alt
    import networkx as nx

    from inquit.book import Book

Choice = tuple[str, Selection, str, str]


def _centrality(tables: Tables, choice: Choice, all_pairs: bool) -> pl.DataFrame:
    from inquit.measures.centrality import centrality

    return centrality(networks.network(tables, *choice), all_pairs)


def network(
    book: "Book",
    kind: str = "cooccurrence",
    chapters: Chapters = None,
    within: Within = None,
    talk: str = "all",
    kin: str = "keep",
) -> "nx.Graph":
    """A networkx graph of the characters, with a `weight` on each edge."""
    return networks.network(book.tables, *_choice(book, kind, chapters, within, talk, kin))


@table("edges", direct_address)
def edges(
    book: "Book",
    kind: str = "cooccurrence",
    chapters: Chapters = None,
    within: Within = None,
    talk: str = "all",
    kin: str = "keep",
) -> pl.DataFrame:
    """A network's edges, heaviest first."""
    return book.tables.derived(networks.edges_of, *_choice(book, kind, chapters, within, talk, kin)).clone()


@table("edge_passages", direct_address)
def edge_passages(
    book: "Book",
    kind: str = "dialogue",
    source: str | None = None,
    target: str | None = None,
    chapters: Chapters = None,
    within: Within = None,
    talk: str = "all",
    text: bool = True,
    kin: str = "keep",
) -> pl.DataFrame:
    """The passages behind an edge, one for each unit of its weight. Leave out a name to mean anybody."""
    choice = _choice(book, kind, chapters, within, talk, kin)
    rows = networks.links(book.tables, *choice)
    ends = [None if name is None else book.person(name) for name in (source, target)]
    rows = networks.between(rows, ends[0], ends[1], directed=choice[0] in DIRECTED)
    return rows.with_columns(texts(book.text, rows)) if text else rows


@table("centrality", direct_address)
def centrality(
    book: "Book",
    kind: str = "cooccurrence",
    chapters: Chapters = None,
    within: Within = None,
    talk: str = "all",
    all_pairs: bool = True,
    kin: str = "keep",
) -> pl.DataFrame:
    """Each character's degree, strength, betweenness, closeness, eigenvector centrality and PageRank.

    Without `all_pairs`, betweenness, closeness and eigenvector centrality are left out: they are slow for a cast
    of thousands.
    """
    return book.tables.derived(_centrality, _choice(book, kind, chapters, within, talk, kin), all_pairs).clone()


@table("networks", direct_address)
def network_measures(
    book: "Book",
    kind: str | None = None,
    chapters: Chapters = None,
    within: Within = None,
    talk: str = "all",
    hyperbolicity: bool = True,
    all_pairs: bool = True,
    kin: str = "keep",
) -> pl.DataFrame:
    """The size and shape of one network, or of each.

    `hyperbolicity` is slow for a cast of many hundreds. Without `all_pairs`, the path length is left out too.
    """
    from inquit.measures.topology import topology

    kinds = [kind] if kind is not None else KINDS if talk == "all" else ["discussion"]
    graphs = [book.network(each, chapters, within, talk, kin) for each in kinds]
    return pl.concat(
        topology(graph, hyperbolicity, all_pairs).select(pl.lit(graph.graph["kind"]).alias("network"), pl.all())
        for graph in graphs
    )


@table("gender_representation", direct_address)
def gender_representation(
    book: "Book",
    kind: str = "discussion",
    top: int = 10,
    chapters: Chapters = None,
    within: Within = None,
    talk: str = "all",
    kin: str = "keep",
) -> pl.DataFrame:
    """How far women and men are over-represented at the top of a directed network."""
    ranked = book.centrality(
        one_of("directed network", kind, DIRECTED), chapters, within, talk, all_pairs=False, kin=kin
    )
    return gender.representation(ranked, whole_number("top", top, 1))


@table("gender_attention", direct_address)
def gender_attention(
    book: "Book",
    kind: str = "discussion",
    chapters: Chapters = None,
    within: Within = None,
    talk: str = "all",
    kin: str = "keep",
) -> pl.DataFrame:
    """How much of a directed network runs from women to women, from women to men, and so on."""
    return gender.attention(book.network(one_of("directed network", kind, DIRECTED), chapters, within, talk, kin))


@table("layout", direct_address)
def layout(
    book: "Book",
    kind: str = "cooccurrence",
    chapters: Chapters = None,
    within: Within = None,
    seed: int = 0,
    talk: str = "all",
    kin: str = "keep",
) -> pl.DataFrame:
    """A position for each node of a network, from -1 to 1."""
    from inquit.measures.layout import layout

    return layout(book.network(kind, chapters, within, talk, kin), whole_number("seed", seed))


@table("poincare", direct_address)
def poincare(
    book: "Book",
    kind: str = "cooccurrence",
    chapters: Chapters = None,
    within: Within = None,
    seed: int = 0,
    talk: str = "all",
    kin: str = "keep",
) -> pl.DataFrame:
    """A network embedded in the Poincaré disk, the most central character first."""
    from inquit.measures.poincare import poincare

    return poincare(book.network(kind, chapters, within, talk, kin), whole_number("seed", seed))


@captioned("network", direct_address)
def network_chart(
    book: "Book",
    kind: str = "cooccurrence",
    top: int | None = 30,
    chapters: Chapters = None,
    within: Within = None,
    talk: str = "all",
    seed: int = 0,
    *,
    characters: Names | None = None,
    against: Chapters = None,
    kin: str = "keep",
) -> "alt.TopLevelMixin":
    """A drawing of a network's `top` most strongly tied characters; of all, if `top` is None."""
    from inquit.charts import networks as charts

    ranges = chosen_ranges(book, chapters, against)
    graphs = {heading: book.network(kind, part, within, talk, kin) for heading, part in ranges.items()}
    return charts.network(graphs, at_least_one("top", top), whole_number("seed", seed), chosen_people(book, characters))


@chart("cooccurrence_network")
def cooccurrence_chart(
    book: "Book",
    top: int | None = 30,
    chapters: Chapters = None,
    seed: int = 0,
    *,
    characters: Names | None = None,
    against: Chapters = None,
    kin: str = "keep",
) -> "alt.TopLevelMixin":
    """Who shares paragraphs with whom."""
    return book.network_chart("cooccurrence", top, chapters, seed=seed, characters=characters, against=against, kin=kin)


@chart("scene_network")
def scene_chart(
    book: "Book",
    top: int | None = 30,
    chapters: Chapters = None,
    seed: int = 0,
    *,
    characters: Names | None = None,
    against: Chapters = None,
    kin: str = "keep",
) -> "alt.TopLevelMixin":
    """Who is in a scene with whom."""
    return book.network_chart("scene", top, chapters, seed=seed, characters=characters, against=against, kin=kin)


@chart("dialogue_network")
def dialogue_chart(
    book: "Book",
    top: int | None = 30,
    chapters: Chapters = None,
    seed: int = 0,
    *,
    characters: Names | None = None,
    against: Chapters = None,
    kin: str = "keep",
) -> "alt.TopLevelMixin":
    """Who takes turns with whom."""
    return book.network_chart("dialogue", top, chapters, seed=seed, characters=characters, against=against, kin=kin)


@chart("discussion_network", direct_address)
def discussion_chart(
    book: "Book",
    top: int | None = 30,
    chapters: Chapters = None,
    talk: str = "all",
    seed: int = 0,
    *,
    characters: Names | None = None,
    against: Chapters = None,
    kin: str = "keep",
) -> "alt.TopLevelMixin":
    """Who talks about whom."""
    return book.network_chart(
        "discussion", top, chapters, talk=talk, seed=seed, characters=characters, against=against, kin=kin
    )


@chart("address_network")
def address_chart(
    book: "Book",
    top: int | None = 30,
    chapters: Chapters = None,
    seed: int = 0,
    *,
    characters: Names | None = None,
    against: Chapters = None,
    kin: str = "keep",
) -> "alt.TopLevelMixin":
    """Who speaks to whom."""
    return book.network_chart("address", top, chapters, seed=seed, characters=characters, against=against, kin=kin)


@chart("poincare", direct_address)
def poincare_chart(
    book: "Book",
    kind: str = "cooccurrence",
    top: int | None = 40,
    chapters: Chapters = None,
    seed: int = 0,
    talk: str = "all",
    kin: str = "keep",
) -> "alt.TopLevelMixin":
    """A network in the Poincaré disk, with labels for the `top` most strongly tied characters."""
    from inquit.charts import networks as charts

    graph = book.network(kind, chapters, talk=talk, kin=kin)
    embedding = book.poincare(kind, chapters, seed=seed, talk=talk, kin=kin)
    return charts.disk(graph, embedding, at_least_one("top", top))


def _choice(book: "Book", kind: str, chapters: Chapters, within: Within, talk: str, kin: str) -> Choice:
    kind, talk = one_of("network", kind, KINDS, {"scenes": "scene"}), one_of("kind of talk", talk, TALK)
    if talk != "all" and kind != "discussion":
        raise UsageError(f"The {kind} network has no kinds of talk.", "Use `talk` with the discussion network.")
    return kind, select(book.tables, chapters, within), talk, one_of("choice for kin", kin, KIN)
