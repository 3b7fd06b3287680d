"""The measures of one book that a corpus compares: each is one number, or null where the book has none."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

import polars as pl

from inquit.book import Book
from inquit.core.options import one_of
from inquit.core.schemas import COMPONENTS
from inquit.core.spans import containing
from inquit.measures.components import COMPONENT_NAMES
from inquit.measures.gender import KNOWN, RANKINGS
from inquit.measures.space.passages import SETTINGS
from inquit.measures.voices import BOOK
from inquit.measures.words import body_words
from inquit.readers.lexicon import DIMENSIONS

Values = Iterator[tuple[str, Any]]

NETWORKS = {"cooccurrence": "co-occurrence", "dialogue": "dialogue", "discussion": "discussion"}
CENTRALITIES = {"pagerank": "PageRank", "eigenvector": "eigenvector", "degree": "degree", "betweenness": "betweenness"}
# The paper's short names, each with its network and centrality.
RANKS = {
    "PRco": ("cooccurrence", "pagerank"),
    "EVco": ("cooccurrence", "eigenvector"),
    "PRdi": ("dialogue", "pagerank"),
    "EVdi": ("dialogue", "eigenvector"),
}
SCORES = COMPONENT_NAMES | {rank: f"{NETWORKS[kind]} {CENTRALITIES[of]}" for rank, (kind, of) in RANKS.items()}
PAIRS = (("N", "PRco"), ("N", "EVco"), ("C", "PRdi"), ("C", "EVdi"), ("N", "C"), ("PRco", "PRdi"))
CONCENTRATED = (*COMPONENTS, "PRco", "PRdi")
INEQUALITIES = {"gini": "Gini coefficient", "top1_share": "Leader’s share", "top1_vs_top2": "Leader over second"}
_UNDIRECTED = ("degree_gini", "centralization", "clustering", "assortativity", "path_length")
_DIRECTED = ("in_strength_gini", "out_strength_gini", "reciprocity")
SHAPES = [
    (kind, statistic)
    for kind in NETWORKS
    for statistic in ("nodes", "edges", "density", *(_DIRECTED if kind == "discussion" else _UNDIRECTED))
]
COUNTS = {
    "words": "Words",
    "chapters": "Chapters",
    "characters": "Characters",
    "quotations": "Quotations",
    "speakers": "Speakers",
    "addressees": "Addressees, over all quotations",
    "mentions": "Characters mentioned, over all quotations",
    "passages": "Passages with a score",
} | {
    f"{setting}_{speech}": f"{setting.capitalize()} passages {words}"
    for setting in SETTINGS
    for speech, words in (("dialogue", "with dialogue"), ("no_dialogue", "without dialogue"))
}
_BY_GENDER = {
    **{f"talk_{a}_{b}": f"Share of discussion from {a} to {b} characters" for a, b in product(KNOWN, KNOWN)},
    "talk_ratio": "Women’s discussion of men over men’s of women",
    **{f"top_{of}_{who}": f"Top ten by {of.replace('_', '-')}: {who} ratio" for of in RANKINGS for who in KNOWN},
}
_BY_SHAPE = {f"{kind}_{of}": f"{NETWORKS[kind].capitalize()} network: {of.replace('_', ' ')}" for kind, of in SHAPES}
# These include direct address, as the paper does. Each has a twin without it, whose name has this prefix.
_OF_DISCUSSION = _BY_GENDER | {name: label for name, label in _BY_SHAPE.items() if name.startswith("discussion")}
THIRD_PARTY = "third_party_"
MEASURES = {
    "domestic_share": "Share of passages that are domestic",
    "speech_share": "Share of words that are in quotations",
    "female_speech": "Women’s share of women’s and men’s speech",
    "female_cast": "Women’s share of the women and men in the cast",
    "domestic_mean": "Mean probability of a domestic setting",
    "trash_share": "Share of passages that are trash",
    "attributed_share": "Share of quotations with a known speaker",
    "first_person_share": "Share of words in stretches told by an I",
    **{name: f"Mean {name}" for name in DIMENSIONS},
    **COUNTS,
    **{f"{of}_{score}": f"{what} in {SCORES[score]}" for of, what in INEQUALITIES.items() for score in CONCENTRATED},
    **_BY_GENDER,
    **{f"same_{a}_{b}": f"Same leader in {SCORES[a]} and {SCORES[b]}" for a, b in PAIRS},
    **{f"rho_{of}": f"Correlation of {name} in co-occurrence and dialogue" for of, name in CENTRALITIES.items()},
    **{f"rho_{a}_{b}": f"Correlation of {SCORES[a]} and {SCORES[b]}" for a, b in product(COMPONENTS, RANKS)},
    **_BY_SHAPE,
    **{THIRD_PARTY + name: f"{label}, without direct address" for name, label in _OF_DISCUSSION.items()},
}
WHOLE_NUMBERS = (*COUNTS, *(name for name in MEASURES if name.endswith(("_nodes", "_edges"))))


def with_talk(name: str, talk: str) -> str:
    """The name of a measure as it is with `all` talk, or with `third-party` talk alone."""
    talk = one_of("kind of talk", talk, ("all", "third-party"))
    return THIRD_PARTY + name if talk != "all" and name in _OF_DISCUSSION else name


def measure(book: Book) -> dict[str, float | None]:
    """The book's value of each of `MEASURES`."""
    found = dict(pair for part in (_text, _space, _ranks, _inequality, _discussion, _shapes) for pair in part(book))
    return {name: None if found[name] is None or math.isnan(found[name]) else float(found[name]) for name in MEASURES}


def _text(book: Book) -> Values:
    words, quotations, cast = book.tables.derived(body_words), book.quotations, book.characters
    spoken = words.drop_nulls("quotation").join(cast.select("gender", character="name"), on="character", how="left")
    yield from {
        "words": words.height,
        "chapters": book.tables["chapters"].height,
        "characters": cast.height,
        "quotations": quotations.height,
        "speakers": quotations["speaker"].drop_nulls().n_unique(),
        "addressees": quotations["addressees"].list.len().sum(),
        "mentions": quotations["mentions"].list.len().sum(),
        "speech_share": words["quotation"].is_not_null().mean(),
        "attributed_share": quotations["speaker"].is_not_null().mean(),
        "first_person_share": pl.Series(containing(book.tables["narrators"], words["start"]) >= 0).mean(),
        "female_speech": _female_share(spoken),
        "female_cast": _female_share(cast.filter(kind="person")),
    }.items()
    yield from book.emotion_dynamics(BOOK).select("dimension", "word_mean").iter_rows()


def _female_share(rows: pl.DataFrame) -> Any:
    return (rows.filter(pl.col("gender").is_in(KNOWN))["gender"] == "female").mean()


def _space(book: Book) -> Values:
    whole = book.domesticity().row(0, named=True)
    yield from {"domestic_share": whole["share"], "domestic_mean": whole["mean"], "passages": whole["passages"]}.items()
    yield "trash_share", whole["trash"] / (whole["trash"] + whole["passages"]) if whole["trash"] else 0
    for row in book.dialogue_space().iter_rows(named=True):
        yield from ((f"{row['setting']}_{speech}", row[speech]) for speech in ("dialogue", "no_dialogue"))


def _ranks(book: Book) -> Values:
    """A correlation is over the characters in the networks that it compares. A shared lead counts as agreement."""
    scores = book.characters.select(character="name")
    scores = scores.join(book.significance("book").select("character", *COMPONENTS), on="character", how="left")
    scores = scores.with_columns(pl.col(COMPONENTS).fill_null(0))
    for kind in ("cooccurrence", "dialogue"):
        own = book.centrality(kind).select("character", pl.col(*CENTRALITIES).name.prefix(f"{kind}_"))
        scores = scores.join(own, on="character", how="left")
    scores = scores.with_columns(pl.col(f"{kind}_{of}").alias(rank) for rank, (kind, of) in RANKS.items())
    leaders = {
        name: set(scores.filter(pl.col(name) == pl.col(name).max(), pl.col(name) > 0)["character"]) for name in SCORES
    }
    for a, b in PAIRS:
        yield f"same_{a}_{b}", bool(leaders[a] & leaders[b]) if leaders[a] and leaders[b] else None
    for of in CENTRALITIES:
        yield f"rho_{of}", _spearman(scores, f"cooccurrence_{of}", f"dialogue_{of}")
    for a, b in product(COMPONENTS, RANKS):
        yield f"rho_{a}_{b}", _spearman(scores, a, b)


def _spearman(scores: pl.DataFrame, first: str, second: str) -> float | None:
    """Two people always correlate perfectly, so it takes three."""
    pairs = scores.select(pl.col(first, second).cast(pl.Float64).round(10)).drop_nulls()
    return pairs.select(pl.corr(pl.col(first).rank(), pl.col(second).rank())).item() if pairs.height > 2 else None


def _inequality(book: Book) -> Values:
    rows = {row["measure"]: row for row in book.concentration().iter_rows(named=True)}
    for score, of in product(CONCENTRATED, INEQUALITIES):
        yield f"{of}_{score}", rows[f"pagerank_{RANKS[score][0]}" if score in RANKS else score][of]


def _discussion(book: Book) -> Values:
    for talk in ("all", "third-party"):
        found = [*_gender(book, talk), *_shape(book, "discussion", talk)]
        yield from ((with_talk(name, talk), value) for name, value in found)


def _gender(book: Book, talk: str) -> Values:
    for of, who, ratio in book.gender_representation(talk=talk).select("measure", "gender", "ratio").iter_rows():
        yield f"top_{of}_{who}", ratio
    attention = book.gender_attention(talk=talk)
    yield from ((f"talk_{a}_{b}", share) for a, b, share in attention.select("source", "target", "share").iter_rows())
    yield "talk_ratio", attention.filter(source="female", target="male")["ratio"].item()


def _shapes(book: Book) -> Values:
    yield from _shape(book, "cooccurrence")
    yield from _shape(book, "dialogue")


def _shape(book: Book, kind: str, talk: str = "all") -> Values:
    row = book.network_measures(kind, talk=talk, hyperbolicity=False).row(0, named=True)
    return ((f"{kind}_{of}", row[of]) for network, of in SHAPES if network == kind)
