from places.sample import sample_book
from playwright.sync_api import expect

import inquit


def test_places_open_their_passages_and_are_corrected(tab, mill):
    sample_book().save(mill, report=False, overwrite=True)
    tab.open("/books/mill/#/places")
    places, scenes = (tab.main.locator(f"[data-resource='table/{name}']") for name in ("places", "scenes"))
    tab.click("Orme Hall", within=places)
    expect(tab.page.locator("ol.passages li")).to_have_count(2)

    tab.click("Giles", within=tab.main.locator("[data-resource='table/occupants']"))
    expect(tab.page.locator("ol.passages li")).to_have_count(1)

    tab.click("Merge", within=places.get_by_role("row", name="the kitchen"))
    dialog = tab.page.get_by_role("dialog")
    dialog.get_by_label("It is the same as").fill("Orme Hall")
    assert tab.corrects(tab.click, "Merge", within=dialog).startswith("Merged the kitchen into Orme Hall")

    tab.click("Edit", within=scenes.get_by_role("row", name="Next morning"))
    dialog.get_by_label("Who is there").fill("Giles; Hester")
    tab.corrects(tab.click, "Set", within=dialog)
    rows = inquit.load(mill).scenes().select("place", "characters").rows()
    assert rows[:2] == [("Orme Hall", ["Hester", "Giles"]), ("the street", ["Giles", "Hester"])]

    tab.click("In…", within=scenes.get_by_role("row", name="Next morning"))
    dialog.get_by_label("Named place").fill("Orme Hall")
    dialog.get_by_label("Last scene").select_option(index=2)
    tab.corrects(tab.click, "Set", within=dialog)
    assert inquit.load(mill).scenes()["named_place"].to_list() == ["Orme Hall", "Orme Hall", None, "Orme Hall"]
