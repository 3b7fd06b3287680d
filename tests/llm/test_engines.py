import re
from dataclasses import replace

import polars as pl
import pytest
from builder import build
from hypothesis import given
from hypothesis import strategies as st

import inquit
from inquit.book import Book
from inquit.book.stored_answers import carried_over
from inquit.core.schemas import COMPONENTS
from inquit.pipeline.llm.counts import TASKS
from inquit.pipeline.llm.passages import whole_chapters
from inquit.store.salvage import Salvage

SPANS = {
    "Name": [(1, "Hester", "hester"), (2, "Giles", "Mr. Nobody"), (3, "Ruth", "Miss Vane"), (3, "Ruth", "Ruth")],
    "Communication": [(3, "“Ruth is gone", "Hester"), (4, "and sit", "Hester"), (5, "Where is she", "Giles")],
    "Interiority": [(2, "feared the dark", "Giles"), (2, "longed for home", "Giles")],
    "Action": [(9, "shut the gate", "Hester")],
    "Discussion": [(3, "Ruth", "Ruth"), (5, "she", "Ruth"), (1, "Hester", "Hester")],
    "Description": [(2, "was very pale", "Giles"), (2, "pale", "Giles")],
}


def label(question, instructions):
    (items,) = (items for name, items in SPANS.items() if f". {name}" in instructions)
    return {"spans": [dict(zip(("sentence", "text", "character"), item, strict=True)) for item in items]}


@pytest.fixture
def labelled(book, stub):
    stub.answer = label
    return book.ask_llm(stub.endpoint(), chapters=1)


def evidence(book, *columns, **options):
    return book.evidence(**options).select(columns).rows()


def test_spans_become_the_evidence_of_their_chapters(labelled):
    assert evidence(labelled, "component", "character", "text", "counterpart", "source") == [
        ("N", "Hester", "Hester", None, "llm"),
        ("A", "Hester", "shut the gate", None, "llm"),
        ("DN", "Giles", "was _very_\npale", None, "llm"),
        ("I", "Giles", "feared the dark", None, "llm"),
        ("N", "Ruth", "Ruth", None, "llm"),
        ("DC", "Ruth", "Ruth is gone.", "Hester", "llm"),
        ("C", "Hester", "Ruth is gone. Come in,” said Hester, “and sit.", "Giles", "llm"),
        ("C", "Giles", "Where is she?", None, "llm"),
        ("DC", "Ruth", "Where is she?", "Giles", "llm"),
        ("N", "Ruth", "Miss Vane", None, "model"),
        ("A", "Ruth", "left", None, "model"),
    ]
    assert labelled.significance().filter(character="Giles").select(COMPONENTS).row(0) == (0, 1, 1, 0, 0, 1)
    assert set(labelled.network("discussion").edges) == {("Hester", "Ruth"), ("Giles", "Ruth")}


def test_what_is_dropped_is_counted(labelled):
    run = labelled.llm_runs().row(0, named=True)
    assert [run[key] for key in ("kept", "not_in_text", "not_in_cast", "dropped_otherwise")] == [9, 1, 1, 4]
    assert (run["requests"], run["input_tokens"], run["output_tokens"]) == (6, 1800, 120)
    assert run["input_ratio"] == pytest.approx(1800 / 37)


def test_spans_that_are_all_dropped_do_not_become_zeros(book, stub):
    stub.answer = lambda question, instructions: {"spans": [{"sentence": 1, "text": "...", "character": "Hester"}]}
    asked = book.ask_llm(stub.endpoint())
    assert asked.llm_runs()["kept", "not_in_text"].row(0) == (0, 12)
    assert asked.evidence().equals(book.evidence())


def test_the_methods_paragraph_names_the_model(book, labelled):
    assert "1 chapter were labelled by the language model stub" in labelled.methods()
    assert "language model" not in book.methods()


def test_spans_can_be_removed_or_replaced(book, labelled, stub):
    assert labelled.without_llm("spans").evidence().equals(book.evidence())
    assert list(labelled.without_llm().analysis.tables) == list(book.analysis.tables)
    stub.answer = lambda question, instructions: {"spans": []}
    again = labelled.ask_llm(replace(stub.endpoint(), model="other"), components="a")
    assert evidence(again, "text", component="A") == []
    assert evidence(again, "text", component="I") == [("feared the dark",)]


def test_spans_follow_the_cast(labelled):
    changed = labelled.merge("Giles", into="Ruth").rename("Ruth", "Ruth Vane")
    assert evidence(changed, "character", component="I") == [("Ruth Vane",)]
    assert evidence(labelled.not_a_person("Giles"), "character", component="I") == []


def test_a_persons_corrections_outrank_spans(book, stub):
    shut, feared = (book.evidence(component=name).row(0, named=True) for name in "AI")
    corrected = book.set_speaker(2, "Ruth").reject_evidence(shut["start"], shut["end"], "Hester", "A")
    corrected = corrected.relabel_evidence(feared["start"], feared["end"], "Giles", "I", "A")
    stub.answer = label
    both = corrected.reassign_mention(shut["start"] - 7, "Giles").ask_llm(stub.endpoint(), chapters=1)
    assert evidence(both, "character", component="C") == [("Hester",), ("Ruth",)]
    assert evidence(both, "character", component="N")[0] == ("Giles",)
    assert evidence(both, "text", "source", character="Giles", component="A") == [("feared", "person")]
    assert evidence(both, "text", component="I") == evidence(both, "text", character="Hester", component="A") == []


def test_a_span_of_the_llm_can_be_rejected(labelled):
    row = labelled.evidence(component="I").row(0, named=True)
    assert evidence(labelled.reject_evidence(row["start"], row["end"], "Giles", "I"), "text", component="I") == []


def count(question, instructions):
    """1 of everything that is asked for, for everybody."""
    ones = dict.fromkeys(re.findall(r"^(\w+)\. ", instructions, re.M), 1)
    names = [*re.findall(r"^- (\w+)", question, re.M), "Nobody"]
    return {"characters": [{"character": name, **ones} for name in names]} if "each character." in question else ones


@pytest.mark.parametrize("task", TASKS)
def test_counts_at_each_granularity(stub, task):
    book = build("\n\n".join(["[Hester] met [Giles] " + "by the mill and " * 150 + "left."] * 2))
    stub.answer = count
    chunks, people, components = (
        n if word in task else 1 for word, n in [("chunk", 2), ("character", 2), ("component", 6)]
    )
    assert book.llm_estimate(stub.endpoint(), task)["requests"].item() == chunks * people * components
    counted = book.ask_llm(stub.endpoint(), task)
    assert counted.llm_counts().rows() == [
        (task, 1, name, *[chunks] * 6, 6 * chunks, False) for name in ("Giles", "Hester")
    ]
    assert counted.llm_runs()["not_in_cast"].item() == (people == 1) * chunks * components
    assert counted.significance().equals(book.significance())


def test_counts_follow_merges_and_lapse_with_their_chapter(book, stub):
    stub.answer = count
    counted = book.ask_llm(stub.endpoint(), "counts")
    assert counted.merge("Giles", into="Hester").llm_counts()["character", "N"].row(0) == ("Hester", 2)
    assert counted.add_chapter(book.paragraphs["start"][1]).llm_counts()["chapter", "character"].rows() == [(3, "Ruth")]


def speakers(book):
    return book.quotations["speaker", "addressees", "source"].rows()


def test_only_the_least_certain_quotations_are_sent(book, stub):
    stub.answer = lambda question, instructions: {"speaker": "Miss Vane", "addressees": ["Giles", "Nobody"]}
    second = book.ask_llm(stub.endpoint(), "speakers", quotations=1)
    (request,) = stub.requests
    assert "“<quotation>Goodbye.</quotation>”" in request["messages"][1]["content"]
    assert speakers(second) == [*speakers(book)[:2], ("Ruth", ["Giles"], "llm")]
    assert second.llm_runs()["kept", "not_in_cast"].row(0) == (1, 1)
    assert speakers(second.without_llm("speakers")) == speakers(book)


def test_second_opinions_fit_the_budget(book, stub):
    stub.answer = lambda question, instructions: {"speaker": "unknown", "addressees": []}
    second = book.ask_llm(stub.endpoint(workers=1), "speakers", budget=650)
    assert len(stub.requests) == 2
    assert speakers(second) == speakers(book)


def test_second_opinions_yield_to_a_person_and_follow_the_cast(book, stub):
    stub.answer = lambda question, instructions: {"speaker": "Giles", "addressees": []}
    second = book.set_speaker(1, "Hester").ask_llm(stub.endpoint(), "speakers")
    assert len(stub.requests) == 2
    assert speakers(second)[:2] == [("Hester", ["Giles"], "person"), ("Giles", ["Hester"], "llm")]
    assert second.quotations["confidence"][1] == 0
    assert speakers(second.set_speaker(2, "Ruth"))[1][::2] == ("Ruth", "person")
    assert speakers(second.confirm_quotation(2).without_llm())[1][::2] == ("Giles", "person")
    assert speakers(second.rename("Giles", "Mr. Orme"))[2][0] == "Mr. Orme"
    assert second.annotator("Ann").quotations["speaker"].to_list() == [None] * 3


def test_an_unnamed_narrator_keeps_their_answers_when_named(stub):
    book = build("[I] met [Giles]. {?: Hello.}", narrator="The narrator")
    stub.answer = lambda question, instructions: {"speaker": "The narrator", "addressees": ["Giles"]}
    second = book.ask_llm(stub.endpoint(), "speakers")
    assert speakers(second.rename("The narrator", "Ruth")) == [("Ruth", ["Giles"], "llm")]


def test_answers_survive_saving_and_a_new_analysis_of_the_same_text(book, labelled, tmp_path):
    labelled.save(tmp_path / "b.inquit", report=False)
    stored = inquit.load(tmp_path / "b.inquit")
    renamed = {
        name: book.analysis.tables[name].with_columns(pl.col(pl.String).replace("Giles", "Giles Orme"))
        for name in ("characters", "names", "mentions")
    }
    again = Book(
        carried_over(Salvage(stored.analysis), replace(book.analysis, tables=book.analysis.tables.replace(**renamed)))
    )
    assert evidence(again, "character", "text", component="I") == [("Giles Orme", "feared the dark")]
    other = Book(carried_over(Salvage(stored.analysis), build("Rain fell.").analysis))
    assert other.llm_runs().is_empty()
    assert "answers were removed" in other.warnings[0]


@given(st.lists(st.lists(st.integers(1, 500), min_size=1, max_size=6), min_size=1, max_size=5))
def test_chunks_hold_every_sentence_once_within_the_limit(paragraphs):
    text = "\n\n".join(" ".join("It" + " rains" * words + "." for words in sentences) for sentences in paragraphs)
    (chapter,) = whole_chapters(build("[Hester] sat. " + text).tables, None)
    chunks = list(chapter.chunks())
    assert [sentence for chunk in chunks for sentence in chunk.sentences] == chapter.sentences
    assert all(chunk.end - chunk.start <= 4000 for chunk in chunks)
