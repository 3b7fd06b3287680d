from builder import build
from playwright.sync_api import expect

import inquit

STORY = """# One

[Hester] shut the gate. <Why had he come?:free thought Hester> The rain fell.

[Giles] said that <it was late:indirect speech Giles>. <What a night!:free thought Giles>
"""


def test_thought_is_corrected_in_the_reader_and_opened_from_the_table(tab, library):
    stored = library / "books" / "gate.inquit"
    build(STORY).save(stored, report=False)
    tab.open("/books/gate/#/text")
    tab.main.get_by_label("Thought").check()
    tab.main.locator(".reported").first.click()
    assert tab.key("m") == "Marked “Why had he come?” as free speech of Hester."
    tab.select("The rain fell.")
    tab.click("The thought of…")
    tab.choose("hester")
    assert inquit.load(stored).reported("Hester")["mode"].to_list() == ["speech", "thought"]

    tab.click("Point of view", "link")
    tab.main.get_by_role("row").filter(has_text="Hester").get_by_role("button").first.click()
    expect(tab.sidebar.locator(".passages li")).to_have_count(1)
    expect(tab.sidebar).to_contain_text("Hester, free thought")
