"""Two sides of a book or of a corpus, a person through a series, and women's share."""

import json

import pytest
from characterisation.drawn import MARKUP, drawn
from corpus.shelf import shelve

import inquit
from inquit.errors import InputError, UsageError

BOOK = drawn()
SEQUEL = drawn(MARKUP.replace("Hester", "Hetty").replace("laugh", "sew"), title="Sequel", author="Bo", year=1822)


def marks(rows, aspect):
    return rows.filter(aspect=aspect).select("marks", "item", "first_count", "second_count").rows()


def test_a_character_early_and_late():
    rows = BOOK.contrast("Hester; chapters=1", "hester;Chapters = 2", top=1)
    assert marks(rows, "characterisation") == [("first", "merry", 3, 0), ("second", "weep", 0, 2)]
    assert marks(rows, "words") == [("first", "merry", 2, 0), ("second", "rain", 0, 3)]
    assert rows.filter(item="words").select("first", "second").row(0) == (13, 5)


def test_style_is_that_of_the_style_table():
    own = BOOK.style().filter(voice="Giles").row(0, named=True)
    rows = BOOK.contrast("Giles", of="style").filter(item="questions")
    assert rows["first"].item() == pytest.approx(own["questions"]) == pytest.approx(2 / 3)


@pytest.mark.parametrize("side", ["gender=female", "top=1", "character=Hester", "gender!=male; story=1"])
def test_a_side_alone_is_set_against_the_rest(side):
    assert BOOK.contrast(side).equals(BOOK.contrast("Hester", "Giles"))


def test_every_count_opens_its_passages():
    rows = BOOK.contrast("chapters=1").drop_nulls("z")
    for role, item, *counts in rows.select("role", "item", "first_count", "second_count").iter_rows():
        sides = BOOK.contrast_passages("chapters=1", None, item, role)["side"].to_list()
        assert [sides.count("first"), sides.count("second")] == counts


@pytest.mark.parametrize(
    ("side", "cause"),
    [("Zed", "Nobody"), ("rank=duke", "no column"), ("top=x", "number"), (" ; ", "not a side"), ("chapters<2", "=")],
)
def test_a_bad_side_is_refused_with_its_cause(side, cause):
    with pytest.raises(UsageError, match=cause):
        BOOK.contrast(side)


@pytest.fixture
def root(tmp_path):
    first = drawn(title="Mill", author="Ann Lee", author_gender="female", year=1811)
    return shelve(tmp_path / "novels.inquit", mill=first, sequel=SEQUEL)


def test_two_books_are_one_command_in_a_corpus_or_out_of_one(root, run):
    def compared(*words):
        return json.loads(run("compare", *words, "--format", "json").stdout)

    within = compared(root, "author=ann lee; gender=female; top=1", "book=Sequel; Hetty")
    assert within == compared(
        root / "books/mill.inquit", "Hester", "Hetty", "--other-book", root / "books/sequel.inquit"
    )
    assert [row["item"] for row in within if row["role"] == "agent"] == ["laugh", "sew"]
    assert {row["book"] for row in compared(root, "year<1820", "--passages", "weep", "--role", "agent")} == {
        "mill",
        "sequel",
    }
    assert "Distinctive words" in run("compare", root, "gender=female").stdout


def test_a_cast_sheet_follows_a_person_through_a_series(root, run, tmp_path):
    sheet = tmp_path / "cast.csv"
    sheet.write_text("Our series\n\nPerson;Book;Character;Part\nH;mill;hester;heroine\nh.;Sequel;Hetty;\nGiles;;;\n")
    assert "5 labels changed in 2 books" in run("cast", root, sheet).stderr
    corpus = inquit.load(root)
    assert corpus.read_cast_sheet(sheet).is_empty()
    assert corpus.series("h").select("book", "characters", "C", "distinctive").rows() == [
        ("mill", ["Hester"], 2, ["laugh (agent)"]),
        ("sequel", ["Hetty"], 2, ["sew (agent)"]),
    ]
    shared = corpus.without_text().series()
    assert shared["person"].unique().sort().to_list() == ["Person 1", "Person 2"]
    assert not {"characters", "distinctive"} & set(shared.columns)
    assert corpus.contrast("person=H", "part=heroine").filter(item="books").select("first", "second").row(0) == (2, 1)


@pytest.mark.parametrize("row", ["mill,Zed,H", "nowhere,Hester,H", "mill,Hester,Other", ",Zed,Z"])
def test_a_sheet_with_a_bad_row_changes_nothing(root, tmp_path, row):
    (tmp_path / "cast.csv").write_text(f"book,character,person\nmill,Hester,H\n{row}\n")
    with pytest.raises(InputError, match=r"cast\.csv, row 3"):
        inquit.load(root).read_cast_sheet(tmp_path / "cast.csv")
    assert inquit.load(root)["mill"].log == ()


def test_womens_share_and_the_words_of_each_gender(root):
    corpus = inquit.load(root)
    shares = corpus.gender_characterisation().filter(author_gender="female").select("decade", "mean")
    assert shares.rows() == [("(all)", pytest.approx(9 / 15)), ("1810s", pytest.approx(9 / 15))]
    assert corpus.gender_traits(top=1).select("gender", "word").rows() == [("female", "merry"), ("male", "ride")]
    assert "wife" not in corpus.gender_traits()["word"]
    with pytest.raises(UsageError, match="without the text"):
        corpus.without_text().contrast()
