"""Taking corrections back, and what the page shows when one is refused or made elsewhere."""

from builder import build
from playwright.sync_api import expect

import inquit


def statuses(folder):
    return inquit.load(folder).corrections["status"].to_list()


def elsewhere(folder, change):
    inquit.load(folder).update(folder, change)


def test_the_undo_link_takes_back_its_own_change(tab, mill):
    tab.open("/books/mill/#/cast")
    tab.corrects(tab.main.get_by_label("Gender of Zoë").select_option, "male")
    elsewhere(mill, lambda book: book.set_speaker(1, "Ruth"))
    tab.click("Undo", within=tab.status)
    expect(tab.status).to_contain_text("Undid: Set the gender of Zoë")
    assert statuses(mill) == ["undone", "applied"]


def test_u_in_a_gender_menu_undoes(tab, mill):
    tab.open("/books/mill/#/cast")
    menu = tab.main.get_by_label("Gender of Zoë")
    menu.focus()
    tab.key("m")
    assert tab.key("u").startswith("Undid")
    expect(menu).to_have_value("female")
    assert statuses(mill) == ["undone"]


def test_a_characters_page_follows_them_back_through_a_rename(tab):
    tab.open("/books/mill/#/cast?name=Ruth")
    tab.click("Rename…")
    tab.page.get_by_label("Name", exact=True).fill("Ruth Orme")
    tab.key("Enter")
    expect(tab.main.locator("h1")).to_have_text("Ruth Orme")
    tab.key("u")
    expect(tab.main.locator("h1")).to_have_text("Ruth")


def test_a_change_that_was_not_stored_leaves_the_screen(tab, mill):
    tab.open("/books/mill/#/cast")
    tab.page.route("**/api/**", lambda route: route.abort())
    menu = tab.main.get_by_label("Gender of Zoë")
    assert "not answering" in tab.corrects(menu.select_option, "male")
    expect(menu).to_have_value("female")
    tab.errors[:] = [line for line in tab.errors if "ERR_FAILED" not in line]


def test_a_page_that_shows_a_merged_name_is_refused_and_catches_up(tab, mill):
    tab.open("/books/mill/#/cast")
    tab.main.get_by_label("Select Miss Lorne").check()
    elsewhere(mill, lambda book: book.merge("Miss Lorne", into="Hester"))
    assert "has been merged into Hester" in tab.corrects(tab.click, "Not a person")
    tab.refused()
    expect(tab.main.get_by_label("Select Miss Lorne")).to_have_count(0)
    assert "Hester" in inquit.load(mill).characters["name"]


def test_several_names_or_a_new_speaker_are_one_step_to_undo(tab, mill):
    tab.open("/books/mill/#/cast")
    for name in ("Petrel", "Miss Lorne"):
        tab.main.get_by_label(f"Select {name}").check()
    tab.corrects(tab.main.get_by_role("button", name="Not a person").dblclick)
    tab.open("/books/mill/#/text")
    tab.press("j", "s")
    assert tab.choose("Old Tom").startswith("Added Old Tom to the cast. Set")
    assert statuses(mill) == ["applied", "applied"]


def test_the_picker_puts_an_exact_alias_first(tab, library):
    markup = "[Mrs. Orme] sat. [Mrs. Orme] rose. {Mrs. Orme: Sit.} [Mr. Orme=Edmund] came. [Ann] met [Annabel]."
    build(markup).save(library / "books" / "ormes.inquit", report=False)
    tab.open("/books/ormes/#/text")
    tab.press("j", "s")
    assert tab.choose("Mr Orme").endswith("speaker Edmund.")


def test_a_doubt_can_be_answered_with_not_speech(tab, mill):
    tab.open("/books/mill/#/review?kind=speaker")
    asked = tab.main.locator(".context mark").inner_text()
    assert tab.key("x").startswith("Removed")
    assert asked not in inquit.load(mill).quotations["text"]
    assert tab.main.locator(".context mark").inner_text() != asked


def crowd(library):
    """A stored book with sixty people, each of whom has been corrected."""
    names = [f"Guest {number:02}" for number in range(60)]
    book = build(" ".join(f"[{name}] came." for name in names) + " [Ruth] left.")
    for name in names:
        book = book.label_character(name, "role", "guest")
    book.save(library / "books" / "crowd.inquit", report=False)


def place(tab):
    """The scroll, the number of rows, and the name of the first."""
    rows = tab.main.locator("tbody tr")
    return tab.page.evaluate("() => scrollY"), rows.count(), rows.first.locator("td").nth(1).inner_text()


def test_a_correction_keeps_the_place_in_the_cast(tab, library):
    crowd(library)
    tab.open("/books/crowd/#/cast")
    tab.main.get_by_label("Find a name").fill("guest")
    tab.main.locator("th.column-name button").click()
    tab.main.locator("th.column-name button").click()
    tab.main.get_by_role("button", name="Show more").click()
    tab.main.locator("td.column-mentions button").nth(50).click()
    opened = tab.sidebar.locator("h2").inner_text()
    menu = tab.main.get_by_label("Gender of Guest 09")
    menu.scroll_into_view_if_needed()
    before = place(tab)
    tab.corrects(menu.select_option, "female")
    assert place(tab) == before
    assert before[0] > 0
    assert before[1:] == (60, "Guest 59")
    expect(tab.sidebar.locator("h2")).to_have_text(opened)


def test_an_undo_keeps_the_place_in_the_history(tab, library):
    crowd(library)
    tab.open("/books/crowd/#/review?tab=history")
    tab.main.get_by_role("button", name="Show more").click()
    tab.main.get_by_label("Undo correction 10", exact=True).scroll_into_view_if_needed()
    before = place(tab)
    tab.corrects(tab.click, "Undo correction 10")
    assert place(tab) == before
    assert before[1] == 60
    expect(tab.main.get_by_label("Redo correction 10", exact=True)).to_be_in_viewport()
