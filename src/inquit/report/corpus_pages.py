"""The pages of charts and tables that a corpus has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from inquit.measures.bootstrap import THIN
from inquit.report.pages import TALK
from inquit.report.panels import Column, Control, Page, Panel

Choices = Sequence[tuple[Any, str]]
WHERE = ("where",)
RANKS = "PR is PageRank and EV eigenvector centrality, in the co-occurrence (co) or dialogue (di) network."
TITLE, AUTHOR, YEAR = Column("title"), Column("author"), Column("year", format="plain")
INTERVAL = (Column("low", "From", "The 95% interval, from a bootstrap over authors"), Column("high", "To"))
SIZES = (Column("books"), Column("authors"), Column("thin", hint=f"Fewer than {THIN} authors"))
MEAN = (Column("mean"), Column("sd", "SD"), *INTERVAL)
CONTRAST = (
    Column("difference", hint="From the other known groups"),
    Column("difference_low", "From"),
    Column("difference_high", "To"),
)
P = Column("p", "p", "Student's t-test, which takes the books to be independent")


@dataclass(frozen=True)
class Menus:
    """The choices that a particular corpus offers. A report holds the first few of each."""

    selections: Choices
    measures: Choices
    columns: Choices
    authors: Choices
    characters: Choices
    groupings: Choices


def _share(name: str, label: str) -> Column:
    return Column(name, label, format="percent")


def _words(name: str, label: str | None = None, shown: Mapping[str, str] | None = None) -> Column:
    return Column(name, label, format="words", shown=shown or {})


def _table(name: str, title: str, columns: Sequence[Column], caption: str = "", *uses: str, **more: Any) -> Panel:
    return Panel("table", name, title, caption, "book", (*WHERE, *uses), columns=tuple(columns), **more)


def _chart(name: str, *uses: str) -> Panel:
    return Panel("chart", name, opens="book", uses=(*WHERE, *uses))


BOOKS = (
    replace(
        _table(
            "books",
            "The books",
            (
                *(TITLE, AUTHOR, YEAR, Column("protagonist"), Column("first_person"), Column("words")),
                *(Column("characters"), _share("speech_share", "Speech"), _share("domestic_share", "Domestic")),
            ),
        ),
        size=20,
    ),
    Panel(
        "table",
        "status",
        "How the analysis went",
        "Books that failed or are waiting are not in the findings. Suspect ones are.",
        "book",
        columns=(Column("book"), _words("status"), Column("reason")),
    ),
)
SIGNIFICANCE = (
    _table(
        "protagonist_agreement",
        "Is the protagonist the same by every measure?",
        (
            *(Column("first"), Column("second"), _share("mean", "Same leader")),
            *(replace(column, format="percent") for column in INTERVAL),
            *SIZES,
        ),
        f"N is name and C communication. {RANKS}",
    ),
    _chart("network_correlation"),
    _chart("component_correlation"),
    _chart("inequality"),
    _table(
        "inequality",
        "How far one character dominates",
        (
            _words("statistic", None, {"top1_share": "leader’s share", "top1_vs_top2": "leader over second"}),
            Column("score"),
            *MEAN,
        ),
        RANKS,
        size=8,
    ),
    _table(
        "gender_prominence",
        "Women and men in the top ten of the discussion network",
        (
            _words("ranking", None, {"in_strength": "discussed", "out_strength": "discussing", "pagerank": "PageRank"}),
            *(_words("gender"), *MEAN, P, *SIZES),
        ),
        "A gender's share of the top ten over its share of the network: 1 is proportionate. The test is paired.",
        "talk",
    ),
    _chart("gender_discussion", "talk"),
    _table(
        "gender_discussion",
        "Discussion within and across genders",
        (_words("measure"), *MEAN, P, *SIZES),
        "The ratio is women's discussion of men over men's of women, tested against 1. A mean of ratios is above 1 "
        "even where neither is favoured; the geometric mean is not.",
        "talk",
    ),
    _table(
        "network_averages",
        "The networks on average",
        (
            _words("network", None, {"cooccurrence": "co-occurrence"}),
            _words("statistic"),
            *(replace(column, format="plain") for column in MEAN),
        ),
        "",
        "talk",
        size=8,
    ),
    _table(
        "network_statistics",
        "Each book's networks",
        (
            TITLE,
            *(
                Column(f"{kind}_{name}", f"{short} {label}")
                for kind, short in (("cooccurrence", "Co."), ("dialogue", "Dial."))
                for name, label in (("nodes", "nodes"), ("degree_gini", "Gini"), ("centralization", "central."))
            ),
            Column("discussion_nodes", "Disc. nodes"),
            Column("discussion_in_strength_gini", "Disc. Gini"),
            Column("discussion_reciprocity", "Reciprocity"),
        ),
        "",
        "talk",
    ),
)
SPACE = (
    _chart("domesticity_by_year", "authors"),
    _table(
        "domestic_novels",
        "From most to least domestic",
        (
            *(Column("rank"), TITLE, AUTHOR, YEAR, _share("domestic_share", "Domestic")),
            *(_share("undecided_share", "Undecided"), Column("passages"), _share("home_share", "Scenes at home")),
        ),
        "Click a heading to turn the order round.",
    ),
    _table(
        "gender_space",
        "Time at home and mobility, by gender",
        (_words("measure"), _words("gender"), *MEAN, *SIZES),
        "Means over the books. Mobility is journeys for every 1,000 mentions.",
    ),
    _chart("domestic_dialogue"),
    _table(
        "domestic_ratios",
        "Dialogue and home",
        (
            *(_words("outcome"), Column("among"), _share("share", "Share"), Column("against")),
            *(_share("against_share", "Share"), Column("ratio"), *INTERVAL),
        ),
    ),
    _table(
        "domestic_passages",
        "The most and the least domestic passages",
        (_words("extreme"), TITLE, Column("chapter"), Column("domestic"), Column("text")),
        options={"top": 5},
    ),
    _table(
        "domestic_markers",
        "The words of home and elsewhere",
        (_words("setting"), Column("word"), Column("count"), Column("elsewhere"), Column("z", "z")),
        slow=True,
    ),
)
VOICES = (
    _chart("arcs", "character", "dimension"),
    _table(
        "character_arcs",
        "The deepest troughs",
        (Column("character"), TITLE, Column("emotion_words"), Column("lowest"), Column("mean"), Column("variability")),
        "An arc of few words is noisier, and so more likely to be extreme.",
        "dimension",
        options={"top": 100},
    ),
    _chart("dynamics_by_group", "by", "dimension"),
    _chart("gender_divergence", "dimension"),
    _chart("gender_themes"),
    _table(
        "gender_words",
        "The words of women's and men's speech",
        (
            _words("author_gender", "Author"),
            _words("gender", "Speaker"),
            Column("word"),
            Column("count"),
            Column("z", "z"),
        ),
        slow=True,
        size=30,
    ),
    _table(
        "dialogism",
        "Quotations by book",
        (TITLE, *map(Column, ("words", "quotations", "speakers", "addressees", "mentions"))),
    ),
)
CHARACTERISATION = (
    _chart("gender_characterisation"),
    _table(
        "gender_characterisation",
        "By the author’s gender and by decade",
        (
            *(_words("author_gender", "Author"), Column("decade"), _share("mean", "Women’s share")),
            *(replace(column, format="percent") for column in INTERVAL),
            *SIZES,
        ),
        size=15,
    ),
    _table(
        "gender_traits",
        "The words that most mark each gender",
        (_words("gender"), Column("role"), Column("word"), Column("count"), Column("elsewhere"), Column("z", "z")),
        "Words that name a gender, such as wife and man, are left out.",
        slow=True,
        size=30,
    ),
    _table(
        "series",
        "People who are in several books",
        (Column("person"), TITLE, YEAR, Column("total"), _share("share", "Share"), Column("distinctive")),
        "As a cast sheet gives them (inquit cast). Distinctive words are against the same person in their other books.",
        size=20,
    ),
)
COMPARE = (
    _chart("compare", "measure", "by"),
    _table("compare", "By group", (Column("group"), *MEAN, *CONTRAST, *SIZES), "", "measure", "by", size=15),
)


def pages(menus: Menus) -> list[Page]:
    where = Control("where", "Books", menus.selections, in_report=2)
    dimension = Control("dimension", "Dimension", [(name, name) for name in ("valence", "arousal", "dominance")], 1)
    return [
        Page("", "Books", "A title, or a point in any chart, opens its book.", BOOKS, (where,)),
        Page(
            "significance",
            "Significance",
            "Who leads a novel, by how much, and who discusses whom: means over the books. "
            "Discussion includes direct address, as in “you know”, unless you leave it out.",
            SIGNIFICANCE,
            (where, replace(TALK, choices=TALK.choices[:2])),
        ),
        Page(
            "space",
            "Domestic space",
            "How much of each novel is set at home: the share of its passages that are confidently domestic.",
            SPACE,
            (where, Control("authors", "Highlight", menus.authors, in_report=1)),
        ),
        Page(
            "voices",
            "Voices",
            "Every character who says enough to have an emotional arc, and what women and men talk about.",
            VOICES,
            (
                where,
                Control("character", "Character", menus.characters, 3),
                dimension,
                Control("by", "Group by", menus.groupings, 3),
            ),
        ),
        Page(
            "characterisation",
            "Characterisation",
            "How many of the words for what people do, undergo, are and have go to women, and which words they are.",
            CHARACTERISATION,
            (where,),
        ),
        Page(
            "compare",
            "Compare",
            "Any measure against any column of the metadata.",
            COMPARE,
            (where, Control("measure", "Measure", menus.measures, 3), Control("by", "Against", menus.columns, 3)),
        ),
    ]
