import csv
import io

from playwright.sync_api import expect

import inquit

DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "The Weir.txt"));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".drop").dispatchEvent(drop);
}"""


def test_from_a_dropped_file_to_a_corrected_export(tab, story_file):
    tab.page.evaluate(DROP, story_file.read_text(encoding="utf-8"))
    expect(tab.main.get_by_role("progressbar")).to_be_visible()
    tab.main.get_by_role("link", name="the-weir").click(timeout=300_000)
    for view in ("Significance", "Networks", "Voices", "Space", "Methods", "Review", "Text"):
        tab.click(view, "link")
        assert "could not" not in tab.main.inner_text()

    tab.press("j")
    second = tab.sidebar.locator("#speaker-2 span").first.inner_text()
    assert tab.main.locator(".speaker").first.inner_text() != second
    tab.key("2")
    expect(tab.main.locator(".speaker").first).to_have_text(second)

    tab.click("Download", "link")
    table = tab.download(tab.main.locator("a[href='download/quotations.csv']"))
    first = next(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))
    assert (first["speaker"], first["source"]) == (second, "person")
    assert second in tab.download(tab.main.get_by_label("Download: TEI")).decode()


def test_a_quotation_is_corrected_from_the_keyboard_and_undone(tab, mill):
    tab.open("/books/mill/#/text")
    tab.press("j", "s")
    tab.choose("vane")
    tab.press("a")
    tab.choose("zoe")
    tab.key("t")
    tab.key("c")
    first = inquit.load(mill).quotations.row(0, named=True)
    assert [first[field] for field in ("speaker", "addressees", "type", "cue")] == [
        "Ruth",
        ["Giles", "Zoë"],
        "explicit",
        "said Hester",
    ]
    tab.press("j")
    tab.key("x")
    expect(tab.main.locator(".speaker")).to_have_text(["Ruth", "Giles"])
    tab.key("u")
    expect(tab.main.locator(".speaker")).to_have_text(["Ruth", "Giles", "Giles"])


def test_selected_words_are_stored_exactly_after_a_letter_of_two_units(tab, mill):
    tab.open("/books/mill/#/text")
    tab.select("note")
    tab.click("A mention of…")
    tab.choose("Giles")
    tab.select("Bolt it twice,")
    tab.corrects(tab.click, "Mark as a quotation")
    tab.select("The wind rose.")
    tab.corrects(tab.click, "Elsewhere")
    tab.select("The lamp burned low.")
    tab.click("Action…")
    tab.choose("Ruth")
    book = inquit.load(mill)
    assert book.mentions.select("text", "character").row(0) == ("note", "Giles")
    assert book.quotations["text"][3] == "Bolt it twice,"
    assert "The lamp burned low." in book.evidence("Ruth", "A")["text"]
    assert [book.text[start:end] for start, end, _ in book.tables["passage_labels"].rows()] == ["The wind rose."]


def test_evidence_mentions_and_chapters_are_corrected_in_place(tab, mill):
    tab.open("/books/mill/#/text")
    tab.main.get_by_label("Mentions").check()
    tab.main.locator(".mention[data-gloss=Ruth]").click()
    tab.key("0")
    tab.main.get_by_label("Components").check()
    tab.main.locator(".evidence", has_text="shut the gate").click()
    tab.key("3")
    expect(tab.sidebar.locator("h2")).to_have_text("Interiority (I)")
    tab.press("]")
    tab.corrects(tab.click, "Join this chapter to the one before.")
    book = inquit.load(mill)
    assert book.mentions.filter(text="She")["character"].to_list() == [None, "Hester"]
    assert book.evidence("Hester", "I")["text"].to_list() == ["shut the gate", "feared the rain"]
    assert book.chapters.height == 1


def test_the_cast_editor(tab, mill):
    tab.open("/books/mill/#/cast")
    tab.main.get_by_label("Select Petrel").check()
    tab.corrects(tab.click, "Not a person")
    for name in ("Miss Lorne", "Hester"):
        tab.main.get_by_label(f"Select {name}").check()
    tab.click("Merge…")
    assert tab.choose("Hester") == "Merged Miss Lorne into Hester."
    tab.corrects(tab.main.get_by_label("Gender of Zoë").select_option, "unknown")

    tab.click("Ruth", "link")
    tab.click("Move Miss Vane to somebody else")
    tab.corrects(tab.click, "Move it")
    tab.click("Rename…")
    tab.page.get_by_label("Name", exact=True).fill("Giles")
    tab.press("Enter")
    expect(tab.page.get_by_role("alert")).to_contain_text("already a character called Giles")
    tab.refused()
    tab.page.get_by_label("Name", exact=True).fill("Ruth Orme")
    tab.key("Enter")
    expect(tab.main.locator("h1")).to_have_text("Ruth Orme")
    cast = dict(inquit.load(mill).characters.select("name", "gender").rows())
    assert cast == {"Hester": "female", "Ruth Orme": "female", "Giles": "male", "Zoë": "unknown", "Miss Vane": "female"}


def test_a_doubt_takes_one_key_and_any_answer_can_be_taken_back(tab, mill):
    tab.open("/books/mill/#/review?kind=speaker")
    asked = tab.main.locator(".context mark").inner_text()
    tab.key("2")
    assert tab.main.locator(".context mark").inner_text() != asked
    tab.click("History", "link")
    tab.corrects(tab.click, "Undo correction 1")
    assert inquit.load(mill).corrections["status"].to_list() == ["undone"]


def test_a_page_without_the_token_says_why_it_cannot_correct(workbench, blank, mill):
    blank.origin = workbench.origin
    blank.open("/books/mill/#/text")
    blank.press("j")
    assert "open the full address" in blank.key("0")
    blank.refused()
    assert inquit.load(mill).log == ()


def test_a_page_catches_up_with_the_command_line_when_it_is_looked_at_again(tab, mill):
    tab.open("/books/mill/#/text")
    inquit.load(mill).rename("Giles", "Giles Orme").save(mill, report=False)
    tab.page.evaluate("() => dispatchEvent(new Event('focus'))")
    expect(tab.main.locator(".speaker")).to_have_text(["Hester", "Giles Orme", "Giles Orme"])


def test_a_section_break_is_added_and_taken_away(tab, mill):
    tab.open("/books/mill/#/text")
    tab.select("The lamp burned low")
    tab.corrects(tab.click, "Begin a section here")
    expect(tab.main.locator("hr.section-break")).to_have_count(1)
    assert inquit.load(mill).sections["section"].max() == 2
    tab.select("The lamp burned low")
    tab.corrects(tab.click, "Take away the break above")
    expect(tab.main.locator("hr.section-break")).to_have_count(0)
