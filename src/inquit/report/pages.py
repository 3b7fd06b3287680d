"""The pages of charts and tables that a book has."""

from dataclasses import replace

import polars as pl

from inquit.core import views
from inquit.core.tables import Tables
from inquit.measures.components import COMPONENT_NAMES
from inquit.measures.space.passages import SIZE, THRESHOLD
from inquit.measures.viewpoint import point_of_view
from inquit.report.panels import Column, Control, Page, Panel

CHAPTERS = ("chapters",)
NETWORK = ("kind", "chapters", "talk", "kin")
COMPARED = ("chapters", "against", "characters")
OF_DISCUSSION = {"talk": ("kind", "discussion")}
TALK = Control(
    "talk",
    "Discussion",
    [(None, "With direct address"), ("third-party", "Without direct address"), ("address", "Direct address only")],
    in_report=2,
)
KIN = Control("kin", "Ties of kin", [(None, "Like any other"), ("mark", "Marked"), ("omit", "Left out")], in_report=1)
LARGE_CAST = 1000  # beyond this, the pages leave out the measures that set every character against every other
VOICES, VOICES_IN_REPORT = 40, 4
TRAVELLERS, TRAVELLERS_IN_REPORT = 40, 2
KINDS = {
    "dialogue": "dialogue",
    "cooccurrence": "co-occurrence",
    "scene": "shared scenes",
    "discussion": "discussion",
    "address": "address",
}
MEASURES = COMPONENT_NAMES | {f"pagerank_{kind}": f"PageRank in {name}" for kind, name in KINDS.items()}
LEAST_TURNS = 5
PARTS = [(None, "Speech"), ("thought", "Thought"), ("both", "Speech and thought")]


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
        Panel("chart", "significance", opens="evidence", uses=COMPARED),
        Panel("chart", "prominence", opens="evidence", uses=("chapters", "characters")),
        Panel(
            "table",
            "significance",
            "The counts",
            "; ".join(f"{code}, {name}" for code, name in COMPONENT_NAMES.items())
            + ". DC always includes direct address, as in “you know”.",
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
            "A Gini coefficient of 0 is an even spread, and 1 is everything for one character. "
            "The Discussion menu applies to PageRank in that network.",
            opens="leader",
            uses=("chapters", "talk"),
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
    (TALK,),
)

VIEWPOINT = Page(
    "viewpoint",
    "Point of view",
    "Whose mind the narration is in. It counts the words of each character’s thought: quoted, indirect (“she feared "
    "that he had gone”) and free (“Had he gone, then?”). Readers differ on free thought, so read the passages.",
    (
        Panel("chart", "point_of_view", opens="thought", uses=("chapters", "characters")),
        Panel(
            "table",
            "point_of_view",
            "Who thinks most",
            opens="thought",
            uses=CHAPTERS,
            options={"by": "book"},
            columns=_columns(
                "character",
                Column("words", "Words of thought"),
                _share("share", "Of the narration"),
                _share("of_thought", "Of all thought"),
            ),
        ),
        Panel(
            "table",
            "viewpoint_passages",
            "Passages in one mind",
            "Runs of paragraphs in which one character does most of the thinking.",
            opens="viewpoint",
            uses=("chapters", "character"),
            columns=_columns("chapter", "character", "words", Column("thought_words", "Words of thought")),
            in_report=False,
        ),
    ),
)

NETWORKS = Page(
    "networks",
    "Networks",
    "Who appears with whom, who shares a scene, who takes turns, who talks about whom, who speaks to whom, "
    "and who is whose kin. Talk about a person includes direct address, as in “you know”, unless you leave it out.",
    (
        Panel("chart", "{kind}_network", opens="ties", uses=(*COMPARED, "talk", "kin"), only_with=OF_DISCUSSION),
        Panel("chart", "family_tree", caption="Of all the chapters.", opens="relation", uses=("characters",)),
        Panel(
            "table",
            "networks",
            "The shape of the network",
            uses=NETWORK,
            only_with=OF_DISCUSSION,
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
            only_with=OF_DISCUSSION,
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
        Panel("table", "edges", "The strongest ties", opens="ties", uses=NETWORK, only_with=OF_DISCUSSION),
        Panel(
            "table",
            "relations",
            "Kin and marriage",
            "Of all the chapters. Each character’s page lists their own relatives.",
            opens="relation",
            columns=_columns(
                "character",
                Column("term", "Is the"),
                Column("other", "Of"),
                _share("confidence", "Confidence"),
                "passages",
            ),
        ),
        Panel(
            "table",
            "gender_attention",
            "Who talks about whom, by gender",
            "In the discussion network.",
            opens="genders",
            uses=("chapters", "talk", "kin"),
            columns=_columns(
                Column("source", "Speaker"),
                Column("target", "Discussed"),
                Column("weight", "Sentences"),
                _share("share", "Share"),
            ),
        ),
        Panel(
            "chart",
            "poincare",
            "The cast in the Poincaré disk",
            opens="ties",
            uses=NETWORK,
            only_with=OF_DISCUSSION,
            slow=True,
        ),
    ),
    (Control("kind", "Network", [(kind, name.capitalize()) for kind, name in KINDS.items()]), TALK, KIN),
)

SPACE = Page(
    "space",
    "Space",
    "What is set at home. The shares of people and chapters are taken from scenes. Passages are also judged alone, "
    f"{SIZE} sentences at a time: domestic with a chance above {THRESHOLD:.0%}, other below {1 - THRESHOLD:.0%}, "
    "and undecided in between.",
    (
        Panel("chart", "at_home", opens="home", uses=("characters",)),
        Panel("chart", "domesticity", opens="setting"),
        Panel("chart", "dialogue_space", opens="setting"),
        Panel(
            "table",
            "domesticity",
            "Chapter by chapter",
            opens="setting",
            options={"by": "chapter"},
            columns=_columns(
                Column("chapter", format="plain"),
                _share("at_home", "At home", "Of the words in scenes that have a setting"),
                _share("summary", "Summary", "Of all the words"),
                "passages",
                _share("share", "Domestic", "Of the passages, each judged alone"),
                _share("undecided", "Undecided", "Of the passages"),
                Column("mean", "Mean score"),
                Column("most_score", "Most domestic"),
                Column("least_score", "Least domestic"),
            ),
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

CHAPTER = Column("chapter", format="plain")
PLACE_PANELS = (
    Panel("chart", "moves", opens="stay", uses=("character",)),
    Panel(
        "table",
        "places",
        "Places",
        "Those with a name come first.",
        opens="place",
        columns=_columns("name", "aliases", "kind", Column("home_of", "Home of"), "mentions", "scenes"),
        editor="places",
    ),
    Panel(
        "table",
        "occupants",
        "Who is in each place",
        "Neighbouring houses are often confused, so check their scenes before you compare them.",
        opens="occupant",
        columns=_columns(
            "place",
            "character",
            "scenes",
            _share("of_place", "Of the place", "Of the words of its scenes"),
            _share("of_character", "Of the character", "Of the words of their scenes"),
        ),
    ),
    Panel(
        "table",
        "scenes",
        "Scenes",
        "A scene has one place, time and company. Summary has no setting.",
        opens="scene",
        columns=_columns(
            CHAPTER,
            "opening",
            "setting",
            "place",
            Column("named_place", "In", "The named place that holds it"),
            Column("characters", "Who is there"),
        ),
        editor="scenes",
    ),
    Panel(
        "table",
        "whereabouts",
        "Whereabouts",
        "What the text says of where this character is.",
        opens="whereabouts",
        uses=("character",),
        columns=_columns(CHAPTER, "character", "relation", "place", "text"),
        editor="whereabouts",
    ),
    Panel(
        "table",
        "mobility",
        "Who moves about",
        opens="journeys",
        columns=_columns(
            "character",
            Column("places", hint="The different places that the narration puts them in or near"),
            Column("journeys", hint="How often it has them go to, from or through a place"),
            Column("mobility", hint="Journeys for every 1,000 mentions in the narration"),
        ),
    ),
)

DYNAMICS = Panel(
    "table",
    "emotion_dynamics",
    "Emotion dynamics",
    "A displacement is a stretch in which a voice leaves its home base. A voice that says too little has no figures.",
    opens="voice",
    uses=("dimension", "part"),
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
    opens="voice",
    uses=("part",),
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
    Panel("chart", "character", "Chapter by chapter", opens="evidence", uses=("character",)),
    Panel("chart", "emotion", "Valence", opens="arc", uses=("character",), options={"dimension": "valence"}),
)


def voices(tables: Tables, is_story: bool = False) -> Page:
    """Few speakers say enough for an arc in one story of a collection, so the whole story comes first."""
    cast = tables.derived(views.characters).filter(pl.col("narrator") | (pl.col("quotations") >= LEAST_TURNS))
    names = cast.sort("narrator", "quotations", descending=True, maintain_order=True)["name"].head(VOICES)
    choices: list[tuple[str | None, str]] = [("(book)", "The whole story")] if is_story else []
    choices += [(name, name) for name in names]
    return Page(
        "voices",
        "Voices",
        "How feeling rises and falls in each speaker’s words, and what sets one voice apart from another.",
        (
            Panel("chart", "emotion", opens="arc", uses=("character", "dimension", "part")),
            Panel(
                "chart",
                "emotion_words",
                "The words of the lowest stretch",
                opens="emotionWord",
                uses=("character", "dimension", "part"),
                in_report=False,
            ),
            Panel("chart", "home_bases", opens="voice", uses=("character", "part"), in_report=False),
            DYNAMICS,
            Panel("chart", "distinctive_words", opens="word", uses=("part",)),
            STYLE,
            Panel("chart", "themes", opens="theme", uses=("part",), in_report=False),
        ),
        (
            Control("character", "Voice", choices or [(None, "All")], VOICES_IN_REPORT),
            Control(
                "dimension", "Feeling", [(name, name.capitalize()) for name in ("valence", "arousal", "dominance")]
            ),
            Control("part", "Words", PARTS if "reported" in tables else PARTS[:1], in_report=1),
        ),
    )


def viewpoint(tables: Tables) -> Page:
    """A book that was analysed before thought was looked for has only a word on how to get it."""
    if "reported" not in tables:
        return replace(
            VIEWPOINT, intro="Analyse this book again to find its point of view. Corrections are kept.", panels=()
        )
    thinkers = tables.derived(point_of_view, "book")["character"].head(VOICES)
    choices = [(None, "Everybody"), *((name, name) for name in thinkers)]
    return replace(VIEWPOINT, controls=(Control("character", "Passages of", choices, in_report=1),))


def places(tables: Tables) -> Page:
    names = tables.derived(views.characters)["name"].head(TRAVELLERS)
    choices = [(name, name) for name in names] or [(None, "All")]
    intro = "Where the scenes are set, who is there, and who goes where. Places are often wrong, so read the passages."
    return Page(
        "places", "Places", intro, PLACE_PANELS, (Control("character", "Follow", choices, TRAVELLERS_IN_REPORT),)
    )


def _without_all_pairs(page: Page) -> Page:
    caption = f"With more than {LARGE_CAST:,} characters, the measures of paths are left to the command inquit show."
    panels = [
        replace(panel, options={**panel.options, "all_pairs": False}, caption=caption)
        if panel.name in ("networks", "centrality")
        else panel
        for panel in page.panels
    ]
    return replace(page, panels=tuple(panels))


def pages(tables: Tables, is_story: bool = False) -> list[Page]:
    networks = NETWORKS if tables["characters"].height <= LARGE_CAST else _without_all_pairs(NETWORKS)
    return [SIGNIFICANCE, networks, voices(tables, is_story), viewpoint(tables), SPACE, places(tables)]
