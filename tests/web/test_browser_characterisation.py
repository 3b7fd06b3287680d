from characterisation.drawn import drawn
from playwright.sync_api import expect

import inquit


def test_a_word_opens_its_passages_and_is_corrected_there(library, tab):
    folder = library / "books" / "drawn.inquit"
    drawn().save(folder, report=False)
    tab.open("/books/drawn/#/contrast?first=Hester&second=Giles")
    tab.click("3", within=tab.main)
    expect(tab.sidebar.locator("ol.passages > li")).to_have_count(3)
    tab.open("/books/drawn/#/cast?name=Hester")
    tab.click("weep: 2")
    assert "Rejected" in tab.corrects(tab.click, "Do not count")
    expect(tab.main.get_by_role("button", name="weep: 1")).to_be_visible()
    assert inquit.load(folder).traits(word="weep").height == 1
