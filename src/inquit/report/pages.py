"""The pages of charts and tables that a book has."""

import polars as pl

from inquit.core import views
from inquit.core.tables import Tables
from inquit.measures.components import COMPONENT_NAMES
from inquit.report.plates import Column, Control, Page, Plate

CHAPTERS = ("chapters",)
NETWORK = ("kind", "chapters")
VOICES, VOICES_IN_REPORT = 40, 5
LEAST_TURNS = 5


def _columns(*names: str | Column) -> tuple[Column, ...]:
    return tuple(Column(name) if isinstance(name, str) else name for name in names)


def _share(name: str, label: str, hint: str | None = None) -> Column:
    return Column(name, label, hint, "percent")


SIGNIFICANCE = Page(
    "significance",
    "Significance",
    "How much of the book each character is given: how often they are named, speak, think and feel, and act, "
    "and how often others discuss them and the narrator describes them.",
    (
        Plate("chart", "significance", opens="evidence", uses=CHAPTERS),
        Plate("chart", "prominence", opens="evidence", uses=CHAPTERS),
        Plate(
            "table",
            "significance",
            "The counts",
            "; ".join(f"{code}, {name}" for code, name in COMPONENT_NAMES.items()) + ".",
            opens="evidence",
            uses=CHAPTERS,
            options={"by": "book"},
            columns=_columns(
                "character",
                *(Column(code, code, name.capitalize()) for code, name in COMPONENT_NAMES.items()),
                "total",
                _share("share", "Share", "Of everybody's totals"),
            ),
        ),
        Plate(
            "table",
            "concentration",
            "How far one character dominates",
            "A Gini coefficient of 0 is an even spread, and 1 is everything for one character.",
            opens="leader",
            uses=CHAPTERS,
            columns=_columns(
                Column("measure", format="words"),
                Column("top", "Leader"),
                _share("top1_share", "Their share"),
                Column("top1_vs_top2", "Against the second"),
                "gini",
            ),
            size=11,
        ),
    ),
    by_chapters=True,
)

NETWORKS = Page(
    "networks",
    "Networks",
    "Who appears with whom, who takes turns with whom, who talks about whom, and who speaks to whom.",
    (
        Plate("chart", "{kind}_network", opens="ties", uses=CHAPTERS),
        Plate(
            "table",
            "networks",
            "The shape of the network",
            uses=NETWORK,
            columns=_columns(
                Column("nodes", "Characters"),
                Column("edges", "Ties"),
                Column("density", hint="The share of possible ties that are made"),
                Column("clustering", hint="How often a character's neighbours are tied to each other"),
                Column("path_length", hint="The mean number of steps between two characters"),
                Column("centralization", hint="How far the network is a star around one character"),
            ),
            sideways=True,
        ),
        Plate(
            "table",
            "centrality",
            "Who is central",
            opens="ties",
            uses=NETWORK,
            columns=_columns(
                "character",
                Column("degree", hint="The number of characters that they are tied to"),
                Column("strength", hint="The weight of all their ties"),
                Column("in_strength", "In", "The weight of the ties that run to them"),
                Column("out_strength", "Out", "The weight of the ties that run from them"),
                Column("betweenness", hint="The share of shortest paths that run through them"),
                Column("closeness", hint="How near they are to everyone else"),
                Column("pagerank", "PageRank", "The share of its time that a random walk spends with them"),
            ),
        ),
        Plate("table", "edges", "The strongest ties", opens="ties", uses=NETWORK),
        Plate("chart", "poincare", "The cast in the Poincaré disk", opens="ties", uses=NETWORK, slow=True),
    ),
    (
        Control(
            "kind",
            "Network",
            [
                (kind, kind.replace("coo", "co-o").capitalize())
                for kind in ("dialogue", "cooccurrence", "discussion", "address")
            ],
        ),
    ),
    by_chapters=True,
)

SPACE = Page(
    "space",
    "Space",
    "Which passages are set at home. A passage is six sentences; it counts as domestic when the model gives that "
    "a chance above 70%, and as other below 30%.",
    (
        Plate("chart", "domesticity", opens="setting"),
        Plate("chart", "dialogue_space", opens="setting"),
        Plate("chart", "at_home", opens="home"),
        Plate(
            "table",
            "domesticity",
            "Chapter by chapter",
            opens="setting",
            options={"by": "chapter"},
            columns=_columns(
                Column("chapter", format="plain"),
                "passages",
                _share("share", "At home"),
                Column("mean", "Mean score"),
                Column("most_score", "Most domestic"),
                Column("least_score", "Least domestic"),
            ),
        ),
        Plate("table", "domestic_words", "The words that mark each setting", opens="word"),
    ),
)

CHARACTER_PLATES = (
    Plate("chart", "character", opens="evidence", uses=("character",)),
    Plate("chart", "emotion", opens="arc", uses=("character",)),
)


def voices(tables: Tables) -> Page:
    cast = tables.derived(views.characters).filter(pl.col("narrator") | (pl.col("quotations") >= LEAST_TURNS))
    names = cast.sort("narrator", "quotations", descending=True, maintain_order=True)["name"].head(VOICES)
    return Page(
        "voices",
        "Voices",
        "How feeling rises and falls in each speaker's words, and what sets one voice apart from another.",
        (
            Plate("chart", "emotion", opens="arc", uses=("character", "dimension")),
            Plate("chart", "emotion_words", opens="word", uses=("character",)),
            Plate("chart", "home_bases", opens="speech"),
            Plate("table", "emotion_dynamics", "Emotion dynamics", opens="speech", uses=("dimension",)),
            Plate("chart", "distinctive_words", opens="word"),
            Plate("table", "style", "Style", opens="speech"),
            Plate("chart", "themes", opens="theme", in_report=False),
        ),
        (
            Control("character", "Voice", [(name, name) for name in names] or [(None, "All")], VOICES_IN_REPORT),
            Control(
                "dimension", "Feeling", [(name, name.capitalize()) for name in ("valence", "arousal", "dominance")]
            ),
        ),
    )


def pages(tables: Tables) -> list[Page]:
    return [SIGNIFICANCE, NETWORKS, voices(tables), SPACE]
