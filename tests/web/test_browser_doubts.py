"""From the Overview's notice of doubts about the cast to their answers."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from unsure import unsure_book

RELEASED = Path(__file__).parent.parent / "fixtures" / "format-1.inquit"


@pytest.fixture
def unsure(library):
    return unsure_book().save(library / "books" / "unsure.inquit", report=False)


@pytest.fixture
def older(library):
    shutil.copytree(RELEASED, library / "books" / "older.inquit")


def test_the_overview_leads_to_the_weighty_doubts_until_they_are_answered(unsure, tab):
    notice = tab.main.locator(".cast-doubts")
    tab.open("/books/unsure/")
    expect(notice).to_contain_text("3 weighty doubts about the cast")
    tab.click("Answer them before you count →", "link")
    expect(tab.main.locator(".answers h2")).to_have_text("Is Miss Vane the same person as Ruth Vane?")
    assert tab.key("y") == "Merged Miss Vane into Ruth Vane."
    assert tab.key("n").startswith("Dismissed: Is Mrs. Orme")
    tab.click("Overview", "link")
    expect(notice).to_contain_text("1 weighty doubt about the cast")
    expect(notice.locator("li")).to_have_text("Is Petrel only a name, and no character in the story?")
    tab.click("Answer them before you count →", "link")
    assert tab.key("y") == "Took Petrel out of the cast."
    tab.click("Overview", "link")
    expect(tab.main).to_contain_text("The whole cast")
    expect(notice).to_have_count(0)


def test_a_report_says_where_the_doubts_are_answered(blank, tmp_path):
    blank.open(unsure_book().report(tmp_path / "unsure.html").as_uri())
    notice = blank.main.locator(".cast-doubts")
    expect(notice).to_contain_text("open this book with inquit serve")
    expect(notice.get_by_role("link")).to_have_count(0)


def test_an_older_book_is_not_passed_off_as_free_of_doubt(older, tab):
    tab.open("/books/older/")
    expect(tab.main.locator(".cast-doubts")).to_contain_text("earlier release")
    tab.click("Analyse it again →", "link")
    expect(tab.main.get_by_role("button", name="Analyse again")).to_be_visible()
    tab.main.get_by_label("Kind of doubt").select_option(label="Speakers")
    expect(tab.main).not_to_contain_text("earlier release")


def test_the_message_of_an_answer_does_not_cover_the_note_of_an_analysis(unsure, tab):
    tab.open("/books/unsure/#/review?kind=split")
    tab.key("n")
    note = tab.page.locator(".analysis")
    note.evaluate("(node) => (node.hidden = false)")
    box = note.bounding_box()
    assert box["y"] + box["height"] <= tab.status.bounding_box()["y"]
