from kin.vanes import TEXT, marked, ties
from playwright.sync_api import expect

import inquit


def test_a_relative_is_read_about_and_corrected_on_the_characters_page(tab, library):
    folder = library / "books" / "vanes.inquit"
    marked(TEXT).save(folder, report=False)
    tab.open("/books/vanes/#/cast?name=Ruth Vane")
    tab.main.locator("tr", has_text="Mr. Vane").locator(".column-passages .link").click()
    expect(tab.sidebar).to_contain_text("Ruth Vane was the daughter of Mr. Vane")
    menu = tab.page.get_by_role("combobox", name="What Giles is to Ruth Vane")
    assert tab.corrects(menu.select_option, label="cousin") == "Made Giles the cousin of Ruth Vane."
    assert ("Giles", "cousin", "Ruth Vane") in ties(inquit.load(folder))
