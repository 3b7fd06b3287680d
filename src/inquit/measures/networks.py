"""The character networks. Each is a count over links, and each link is a passage."""

from typing import TYPE_CHECKING, Any

import polars as pl

from inquit.core import views
from inquit.core.schemas import IS_THOUGHT
from inquit.core.sections import section_starts
from inquit.core.spans import containing, lookup, parts, texts, with_chapter
from inquit.core.tables import Tables
from inquit.errors import InquitError
from inquit.measures.components import SCORES, significance
from inquit.measures.evidence import evidence
from inquit.measures.kin import relations
from inquit.measures.selection import WHOLE, Selection
from inquit.measures.space import scenes

if TYPE_CHECKING:
    import networkx as nx

RANKED = ("cooccurrence", "dialogue", "discussion", "address")  # those in which `concentration` ranks people
KINDS = (*RANKED, "scene")
DIRECTED = ("discussion", "address")
TALK = ("all", "address", "third-party")
KIN = ("keep", "mark", "omit")  # what becomes of the ties between relatives
LINK = ("source", "target", "chapter", "start", "end")
PAUSE_WORDS = 100  # more narration than this between two turns ends a conversation
MOST_SHARED = 1_000_000  # links of co-occurrence; a paragraph with n people makes n(n - 1)/2


def links(tables: Tables, kind: str, part: Selection = WHOLE, talk: str = "all", kin: str = "keep") -> pl.DataFrame:
    """A row for each unit of weight on each edge, with its passage. An undirected link has `source` < `target`.

    Where they are marked, `kin` is the relation of `source` to `target`.
    """
    if kind == "cooccurrence":
        found = _shared_paragraphs(tables, part)
    elif kind == "scene":
        found = _shared_scenes(tables, part)
    else:
        found = part.keep(tables.derived({"dialogue": _exchanges, "discussion": _talk, "address": _addresses}[kind]))
    if kind == "discussion" and talk != "all":
        found = found.filter(pl.col("address") == (talk == "address"))
    if kin != "keep":
        found = _with_kin(tables, found)
    if kin == "omit":
        found = found.filter(pl.col("kin").is_null()).drop("kin")
    return found.filter(pl.col("source") != pl.col("target")).sort("start", "source", "target")


def _with_kin(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """Cousins who marry are marked as spouses, which `relations` lists first."""
    ties = tables.derived(relations).select(source="character", target="other", kin="relation")
    closest = ties.unique(["source", "target"], keep="first")
    return found.join(closest, on=["source", "target"], how="left", maintain_order="left")


def between(found: pl.DataFrame, source: str | None, target: str | None, *, directed: bool) -> pl.DataFrame:
    """The links from one character to another, or either way if undirected. None stands for anybody."""

    def runs(start: str, end: str) -> pl.Expr:
        named = [pl.col(side) == name for side, name in ((start, source), (end, target)) if name is not None]
        return pl.all_horizontal(True, *named)

    return found.filter(runs("source", "target") | (pl.lit(False) if directed else runs("target", "source")))


def edges(found: pl.DataFrame) -> pl.DataFrame:
    """The links counted by pair, heaviest first. Discussion is split into `address` and `third_party`."""
    counts = {"weight": pl.len()}
    if "address" in found.columns:
        counts |= {"address": pl.col("address").sum(), "third_party": pl.col("address").not_().sum()}
    pairs = found.group_by("source", "target").agg(count.cast(pl.Int32).alias(name) for name, count in counts.items())
    if "kin" in found.columns:
        pairs = pairs.join(found.select("source", "target", "kin").unique(), on=["source", "target"])
    return pairs.sort("weight", "source", "target", descending=[True, False, False])


def edges_of(tables: Tables, kind: str, part: Selection, talk: str, kin: str) -> pl.DataFrame:
    """The `edges` of these `links`. Ask for it as a derived table, since most views of a network begin with it."""
    return edges(links(tables, kind, part, talk, kin))


def network(tables: Tables, kind: str, part: Selection = WHOLE, talk: str = "all", kin: str = "keep") -> "nx.Graph":
    """The graph, with the most significant character first. Only co-occurrence has nodes without an edge."""
    import networkx as nx

    graph: nx.Graph = nx.DiGraph(kind=kind) if kind in DIRECTED else nx.Graph(kind=kind)
    for node in tables.derived(_nodes, kind, part, talk, kin).iter_rows(named=True):
        graph.add_node(node.pop("name"), **_known(node))
    for edge in tables.derived(edges_of, kind, part, talk, kin).iter_rows(named=True):
        graph.add_edge(edge.pop("source"), edge.pop("target"), **_known(edge))
    return graph


def _known(attributes: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in attributes.items() if value is not None}


def _nodes(tables: Tables, kind: str, part: Selection, talk: str, kin: str) -> pl.DataFrame:
    if kind == "cooccurrence":
        names = part.keep(tables.derived(_presences))["character"]
    else:
        weights = tables.derived(edges_of, kind, part, talk, kin)
        names = pl.concat([weights["source"], weights["target"]])
    cast = tables.derived(views.characters).drop("aliases", "mentions", "quotations")
    counts = tables.derived(significance, "book", "turns", part).select(*SCORES, name="character")
    return (
        names.unique()
        .to_frame("name")
        .join(counts, on="name", how="left")
        .join(cast, on="name", how="left", suffix="_label")
        .with_columns(pl.col(SCORES).fill_null(0), pl.col("gender").fill_null("unknown"))
        .sort("total", "name", descending=[True, False])
    )


def _presences(tables: Tables) -> pl.DataFrame:
    """Where each character is mentioned or speaks."""
    speech = parts(tables["quotations"].select("speaker", "depth", "parts")).select("start", character="speaker")
    present = pl.concat([tables["mentions"].select("start", "character"), speech]).drop_nulls()
    placed = present.with_columns(paragraph=containing(tables["paragraphs"], present["start"]))
    return with_chapter(placed.filter(pl.col("paragraph") >= 0), tables["chapters"])


def _shared_paragraphs(tables: Tables, part: Selection) -> pl.DataFrame:
    present = part.keep(tables.derived(_presences)).unique(["paragraph", "character"], keep="first")
    _check_crowding(present, "paragraph")
    pairs = present.select("paragraph", "chapter", source="character").join(
        present.select("paragraph", target="character"), on="paragraph"
    )
    pairs = pairs.filter(pl.col("source") < pl.col("target"))
    return pairs.hstack(tables["paragraphs"][pairs["paragraph"]]).select(LINK)


def _shared_scenes(tables: Tables, part: Selection) -> pl.DataFrame:
    """Summary happens nowhere, so nobody shares it."""
    present = part.keep(scenes.placed(scenes.usual(tables))).explode("characters").drop_nulls("characters")
    _check_crowding(present, "scene")
    others = present.select("scene", target="characters")
    pairs = present.rename({"characters": "source"}).join(others, on="scene")
    return pairs.filter(pl.col("source") < pl.col("target")).select(LINK)


def _check_crowding(present: pl.DataFrame, unit: str) -> None:
    people = present.group_by(unit).len()["len"].cast(pl.Int64)
    shared = (people * (people - 1) // 2).sum()
    if shared > MOST_SHARED:
        raise InquitError(
            f"The network would have {shared:,} links, and the limit is {MOST_SHARED:,}.",
            "Check that the text is divided into paragraphs, or choose fewer chapters.",
        )


def _exchanges(tables: Tables) -> pl.DataFrame:
    """Each turn of speech that answers the one before it in its section. Speech in a tale answers only that tale's."""
    quotations = tables["quotations"]
    turns = with_chapter(quotations.filter(pl.col("medium").ne_missing("letter"), ~IS_THOUGHT), tables["chapters"])
    tale = lookup(quotations.filter(pl.col("depth") == 0), "id", turns["start"])
    section = section_starts(tables).search_sorted(turns["start"], "right")
    turns = turns.with_columns(section=section, tale=pl.when(pl.col("depth") > 0).then(tale))
    before = pl.col("speaker", "start", "end").shift().over("section", "depth", "tale").name.prefix("last_")
    pairs = turns.with_columns(before).drop_nulls(["speaker", "last_speaker"])
    pauses = texts(tables.text, pairs.select(start="last_end", end="start"))
    return pairs.filter(views.word_count(pl.lit(pauses)) <= PAUSE_WORDS).select(
        source=pl.min_horizontal("speaker", "last_speaker"),
        target=pl.max_horizontal("speaker", "last_speaker"),
        chapter="chapter",
        start="last_start",
        end="end",
    )


def _talk(tables: Tables) -> pl.DataFrame:
    rows = tables.derived(evidence).filter(pl.col("component") == "DC")
    return rows.rename({"counterpart": "source", "character": "target"}).select(*LINK, "address")


def _addresses(tables: Tables) -> pl.DataFrame:
    turns = with_chapter(tables["quotations"].filter(pl.col("addressees").list.len() > 0), tables["chapters"])
    heard = turns.select("chapter", "start", "end", source="speaker", target=pl.col("addressees").list.unique())
    return heard.explode("target").select(LINK)
