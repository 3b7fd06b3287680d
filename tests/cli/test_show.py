"""The options that every table takes, and what a table or a chart says of itself."""

import json

import pytest
from builder import build

from inquit.book.catalogue import caption_of
from inquit.book.narrowing import NOT_BY_CHAPTER
from inquit.charts import theme
from inquit.errors import UsageError

FIRST = "# One\n\n{Hester>Giles: [Ruth] is happy, [you] know.} said [Hester].\n\n{Giles>Hester: A sad day.}\n\n"
SECOND = "# Two\n\n[Miss Vane=Ruth] <left:A>. {Ruth>Hester: Goodbye, dear [Hester].}\n\n{Hester>Ruth: Good luck.}"


@pytest.fixture
def book():
    return build(FIRST + SECOND, female=["Hester", "Ruth"], male=["Giles"])


@pytest.fixture
def show(book, run, tmp_path):
    book.save(tmp_path / "mill.inquit", report=False)
    return lambda *words: json.loads(run("show", tmp_path / "mill.inquit", *words, "--format", "json").stdout)


def test_quotations_and_mentions_are_chosen_by_any_alias(show):
    assert [row["text"] for row in show("quotations", "--speaker", "miss vane")] == ["Goodbye, dear Hester."]
    assert [row["text"] for row in show("mentions", "--character", "Ruth")] == ["Ruth", "Miss Vane"]
    assert [row["text"] for row in show("quotations", "--speaker", "Hester", "--chapters", "2")] == ["Good luck."]
    assert len(show("quotations", "--chapters", "1-2", "--limit", "3")) == 3


def test_every_table_takes_chapters_and_a_limit(book):
    for name in sorted({*book.table_names} - {*NOT_BY_CHAPTER, "disagreements"}):
        options = {"word": "good"} if name == "concordance" else {}
        rows = book.table(name, chapters=2, **options)
        assert "chapter" not in rows.columns or set(rows["chapter"]) <= {2}, name
        assert book.table(name, chapters=2, limit=1, **options).equals(rows.head(1)), name


def test_a_summary_is_of_the_chosen_chapters_alone(book):
    alone = build(SECOND, female=["Hester", "Ruth"])
    for name in ("style", "themes", "emotion_dynamics"):
        assert book.table(name, chapters=2).equals(alone.table(name)), name
    counts = book.table("characters", chapters=2)["name", "mentions", "quotations"]
    assert sorted(counts.rows()) == [("Hester", 1, 1), ("Ruth", 1, 1)]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("corrections", {"chapters": 1}, "not divided"),
        ("style", {"chapters": 9}, "no chapter"),
        ("style", {"limit": 0}, "limit"),
    ],
)
def test_options_that_make_no_sense_are_refused(book, name, options, message):
    with pytest.raises(UsageError, match=message):
        book.table(name, **options)


def test_a_chart_names_its_book_range_and_filter(book):
    spec = theme.spec(book.discussion_chart(chapters=[1, 2], talk="third-party"))
    assert spec["title"]["subtitle"][-1] == f"{book.title}; chapters One–Two; without direct address."
    assert spec["usermeta"]["file"].endswith("-discussion-network-chapters-one-two-without-direct-address")
    assert sum(book.title in line for line in spec["title"]["subtitle"]) == 1


def test_discussion_says_that_it_includes_direct_address(book, run, tmp_path):
    assert "direct address" in " ".join(theme.spec(book.chart("discussion_network"))["title"]["subtitle"])
    assert not caption_of(book, "table", "edges", {}).note
    book.save(tmp_path / "mill.inquit", report=False)
    assert "direct address" in run("show", tmp_path / "mill.inquit", "gender_attention").stderr


def test_a_caption_does_not_say_where_a_file_lies(book, tmp_path):
    caption = caption_of(book, "table", "themes", {"words": tmp_path / "water.txt"})
    assert caption.phrases == ("words water.txt",)


@pytest.mark.parametrize(("chapters", "typed"), [([7, 8, 9, 12], "7-9, 12"), (range(7, 10), "7-9"), (7, "7")])
def test_chapters_that_are_not_there_are_named_as_one_types_them(book, chapters, typed):
    with pytest.raises(UsageError, match=f"no chapter {typed} here"):
        book.table("quotations", chapters=chapters)
