"""The pages of charts and tables that a book has."""

import polars as pl

from inquit.core import views
from inquit.core.tables import Tables
from inquit.measures.components import COMPONENT_NAMES
from inquit.measures.space.passages import SIZE, THRESHOLD
from inquit.report.panels import Column, Control, Page, Panel

CHAPTERS = ("chapters",)
NETWORK = ("kind", "chapters")
VOICES, VOICES_IN_REPORT = 40, 4
KINDS = {"dialogue": "dialogue", "cooccurrence": "co-occurrence", "discussion": "discussion", "address": "address"}
MEASURES = COMPONENT_NAMES | {f"pagerank_{kind}": f"PageRank in {name}" for kind, name in KINDS.items()}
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
        Panel("chart", "significance", opens="evidence", uses=CHAPTERS),
        Panel("chart", "prominence", opens="evidence", uses=CHAPTERS),
        Panel(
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
        Panel(
            "table",
            "concentration",
            "How far one character dominates",
            "A Gini coefficient of 0 is an even spread, and 1 is everything for one character.",
            opens="leader",
            uses=CHAPTERS,
            columns=_columns(
                Column("measure", format="words", shown=MEASURES),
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
        Panel("chart", "{kind}_network", opens="ties", uses=CHAPTERS),
        Panel(
            "table",
            "networks",
            "The shape of the network",
            uses=NETWORK,
            options={"hyperbolicity": False},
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
        Panel(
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
        Panel("table", "edges", "The strongest ties", opens="ties", uses=NETWORK),
        Panel(
            "table",
            "gender_attention",
            "Who talks about whom, by gender",
            "In the discussion network.",
            opens="genders",
            uses=CHAPTERS,
            columns=_columns(
                Column("source", "Speaker"),
                Column("target", "Discussed"),
                Column("weight", "Sentences"),
                _share("share", "Share"),
            ),
        ),
        Panel("chart", "poincare", "The cast in the Poincaré disk", opens="ties", uses=NETWORK, slow=True),
    ),
    (Control("kind", "Network", [(kind, name.capitalize()) for kind, name in KINDS.items()]),),
    by_chapters=True,
)

SPACE = Page(
    "space",
    "Space",
    f"Which passages are set at home. A passage is {SIZE} sentences; it counts as domestic when the model gives that "
    f"a chance above {THRESHOLD:.0%}, and as other below {1 - THRESHOLD:.0%}.",
    (
        Panel("chart", "domesticity", opens="setting"),
        Panel("chart", "dialogue_space", opens="setting"),
        Panel("chart", "at_home", opens="home"),
        Panel(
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
        Panel(
            "table",
            "scenes",
            "Scenes",
            "Runs of passages in one setting.",
            opens="scene",
            columns=_columns(Column("chapter", format="plain"), "opening", "setting", "words"),
            in_report=False,
        ),
        Panel(
            "table",
            "domestic_words",
            "The words that mark each setting",
            opens="word",
            columns=_columns(
                "word",
                "setting",
                "count",
                "elsewhere",
                Column("z", "z-score", "Of the word's log-odds in this setting"),
            ),
        ),
    ),
)

DYNAMICS = Panel(
    "table",
    "emotion_dynamics",
    "Emotion dynamics",
    "A displacement is a stretch in which a voice leaves its home base. A voice that says too little has no figures.",
    opens="speech",
    uses=("dimension",),
    columns=_columns(
        "voice",
        "emotion_words",
        "mean",
        "variability",
        "displacements",
        "peak_distance",
        Column("rise_rate", "Rise", "How fast a displacement reaches its peak"),
        Column("recovery_rate", "Recovery", "How fast it returns to the home base"),
    ),
)

STYLE = Panel(
    "table",
    "style",
    "Style",
    opens="speech",
    columns=_columns(
        "voice",
        "words",
        Column("turn_length", "Words a turn"),
        Column("sentence_length", "Words a sentence"),
        Column("richness", hint="Of vocabulary, corrected for length"),
        _share("questions", "Questions", "Of their sentences"),
        _share("exclamations", "Exclamations", "Of their sentences"),
    ),
)

CHARACTER_PANELS = (
    Panel("chart", "character", opens="evidence", uses=("character",)),
    Panel("chart", "emotion", opens="arc", uses=("character",), options={"dimension": "valence"}),
)


def voices(tables: Tables) -> Page:
    cast = tables.derived(views.characters).filter(pl.col("narrator") | (pl.col("quotations") >= LEAST_TURNS))
    names = cast.sort("narrator", "quotations", descending=True, maintain_order=True)["name"].head(VOICES)
    return Page(
        "voices",
        "Voices",
        "How feeling rises and falls in each speaker’s words, and what sets one voice apart from another.",
        (
            Panel("chart", "emotion", opens="arc", uses=("character", "dimension")),
            Panel("chart", "emotion_words", opens="emotionWord", uses=("character", "dimension"), in_report=False),
            Panel("chart", "home_bases", opens="speech", uses=("character",), in_report=False),
            DYNAMICS,
            Panel("chart", "distinctive_words", opens="word"),
            STYLE,
            Panel("chart", "themes", opens="theme", in_report=False),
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
