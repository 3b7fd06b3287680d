"""The views that the report and the workbench share."""

import pytest
from builder import build
from playwright.sync_api import expect
from web.sample import HOSTILE, sample_book

VIEWS = ("Overview", "Text", "Cast", "Significance", "Networks", "Voices", "Space", "Methods")


@pytest.fixture(scope="module")
def report_file(tmp_path_factory):
    book = sample_book(title=HOSTILE).rename("Petrel", HOSTILE)
    return book.report(tmp_path_factory.mktemp("report") / "report.html")


@pytest.fixture
def report(blank, report_file):
    blank.open(report_file.as_uri())
    return blank


def passages(tab):
    tab.settle()
    return tab.sidebar.locator(".passages mark").all_inner_texts()


def test_every_view_opens_offline_fits_a_phone_and_keeps_names_as_text(report):
    report.page.set_viewport_size({"width": 375, "height": 700})
    for view in VIEWS:
        report.click(view, "link")
        assert report.main.locator("h1").count() == 1
        assert report.page.evaluate("() => document.documentElement.scrollWidth <= innerWidth"), view
    report.click("Cast", "link")
    report.click(HOSTILE, "link")
    expect(report.main.locator("h1")).to_have_text(HOSTILE)
    assert report.page.locator("img").count() == 0


def test_a_number_a_bar_and_an_edge_open_their_passages(report):
    report.click("Significance", "link")
    report.main.locator("tr", has_text="Ruth").first.locator(".column-N button").click()
    assert passages(report) == ["Ruth", "Ruth", "Miss Vane", "Ruth"]
    report.main.locator("path[aria-label*='Interiority'][aria-label*='Hester']").click()
    assert passages(report) == ["feared the rain"]
    report.click("Networks", "link")
    report.main.locator("#control-kind").select_option("Address")
    report.settle()
    report.main.locator("line[aria-label*='source: Giles; target: Hester']").click(force=True)
    assert passages(report) == ["She left at noon — quite alone.", "Then bolt the door, and sit by the fire."]


def test_a_chart_works_from_the_keyboard_and_downloads(report):
    report.click("Significance", "link")
    report.main.locator(".chart").first.focus()
    report.press("ArrowRight", "Enter")
    expect(report.sidebar.locator("h2")).to_contain_text(", name")
    report.press("Escape")
    expect(report.main.locator(".chart").first).to_be_focused()
    svg = report.download(report.main.get_by_role("button", name="SVG").first)
    assert b"The space that each character takes" in svg
    assert b"currentColor" not in svg
    assert report.download(report.main.get_by_role("button", name="PNG").first).startswith(b"\x89PNG")


def test_the_text_names_each_speaker_and_shows_its_layers(report):
    report.click("Text", "link")
    assert report.main.locator(".speaker").all_inner_texts() == ["Hester", "Giles", "Giles"]
    report.main.get_by_label("Mentions").check()
    report.main.get_by_label("Components").check()
    expect(report.main.locator(".evidence")).to_have_text(["shut the gate", "feared the rain", "bolted it"])
    expect(report.main.locator(".mention[data-gloss=Ruth]")).to_have_text("She")
    report.press("]")
    expect(report.main.locator("h1")).to_have_text("The Weir")


def test_a_search_finds_words_as_people_type_them_and_says_who_speaks(report):
    report.click("Text", "link")
    report.press("/")
    report.page.keyboard.type("WELL,  zoe")
    report.press("Enter")
    expect(report.main.locator("mark")).to_have_text(["well, Zoë"])
    expect(report.main.locator(".caption")).to_have_text(["Ruth"])


def test_a_search_finds_whole_words_across_any_marks(tab, library):
    text = "Mr. Elliot, in his manner, saw Anne's _very_ dear one. Mr Elliot, indeed! _Any_body may marry.\n\nMarried?"
    build(text).save(library / "words.inquit", report=False)
    found = {
        "Mr Elliot": ["Mr. Elliot", "Mr Elliot"],
        "Mr. Elliot indeed": ["Mr Elliot, indeed"],
        "“very dear”": ["very dear"],
        "anne": ["Anne"],
        "anybody": ["Anybody"],
        "marr*": ["marry", "Married"],
        "marry married": [],
        "!": ["!"],
    }
    for query, marks in found.items():
        tab.open(f"/books/words/#/search?for={query}")
        expect(tab.main.get_by_role("searchbox")).to_have_value(query)
        expect(tab.main.locator("mark")).to_have_text(marks)


def test_copy_and_link_in_a_list_take_the_passage_itself(tab):
    tab.open("/books/mill/#/cast?name=Hester")
    tab.click("Copy")
    assert tab.clipboard() == "“Come in, Giles. Has Ruth gone?” (Ann Example, The Old Mill, The Mill)"
    tab.corrects(tab.click, "Link")
    tab.open(tab.clipboard())
    expect(tab.main.locator("article")).to_be_visible()
    assert "".join(tab.main.locator("mark").all_inner_texts()) == "Come in, Giles. Has Ruth gone?"


def test_any_passage_copies_with_its_reference_and_has_a_link(tab):
    tab.open("/books/mill/#/text")
    tab.select("The kitchen was warm.")
    tab.click("Copy")
    assert tab.clipboard() == "“The kitchen was warm.” (Ann Example, The Old Mill, The Mill)"
    tab.corrects(tab.click, "Link")
    address = tab.clipboard()
    tab.open("/")
    tab.open(address)
    expect(tab.main.locator("mark")).to_have_text("The kitchen was warm.")


def test_a_characters_page_says_who_talks_to_and_about_them(tab):
    tab.open("/books/mill/#/cast?name=Miss+Vane")
    expect(tab.main.locator("h1")).to_have_text("Ruth")
    tab.click("Giles on Ruth: 1")
    assert passages(tab) == ["She left at noon — quite alone."]
    tab.click("Ruth to Zoë: 1")
    assert passages(tab) == ["Is Hester well, Zoë?"]


def test_a_long_text_with_no_paragraphs_is_read_a_page_at_a_time(tab, library):
    build("[Hester] shut the gate. " * 9000 + "[Giles] opened it.").save(library / "long.inquit", report=False)
    tab.open("/books/long/#/text")
    tab.main.get_by_label("Mentions").check()
    tab.settle()
    assert 0 < tab.main.locator(".mention").count() < 5000
    tab.press("]", "]")
    expect(tab.main.locator("h1")).to_have_text("Chapter 1, continued")
    expect(tab.main.locator(".mention").last).to_have_text("Giles")
