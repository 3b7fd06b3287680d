from dataclasses import replace

import pytest
from playwright.sync_api import expect
from web.sample import sample_book

import inquit
from inquit.book import Book
from inquit.core.stories import stories_table


@pytest.fixture
def tales(mill):
    """The sample book, with its first two chapters as separate stories."""
    analysis = sample_book().analysis
    chapters = analysis.tables["chapters"]
    stories = stories_table(dict(chapters.head(2).select("start", "title").rows()), chapters["end"][-1])
    book = Book(replace(analysis, tables=analysis.tables.replace(stories=stories)))
    return book.save(mill, report=False, overwrite=True)


def choose_story(tab, name):
    with tab.page.expect_navigation():
        tab.page.get_by_role("combobox", name="Story").select_option(label=name)
    tab.settle()


def test_the_menu_turns_the_pages_to_one_story(tales, blank, tmp_path):
    blank.open(tales.report(tmp_path / "tales.html").as_uri() + "#/cast")
    expect(blank.main).to_contain_text("Giles")
    choose_story(blank, "2. The Weir")
    expect(blank.main).to_contain_text("Zoë")
    expect(blank.main).not_to_contain_text("Bolt it twice")
    blank.click("Significance", "link")
    expect(blank.main.locator("table").first).to_contain_text("Zoë")
    blank.click("Text", "link")
    expect(blank.main).to_contain_text("walked by the river")


def test_stories_are_joined_and_begun_in_the_workbench(tales, tab, mill):
    tab.open("/books/mill/#/text")
    choose_story(tab, "2. The Weir")
    expect(tab.main).to_contain_text("walked by the river")
    tab.open("/books/mill/#/stories")
    assert tab.corrects(tab.click, "Join to the one before").startswith("Joined the story")
    assert inquit.load(mill).stories.height == 1
    tab.click("Begin a story at a chapter…")
    assert tab.corrects(tab.click, "Begin it") == "Began the story The Weir."
    assert inquit.load(mill).stories["title"].to_list() == ["The Mill", "The Weir"]


def test_the_downloads_say_which_are_of_the_chosen_story(tales, tab):
    tab.open("/books/mill/?story=2#/download")
    expect(tab.main.get_by_role("heading", level=2)).to_contain_text(["The whole book", "Tables of this story"])


def test_a_storys_actions_stand_on_one_line(tales, tab):
    tab.open("/books/mill/#/stories")
    retitle, join = (each.bounding_box() for each in tab.main.locator("tbody tr").last.locator(".link").all()[-2:])
    assert (retitle["y"], retitle["height"]) == (join["y"], join["height"])
