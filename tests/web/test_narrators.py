from narrators.texts import told, with_tale
from playwright.sync_api import expect

import inquit


def test_a_tale_shows_its_teller_who_can_be_changed(tab, library, tmp_path):
    (tmp_path / "ferry.txt").write_text(with_tale(marks=True), encoding="utf-8")
    folder = library / "books" / "ferry.inquit"
    inquit.analyze(tmp_path / "ferry.txt", threads=1).save(folder, report=False)
    tab.open("/books/ferry/#/text?chapter=2")
    expect(tab.main.locator(".teller")).to_contain_text("Abel")
    tab.main.locator(".teller").click()
    expect(tab.sidebar).to_contain_text("inside 1 frame")
    tab.press("s")
    assert tab.choose("Hester").startswith("Named Hester as the narrator")
    assert told(inquit.load(folder))[1] == ("Hester", 1)


def test_whoever_tells_only_a_part_is_shown_with_its_share(blank, tmp_path):
    (tmp_path / "ferry.txt").write_text(with_tale(marks=True), encoding="utf-8")
    book = inquit.analyze(tmp_path / "ferry.txt", threads=1)
    blank.open(book.report(tmp_path / "ferry.html").as_uri())
    expect(blank.main.locator(".ranking li", has_text="Orme").locator(".badge")).to_have_text("narrator of 49%")
    expect(blank.main.locator(".ranking li", has_text="Abel").locator(".badge")).to_have_text("narrator")
