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
from inquit.measures.characterisation import traits_with_gender
from inquit.measures.components import COMPONENT_NAMES
from inquit.measures.gender import KNOWN, RANKINGS
from inquit.measures.space.passages import SETTINGS
from inquit.measures.voices import BOOK, SPOKEN, grouped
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
SCORES = COMPONENT_NAMES | {
    rank: f"{NETWORKS[kind]} {CENTRALITIES[centrality]}" for rank, (kind, centrality) in RANKS.items()
}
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
    **{
        f"talk_{source}_{target}": f"Share of discussion from {source} to {target} characters"
        for source, target in product(KNOWN, KNOWN)
    },
    "talk_ratio": "Women’s discussion of men over men’s of women",
    **{
        f"top_{ranking}_{gender}": f"Top ten by {ranking.replace('_', '-')}: {gender} ratio"
        for ranking, gender in product(RANKINGS, KNOWN)
    },
}
_BY_SHAPE = {
    f"{kind}_{statistic}": f"{NETWORKS[kind].capitalize()} network: {statistic.replace('_', ' ')}"
    for kind, statistic in SHAPES
}
# These include direct address, as the paper does. Each has a twin without it, whose name has this prefix.
_OF_DISCUSSION = _BY_GENDER | {name: label for name, label in _BY_SHAPE.items() if name.startswith("discussion")}
THIRD_PARTY = "third_party_"
# For each gender, as in `female_time_at_home`.
OF_WHEREABOUTS = {
    "time_at_home": "share of their scenes that is at home",
    "speech_at_home": "share of their speech that is at home",
    "mobility": "journeys for every 1,000 mentions",
}
MEASURES = {
    "domestic_share": "Share of passages that are domestic",
    "speech_share": "Share of words that are in quotations",
    "thought_share": "Share of the narration that is characters’ thought",
    "free_share": "Share of the narration that is free indirect or free direct",
    "reported_speech_share": "Share of the narration that is reported speech",
    "viewpoint_share": "Leader’s share of all thought",
    "female_thought": "Women’s share of women’s and men’s thought",
    "female_speech": "Women’s share of women’s and men’s speech",
    "female_characterisation": "Women’s share of women’s and men’s characterisation",
    "female_cast": "Women’s share of the women and men in the cast",
    "domestic_mean": "Mean probability of a domestic setting",
    "undecided_share": "Share of passages that are undecided",
    "home_share": "Share of scenes, by length, that is set at home",
    "summary_share": "Share of words that are in summary",
    **{
        f"{gender}_{name}": f"{gender.capitalize()} characters: {label}"
        for name, label in OF_WHEREABOUTS.items()
        for gender in KNOWN
    },
    "trash_share": "Share of passages that are trash",
    "attributed_share": "Share of quotations with a known speaker",
    "first_person_share": "Share of words in stretches told by an I",
    **{name: f"Mean {name}" for name in DIMENSIONS},
    **COUNTS,
    **{
        f"{statistic}_{score}": f"{label} in {SCORES[score]}"
        for statistic, label in INEQUALITIES.items()
        for score in CONCENTRATED
    },
    **_BY_GENDER,
    **{f"same_{a}_{b}": f"Same leader in {SCORES[a]} and {SCORES[b]}" for a, b in PAIRS},
    **{
        f"rho_{centrality}": f"Correlation of {label} in co-occurrence and dialogue"
        for centrality, label in CENTRALITIES.items()
    },
    **{
        f"rho_{component}_{rank}": f"Correlation of {SCORES[component]} and {SCORES[rank]}"
        for component, rank in product(COMPONENTS, RANKS)
    },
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
    parts = (_text, _thought, _space, _whereabouts, _ranks, _inequality, _discussion, _shapes)
    found = dict(pair for part in parts for pair in part(book))
    return {name: _number(found[name]) for name in MEASURES}


def _number(value: float | None) -> float | None:
    return None if value is None or math.isnan(value) else float(value)


def _text(book: Book) -> Values:
    words, quotations, cast = book.tables.derived(body_words), book.quotations, book.characters
    spoken = words.filter(SPOKEN).join(cast.select("gender", character="name"), on="character", how="left")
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
        "female_characterisation": _female_share(traits_with_gender(book.tables)),
        "female_cast": _female_share(cast.filter(kind="person")),
    }.items()
    yield from book.emotion_dynamics(BOOK).select("dimension", "word_mean").iter_rows()


def _thought(book: Book) -> Values:
    """A book that was analysed before thought was looked for has none of these."""
    names = ("thought_share", "free_share", "reported_speech_share", "viewpoint_share", "female_thought")
    if "reported" not in book.tables:
        yield from dict.fromkeys(names).items()
        return
    narration = book.tables.derived(body_words).filter(~SPOKEN)
    is_free = containing(book.tables["reported"].filter(form="free"), narration["start"]) >= 0
    yield "thought_share", narration["thought"].mean()
    yield "free_share", pl.Series(is_free).mean()
    yield "reported_speech_share", (narration["reported"] & ~narration["thought"]).mean()
    yield "viewpoint_share", book.point_of_view(by="book")["of_thought"].max()
    yield "female_thought", _female_share(grouped(book.tables, "thought", "gender").select(gender="voice"))


def _female_share(rows: pl.DataFrame) -> Any:
    return (rows.filter(pl.col("gender").is_in(KNOWN))["gender"] == "female").mean()


def _space(book: Book) -> Values:
    whole = book.domesticity().row(0, named=True)
    yield from {"domestic_share": whole["share"], "domestic_mean": whole["mean"], "passages": whole["passages"]}.items()
    yield from {"undecided_share": whole["undecided"], "home_share": whole["at_home"]}.items()
    yield "summary_share", whole["summary"]
    trash = whole["trash"]
    yield "trash_share", trash / (trash + whole["passages"]) if trash else 0
    for row in book.dialogue_space().iter_rows(named=True):
        for speech in ("dialogue", "no_dialogue"):
            yield f"{row['setting']}_{speech}", row[speech]


def _whereabouts(book: Book) -> Values:
    at_home, mobility = book.at_home("gender"), book.mobility("gender")
    for gender in KNOWN:
        yield f"{gender}_time_at_home", at_home.filter(gender=gender)["presence_at_home"].first()
        yield f"{gender}_speech_at_home", at_home.filter(gender=gender)["speech_at_home"].first()
        yield f"{gender}_mobility", mobility.filter(gender=gender)["mobility"].first()


def _ranks(book: Book) -> Values:
    """A correlation is over the characters in the networks that it compares. A shared lead counts as agreement."""
    scores = book.characters.select(character="name")
    scores = scores.join(book.significance("book").select("character", *COMPONENTS), on="character", how="left")
    scores = scores.with_columns(pl.col(COMPONENTS).fill_null(0))
    for kind in ("cooccurrence", "dialogue"):
        own = book.centrality(kind).select("character", pl.col(*CENTRALITIES).name.prefix(f"{kind}_"))
        scores = scores.join(own, on="character", how="left")
    for rank, (kind, centrality) in RANKS.items():
        scores = scores.with_columns(pl.col(f"{kind}_{centrality}").alias(rank))
    for first, second in PAIRS:
        yield f"same_{first}_{second}", _same_leader(scores, first, second)
    for centrality in CENTRALITIES:
        yield f"rho_{centrality}", _spearman(scores, f"cooccurrence_{centrality}", f"dialogue_{centrality}")
    for component, rank in product(COMPONENTS, RANKS):
        yield f"rho_{component}_{rank}", _spearman(scores, component, rank)


def _same_leader(scores: pl.DataFrame, first: str, second: str) -> bool | None:
    """Whether two scores put the same character first. None if either puts nobody there."""
    by_first, by_second = _leaders(scores, first), _leaders(scores, second)
    if not by_first or not by_second:
        return None
    return bool(by_first & by_second)


def _leaders(scores: pl.DataFrame, name: str) -> set[str]:
    score = pl.col(name)
    return set(scores.filter(score == score.max(), score > 0)["character"])


def _spearman(scores: pl.DataFrame, first: str, second: str) -> float | None:
    """Two people always correlate perfectly, so it takes three."""
    pairs = scores.select(pl.col(first, second).cast(pl.Float64).round(10)).drop_nulls()
    if pairs.height < 3:
        return None
    ranks = pairs.select(pl.all().rank())
    return ranks.select(pl.corr(first, second)).item()


def _inequality(book: Book) -> Values:
    rows = {row["measure"]: row for row in book.concentration().iter_rows(named=True)}
    rows |= {"PRco": rows["pagerank_cooccurrence"], "PRdi": rows["pagerank_dialogue"]}
    for score, statistic in product(CONCENTRATED, INEQUALITIES):
        yield f"{statistic}_{score}", rows[score][statistic]


def _discussion(book: Book) -> Values:
    for talk in ("all", "third-party"):
        found = [*_gender(book, talk), *_shape(book, "discussion", talk)]
        yield from ((with_talk(name, talk), value) for name, value in found)


def _gender(book: Book, talk: str) -> Values:
    top_ten = book.gender_representation(talk=talk)
    for ranking, gender, ratio in top_ten.select("measure", "gender", "ratio").iter_rows():
        yield f"top_{ranking}_{gender}", ratio
    attention = book.gender_attention(talk=talk)
    for source, target, share in attention.select("source", "target", "share").iter_rows():
        yield f"talk_{source}_{target}", share
    yield "talk_ratio", attention.filter(source="female", target="male")["ratio"].item()


def _shapes(book: Book) -> Values:
    yield from _shape(book, "cooccurrence")
    yield from _shape(book, "dialogue")


def _shape(book: Book, kind: str, talk: str = "all") -> Values:
    row = book.network_measures(kind, talk=talk, hyperbolicity=False).row(0, named=True)
    return ((f"{kind}_{statistic}", row[statistic]) for network, statistic in SHAPES if network == kind)
