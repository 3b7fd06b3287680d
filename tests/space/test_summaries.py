import polars as pl
import pytest
from builder import build

from inquit.charts import theme
from inquit.measures.space.summary import dialogue_ratios

STORY = """# Within

[Hester] stirred the kettle. {Hester>Giles: Sit by the kettle.} [Giles] sat. Buy soap.

# Without

{Giles>Ruth: [Hester] is at home.} [Ruth] crossed the moor. The moor darkened. [Hester] followed."""


@pytest.fixture(scope="module")
def book(scored):
    return scored(
        STORY, [0.95, 0.9, 0.8, 0.99, 0.1, 0.05, 0.2, 0.5], trash=[3], female=["Hester", "Ruth"], male=["Giles"]
    )


def test_domesticity_leaves_trash_out(book):
    row = book.domesticity(size=1).row(0, named=True)
    assert [row[key] for key in ("passages", "domestic", "ambiguous", "other", "trash")] == [7, 3, 1, 3, 1]
    assert (row["share"], row["mean"]) == pytest.approx((3 / 7, 0.5))
    assert (row["most_text"], row["least_text"]) == ("Hester stirred the kettle.", "Ruth crossed the moor.")
    assert book.text[row["most_start"] : row["most_end"]] == row["most_text"]


def test_every_chapter_has_a_row(book, scored):
    assert book.domesticity(by="chapter", size=1).select("chapter", "share").rows() == [(1, 1), (2, 0)]
    empty = scored("# One\n\n# Two\n\nRain fell.", [0.9]).domesticity(by="chapter")
    assert empty.select("passages", "share").rows() == [(0, None), (1, 1)]


def test_dialogue_comes_from_quotations_not_from_marks(book, scored):
    counts = book.dialogue_space(size=1).select("setting", "dialogue", "no_dialogue").rows()
    assert counts == [("domestic", 1, 2), ("ambiguous", 0, 1), ("other", 1, 2)]
    marked = scored("He sailed in the “Petrel”. {?: Go. Go now. Be off.}", [0.5] * 4)
    assert marked.passages(1)["dialogue"].to_list() == [False, True, True, True]


def test_the_ratios_are_those_of_the_papers_table():
    table = pl.DataFrame(
        [("domestic", 411_718, 104_462), ("ambiguous", 1_035_524, 347_836), ("other", 1_062_109, 520_714)],
        ["setting", "dialogue", "no_dialogue"],
        orient="row",
    )
    ratios = dialogue_ratios(table)
    assert ratios["ratio"].round(2).to_list() == [1.53, 1.19]
    assert ((ratios["low"] < ratios["ratio"]) & (ratios["ratio"] < ratios["high"])).all()
    assert dialogue_ratios(pl.concat([table, table]))["ratio"].equals(ratios["ratio"])


def test_a_ratio_with_nothing_to_compare_is_null(scored):
    assert scored("Rain fell.", [0.9]).dialogue_ratios()["ratio"].to_list() == [None, None]


def test_marker_words_leave_out_names_and_pronouns(scored):
    book = scored(
        "# A\n\n" + "[Hester] had the kettle. " * 6 + "\n\n# B\n\n" + "He had the moor. " * 6, [0.9] * 6 + [0.1] * 6
    )
    assert book.domestic_words(top=1).select("setting", "word").rows() == [("domestic", "kettle"), ("other", "moor")]
    assert "hester" not in book.domestic_words()["word"]
    assert "hester" in book.domestic_words(names=True)["word"]


def test_being_talked_of_is_not_being_present(book):
    assert book.passages(1, character="Hester")["text"].to_list() == [
        "Hester stirred the kettle.",
        "“Sit by the kettle.”",
        "Hester followed.",
    ]


def test_each_characters_share_at_home(book):
    rows = (
        book.at_home(threshold=0.7, size=1)
        .select("character", "passages", "passages_at_home", "words", "speech_at_home")
        .rows()
    )
    assert rows == [("Giles", 3, 2, 4, 0), ("Hester", 3, 2, 4, 1), ("Ruth", 2, 0, 0, None)]


def test_each_genders_share_at_home(book):
    rows = book.at_home("gender", 0.7, size=1).select(
        "gender", "presence_at_home", "of_home_presence", "of_home_speech"
    )
    assert rows.rows() == [("female", 2 / 5, 0.5, 1), ("male", 2 / 3, 0.5, 0)]


def test_a_long_speech_is_shared_between_its_passages(scored):
    book = scored("{Ruth: Come in. Now go out again.}", [0.9, 0.1])
    assert book.at_home(threshold=0.7, size=1).select("words", "words_at_home").row(0) == (6, 2)


def test_a_domestic_network_has_only_the_ties_made_at_home(scored):
    book = scored("# A\n\n{Hester>Giles: Sit.}\n\n# B\n\n{Giles>Ruth: Ride.}", [0.9, 0.1])
    assert list(book.domestic_network("address").edges) == [("Hester", "Giles")]
    assert not book.domestic_network("address", threshold=0.95).edges


def test_scenes_end_at_chapters_trash_and_labels(book, scored):
    assert book.scenes(size=1).select("scene", "chapter", "setting", "characters").rows() == [
        (1, 1, "domestic", ["Hester", "Giles"]),
        (2, 1, "trash", []),
        (3, 2, "other", ["Ruth", "Giles", "Hester"]),
    ]
    labelled = scored("Rain fell. " * 3, [0.99] * 3, labels=[(1, 1, "other")])
    assert labelled.scenes(size=1)["setting"].to_list() == ["domestic", "other", "domestic"]


@pytest.mark.parametrize("name", ["domesticity", "dialogue_space", "at_home"])
def test_charts_draw_a_book_and_say_when_there_is_nothing(book, name):
    assert "reason" not in str(book.chart(name).to_dict())
    assert "reason" in str(theme.spec(build("Rain fell.").chart(name)))


def test_each_dot_of_the_chart_opens_its_passage(book):
    datasets = theme.spec(book.chart("domesticity", size=2))["datasets"].values()
    dots = next(rows for rows in datasets if "domestic" in rows[0])
    assert book.text[dots[0]["start"] : dots[0]["end"]] == "Hester stirred the kettle. “Sit by the kettle.”"
