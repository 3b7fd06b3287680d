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
