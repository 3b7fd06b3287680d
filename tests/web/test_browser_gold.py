"""From the Compare page to the downloaded file."""

import io

import polars as pl
import pytest
from corrections.mill import span
from playwright.sync_api import expect

import inquit

SPEAKERS = ["Hester", "Giles", "Giles", "Ruth", "Zoë"]


@pytest.fixture
def annotate(mill):
    """Make a change to an annotator's layer, as if in another tab."""
    return lambda name, change: inquit.load(mill).update(mill, lambda book: change(book.annotator(name)))


def speakers(*names):
    def change(view):
        for number, name in enumerate(names, 1):
            view = view.set_quotation(number, speaker=name, addressees=["Miss Lorne"], type="implicit")
        return view

    return change


def compare(tab):
    tab.open("/books/mill/")
    tab.open("/books/mill/#/compare")


def downloaded(tab, what="quotations"):
    return pl.read_csv(io.BytesIO(tab.download(tab.main.get_by_role("link", name=f"Gold {what}: CSV"))))


def test_the_gold_needs_no_accepting_and_follows_the_annotators(tab, annotate):
    annotate("Ann", speakers(*SPEAKERS))
    annotate("Ben", speakers("Hester", "Giles", "Hester", "Ruth", "Zoë"))
    compare(tab)
    expect(tab.main.locator(".gold")).to_contain_text("no answer for 1 difference still to settle")
    tab.key("1")
    expect(tab.main.locator(".item-head")).to_contain_text("all settled")
    assert downloaded(tab)["speaker"].to_list() == SPEAKERS

    annotate("Ann", lambda ann: ann.set_speaker(1, "Ruth"))
    annotate("Ben", lambda ben: ben.set_speaker([1, 3], "Ruth"))
    compare(tab)
    expect(tab.main.locator(".answers")).to_contain_text("has changed since this was settled")
    assert downloaded(tab)["speaker"].to_list() == ["Ruth", "Giles", None, "Ruth", "Zoë"]
    tab.key("2")
    assert downloaded(tab)["speaker"].to_list() == ["Ruth", "Giles", "Ruth", "Ruth", "Zoë"]


def test_a_third_annotators_difference_is_shown(tab, annotate):
    for name, second in (("Ann", "Giles"), ("Ben", "Giles"), ("Cy", "Ruth")):
        annotate(name, speakers("Hester", second))
    compare(tab)
    expect(tab.main.locator(".sides tr.differs")).to_contain_text("GilesGilesRuth")
    tab.main.get_by_label("Compare").select_option("Ann and Ben")
    tab.corrects(tab.click, "Accept all that these two agree on")
    assert downloaded(tab)["speaker"].to_list() == ["Hester", "Giles"]


def test_neither_answers_one_field_of_one_item(tab, annotate):
    annotate("Ann", speakers("Hester", "Giles"))
    annotate("Ben", lambda ben: speakers("Giles", "Giles")(ben).set_quotation(2, addressees="Hester"))
    compare(tab)
    tab.press("n", "s")
    tab.choose("Ruth")
    expect(tab.main.locator(".answers")).to_contain_text("To settle: Addressees")
    tab.press("n", "a")
    tab.choose("Zoë")
    tab.press("Enter", "Enter", "Enter")
    expect(tab.main.locator(".item-head")).to_contain_text("all settled")
    assert downloaded(tab).select("speaker", "addressees", "type").rows() == [
        ("Ruth", "Miss Lorne", "implicit"),
        ("Giles", "Zoë", "implicit"),
    ]


def test_the_passages_come_as_they_were_settled(tab, annotate, mill):
    passage = inquit.load(mill).passages().filter("dialogue").select("start", "end").row(0)
    annotate("Ann", lambda ann: ann.label_passage(*passage, answers=["yes", "no"], ground_truth="domestic"))
    annotate("Ben", lambda ben: ben.label_passage(*passage, answers=["yes"] * 6, ground_truth="domestic"))
    compare(tab)
    tab.key("1")
    expect(tab.main.locator(".item-head")).to_contain_text("all settled")
    columns, settled = ("label", "ended_at", "ground_truth", "dialogue"), [("other", "set", "domestic", True)]
    assert downloaded(tab, "passages").select(columns).rows() == settled

    tab.click("As PDNC, TEI or another format →", "link")
    assert downloaded(tab, "passages").select(columns).rows() == settled
    table = tab.download(tab.main.locator("a[href^='download/passages.csv']"))
    assert pl.read_csv(io.BytesIO(table)).drop_nulls("label").select(columns).rows() == settled


def test_another_number_of_spans_is_a_difference(tab, annotate, mill):
    book = inquit.load(mill)
    shut, feared = span(book, "shut the gate"), span(book, "feared the rain")
    annotate("Ann", lambda ann: ann.add_evidence(*shut, "Hester", "A"))
    annotate("Ben", lambda ben: ben.add_evidence(*shut, "Hester", "A").add_evidence(*feared, "Hester", "A"))
    compare(tab)
    expect(tab.main.locator(".sides")).to_contain_text("Action, Hester: “feared the rain”")
    tab.key("2")
    assert downloaded(tab, "components")["text"].to_list() == ["shut the gate", "feared the rain"]

    tab.corrects(tab.main.get_by_label("Use the consensus").check)
    actions = inquit.load(mill).evidence().filter(component="A", chapter=1)
    assert actions["text"].to_list() == ["shut the gate", "feared the rain"]
