"""The fitted models, on an invented page."""

import polars as pl
import pytest
from corrections.mill import span

import inquit
from inquit.pipeline.reported.stretches import with_chance

PAGE = """CHAPTER I

Martha Lane shut the door and sat down by the stove. What an evening! Why had Edgar come at all? He would \
never change, never, and she would certainly not ask him again.

I shall write to him tomorrow, thought Martha. I am too tired now.

Martha told the cook that the dinner was to be kept warm.

"Is she ill?" asked Edgar.

"She is resting," said the cook. "Martha told me that she had a headache. I tell you it is nothing."

Edgar walked down the lane and crossed the bridge. He opened the gate, lit his pipe and went into the barn. Edgar \
feared that the horse had been stolen. He had never felt like that about any animal.

Martha begged him to stay, but Edgar said "that he was much obliged to her, and would have been very happy, but he \
had promised to be at home."

"What a fool I am," Edgar thought.
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("reported") / "page.txt"
    path.write_text(PAGE, encoding="utf-8")
    return inquit.analyze(path)


def at(book, words):
    start, end = span(book, words)
    rows = book.reported().select("start", "end", "character", "mode", "form").rows()
    return next((row[2:] for row in rows if row[0] < end and start < row[1]), None)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("What an evening", ("Martha Lane", "thought", "free")),
        ("He would never change", ("Martha Lane", "thought", "free")),
        ("I shall write", ("Martha Lane", "thought", "free")),
        ("I am too tired", ("Martha Lane", "thought", "free")),
        ("the dinner was to be kept warm", ("Martha Lane", "speech", "indirect")),
        ("the horse had been stolen", ("Edgar", "thought", "indirect")),
        ("he was much obliged", ("Edgar", "speech", "indirect")),
        ("she had a headache", ("Martha Lane", "speech", "indirect")),
        ("it is nothing", None),
        ("about any animal", None),
        ("thought Martha", None),
        ("shut the door", None),
        ("crossed the bridge", None),
        ("She is resting", None),
    ],
)
def test_what_is_reported_and_whose_it_is(book, words, expected):
    assert at(book, words) == expected


def test_free_thought_runs_over_commas_and_stops_at_a_tag():
    clauses = pl.DataFrame({"free thought": [0.9, 0.1, 0.0, 0.1], "in_tag": [False, False, True, False]})
    clauses = clauses.with_columns(
        **dict.fromkeys(("free speech", "indirect speech", "indirect thought"), 0.0),
        **dict.fromkeys(("passage", "limb", "paragraph", "first_person"), 0),
        **dict.fromkeys(("sentence_first_person", "sentence_present"), 0),
        **dict.fromkeys(("thinking_tag", "sentence_beside_speech"), False),
        length=5,
    )
    assert with_chance(clauses)["chance"].to_list() == pytest.approx([0.5, 0.5, 0.0, 0.1])


def test_a_quoted_thought_has_no_addressee(book):
    assert book.quotations.select("medium", "addressees").row(-1) == ("thought", [])


def test_a_stretch_follows_its_mention(book):
    corrected = book.reassign_mention(span(book, "Edgar feared")[0], "Martha")
    assert at(corrected, "the horse") == ("Martha Lane", "thought", "indirect")


@pytest.mark.parametrize("text", ['"Go home," "No."', "The rain fell on the town all night, and the river rose."])
def test_a_text_with_nothing_to_report(tmp_path, text):
    (tmp_path / "bare.txt").write_text(text, encoding="utf-8")
    bare = inquit.analyze(tmp_path / "bare.txt")
    assert bare.reported().is_empty() and bare.point_of_view().is_empty() and bare.viewpoint_passages().is_empty()


def test_a_story_in_the_present_tense(tmp_path):
    text = (
        "Nina Ward opens the van and lifts out the crates. She stacks them and locks the door. Nina tells the porter "
    )
    (tmp_path / "now.txt").write_text(text + "that the order is late and that nobody has paid.", encoding="utf-8")
    book = inquit.analyze(tmp_path / "now.txt")
    assert at(book, "the order is late")[1:] == ("speech", "indirect") and at(book, "stacks them") is None
