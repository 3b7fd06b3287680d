import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from builder import build
from corrections.mill import span

import inquit
from inquit import readers
from inquit.book import Book
from inquit.corpus.measuring import measure
from inquit.errors import UsageError
from inquit.evaluate import reported as evaluation
from inquit.export import tei
from inquit.store.folder import Analysis

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1.inquit"
BROODING = "How cold the mill was now, and how long the winter would be without him to mend the wheel"
STORY = f"""# One

[Hester] shut the gate. <{BROODING}!:free thought Hester>

The rain fell.

<She would never go back there, not for all the flour in the county.:free thought Hester>

{{Giles>Hester: Come in.}} He said that <supper was ready:indirect speech Giles>.

# Two

[Giles] feared that <the dam would break:indirect thought Giles>. <Who could tell?:free thought ?>

{{Giles>Hester: It will hold,}} he thought.
"""


@pytest.fixture(scope="module")
def book():
    return build(STORY, female=("Hester",), male=("Giles",)).set_medium(2, "thought")


def owners(book, **options):
    return book.reported(**options).select("text", "character").rows()


def test_the_table_can_be_narrowed(book):
    assert owners(book, mode="speech") == [("supper was ready", "Giles")]
    assert owners(book, character="giles", mode="Thought", form="indirect") == [("the dam would break", "Giles")]
    assert book.table("reported", chapters=2)["character"].to_list() == ["Giles", None]
    with pytest.raises(UsageError, match="no mode called 'dream'"):
        book.reported(mode="dream")


def test_point_of_view_counts_quoted_and_reported_thought_but_no_speech(book):
    rows = book.point_of_view().select("chapter", "character", "words", "share", "leads").rows()
    assert rows == [(1, "Hester", 33, 33 / 46, True), (2, "Giles", 7, 7 / 15, True)]
    assert book.point_of_view(by="book")["of_thought"].to_list() == [33 / 40, 7 / 40]
    assert book.point_of_view(by="book", chapters=2)["character"].to_list() == ["Giles"]
    assert book.point_of_view("Hester", by="slice")["words"].sum() == 33


def test_a_passage_runs_over_a_short_paragraph_with_no_thought(book):
    (passage,) = book.viewpoint_passages().to_dicts()
    assert (passage["character"], passage["thought_words"], passage["words"]) == ("Hester", 33, 40)
    assert passage["text"].startswith("Hester shut") and passage["text"].endswith("county.")


def test_the_chart_gathers_those_who_are_not_chosen(book):
    bars = json.loads(book.chart("point_of_view", by="chapter", characters="Giles").data.values)
    assert [(bar["thinker"], bar["thinkers"]) for bar in bars] == [("Others", ["Hester"]), ("Giles", ["Giles"])]


@pytest.mark.parametrize(
    ("part", "words"),
    [("speech", {"Giles": 2}), ("thought", {"Hester": 33, "Giles": 7}), ("both", {"Hester": 33, "Giles": 12})],
)
def test_a_voice_is_speech_or_thought_or_both(book, part, words):
    assert dict(book.style(part=part).select("voice", "words").rows()) == words


def test_a_correction_takes_only_the_words_that_it_covers(book):
    corrected = book.set_reported(span(book, "how long the winter"), "Giles", "speech")
    first, second, third = corrected.reported().head(3).select("text", "character", "mode", "source").rows()
    assert first == ("How cold the mill was now, and", "Hester", "thought", "model")
    assert second == ("how long the winter", "Giles", "speech", "person")
    assert third[0].startswith("would be") and corrected.undo().reported().equals(book.reported())


def test_a_new_owner_keeps_the_mode_and_form_and_follows_the_cast(book):
    corrected = book.set_reported(span(book, "supper was ready"), "Hester").rename("Hester", "Hetty")
    assert corrected.reported(mode="speech").select("character", "form").rows() == [("Hetty", "indirect")]
    assert set(corrected.merge("Giles", "Hetty").reported()["character"]) == {"Hetty", None}


def test_words_stop_being_reported(book):
    assert book.not_reported((0, len(book.text))).reported().is_empty()
    assert owners(book.add_quotation(span(book, "supper was ready"), "Giles"), mode="speech") == []


@pytest.fixture(scope="module")
def shifted():
    return build("[Hester] rose. {Hester>Giles: <She must go home now.:free speech Hester>} [Giles] sat still.")


def test_indirect_speech_in_marks_follows_its_quotation(shifted):
    assert owners(shifted.set_speaker(1, "Giles")) == [("She must go home now.", "Giles")]
    assert owners(shifted.add_quotation(span(shifted, "sat still"), "Giles")) == owners(shifted)
    assert owners(shifted.set_medium(1, "letter")) == []


def test_indirect_speech_in_marks_is_counted_once_and_read_back(shifted, tmp_path):
    assert shifted.style(part="both").select("voice", "words").rows() == [("Hester", 5)]
    again = Book(Analysis(readers.read(shifted.export("tei", tmp_path / "book.xml")).tables, {}))
    assert owners(again) == owners(shifted) and again.quotations["speaker"].to_list() == ["Hester"]


@pytest.fixture(scope="module")
def hearsay():
    return build(
        "[Hester] rose. {Hester>Giles: [Ruth] says <the mill is sold.:indirect speech Ruth>} [Giles] sat still."
    )


def test_hearsay_stays_its_owners_whoever_passes_it_on(hearsay, tmp_path):
    again = Book(Analysis(readers.read(hearsay.export("tei", tmp_path / "book.xml")).tables, {}))
    for book in (hearsay, again):
        assert owners(book.set_speaker(1, "Giles")) == [("the mill is sold.", "Ruth")]


def test_hearsay_is_its_owners_voice_but_is_addressed_by_the_speaker(hearsay):
    assert dict(hearsay.style(part="both").select("voice", "words").rows()) == {"Ruth": 4, "Hester": 2}
    heard = [hearsay.concordance("mill", name, part="both", to="Giles").height for name in ("Ruth", "Hester")]
    assert heard == [0, 1]


def test_annotators_are_compared_and_their_difference_is_settled(book):
    rain, dam = span(book, "The rain fell."), span(book, "the dam would break")
    ann = book.annotator("Ann").set_reported(rain, "Hester").set_reported(dam, "Giles", form="indirect")
    assert ann.reported().height == 2  # the model's are hidden
    both = ann.main.annotator("Ben").set_reported(rain, "Hester").set_reported(dam, "Hester", "speech").main
    assert both.agreement().filter(field="reported", between="Ann and Ben")["agreed"].item() == 0.5
    ((item, field),) = both.disagreements().select("item", "field").rows()
    settled = both.settle(item, field, "Ben")
    assert settled.disagreements()["settled"].all()
    assert {("The rain fell.", "Hester"), ("the dam would break", "Hester")} <= set(owners(settled.use_layer()))


def test_tei_says_what_is_direct_and_what_is_aloud_and_is_read_back(book, tmp_path):
    said = ElementTree.fromstring(tei.document(book)).iterfind(".//{*}said")
    marked = {one.text: (one.get("direct"), one.get("aloud")) for one in said}
    assert marked["Come in."] == ("true", "true") and marked["It will hold,"] == ("true", "false")
    assert marked["supper was ready"] == ("false", "true") and marked["the dam would break"] == ("false", "false")
    again = Book(Analysis(readers.read(book.export("tei", tmp_path / "book.xml")).tables, {}))
    assert again.reported().drop("character_confidence").equals(book.reported().drop("character_confidence"))
    assert again.quotations["medium"].to_list() == ["speech", "thought"]


def test_a_book_of_the_release_says_how_to_get_the_table():
    old = inquit.load(RELEASED)
    for ask in (old.reported, old.point_of_view, lambda: old.style(part="thought"), lambda: old.not_reported((40, 60))):
        with pytest.raises(UsageError, match="did not look for reported"):
            ask()
    assert measure(old)["thought_share"] is None


def test_the_evaluation_counts_characters_outside_direct_speech(book, tmp_path):
    marked = [
        (*span(book, "Come in."), "g", "direct speech"),
        (*span(book, "supper was"), "g", "indirect thought"),
        (*span(book, "The rain"), "h", "indirect thought"),
    ]
    lines = ["start,end,speaker,mode", *(",".join(map(str, row)) for row in marked)]
    (tmp_path / "speech.csv").write_text("\n".join(lines))
    figures = evaluation.score(evaluation.read_gold(tmp_path), book.tables)
    found = sum(map(len, book.reported()["text"]))
    assert (figures["recall"], figures["precision"]) == (10 / 18, 10 / found)
    assert (figures["character"], figures["mode"]) == (1, 0)


def test_free_thought_is_interiority_once_a_sentence_and_reported_speech_is_no_turn(book):
    counted = book.evidence(component="I").select("character", "text").rows()
    assert [name for name, _ in counted] == ["Hester", "Hester", "Giles"]
    assert counted[0][1] == f"{BROODING}!" and book.evidence(component="C").height == 1


def test_a_feeling_that_somebody_else_supposes_is_not_counted():
    book = build("[Hester] <feared:I> that [Giles] <was angry:I>. [She=Hester] <hated it:I> so!")
    marked = book.set_reported(span(book, "Giles was angry"), "Hester", form="indirect")
    marked = marked.set_reported(span(book, "She hated it so!"), "Hester")
    assert book.evidence(component="I").height == 3
    assert marked.evidence(component="I")["text"].to_list() == ["feared", "hated it"]
