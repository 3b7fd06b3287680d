from playwright.sync_api import expect

import inquit


def begin(tab, name):
    tab.open("/books/mill/#/annotate")
    tab.main.get_by_label("Your name").fill(name)
    tab.page.keyboard.press("Enter")
    expect(tab.main.locator(".item-head")).to_contain_text("1 of 5")


def answer(tab, *speakers):
    for speaker in speakers:
        expect(tab.main.locator("[aria-pressed=true]")).to_have_count(0)
        tab.press("s")
        tab.choose(speaker)
        tab.key("Enter")


def test_two_annotators_reach_a_consensus(tab, mill):
    begin(tab, "Ann")
    answer(tab, "Hester", "Giles", "Hester")
    tab.click("Passages", "link")
    tab.press("y", "y", "y")
    tab.key("n")
    tab.press("g")
    tab.key("1")

    begin(tab, "Ben")
    answer(tab, "Hester", "Giles", "Giles")
    tab.press("h")
    expect(tab.main.locator(".guidelines")).to_contain_text("Addressees.")
    tab.click("Passages", "link")
    tab.key("d")

    tab.click("Ben · leave", "link")
    tab.click("Compare annotators", "link")
    expect(tab.main.locator("section tbody tr", has_text="Speaker")).to_contain_text("67%")
    expect(tab.main.locator(".sides tr.differs").first).to_contain_text("LabelElsewhereAt home")
    expect(tab.main.locator(".sides tr.differs").last).to_contain_text("Decided byIs that place indoors?")
    tab.key("2")
    expect(tab.main.locator(".sides tr.differs")).to_contain_text("HesterGiles")
    tab.key("1")
    expect(tab.main.locator(".item-head")).to_contain_text("all settled")
    tab.corrects(tab.main.get_by_label("Use the consensus").check)

    book = inquit.load(mill)
    assert book.gold()["speaker"].to_list() == ["Hester", "Giles", "Hester"]
    assert book.gold("passage")["label"].to_list() == ["domestic"]
    assert book.gold("passage", "Ann").select("label", "ended_at", "ground_truth").rows() == [
        ("other", "indoors", "domestic")
    ]
    assert book.gold(annotator="Ben")["speaker"][2] == "Giles"
    assert book.quotations["speaker"][2] == "Hester"


def test_annotators_work_on_a_sample_once_there_is_one(tab):
    tab.open("/books/mill/#/annotate")
    tab.click("Draw a sample…")
    tab.page.get_by_role("dialog").get_by_label("Quotations").focus()
    tab.press("ControlOrMeta+a", "2")
    tab.key("Enter")
    tab.open("/books/mill/?annotator=Ann")
    expect(tab.main.locator(".item-head")).to_contain_text("1 of 2")
    tab.main.get_by_label("Sample").select_option("The whole book")
    expect(tab.main.locator(".item-head")).to_contain_text("1 of 5")


def test_the_sample_changes_only_when_the_annotator_changes_it(tab, mill):
    book = inquit.load(mill).draw_sample("Speech", quotations=2).draw_sample("Both", passages=1, quotations=3)
    book.save(mill, report=False)
    tab.open("/books/mill/?annotator=Ann")
    tab.click("Passages", "link")
    expect(tab.main).to_contain_text("This sample has no passages.")
    tab.main.get_by_label("Sample").select_option("Both")
    expect(tab.main.locator(".item-head")).to_contain_text("1 of 1")
    tab.click("Text", "link")
    tab.click("Annotate", "link")
    expect(tab.main.locator(".item-head")).to_contain_text("1 of 3")


def test_enter_records_nothing_until_there_is_a_speaker(tab, mill):
    begin(tab, "Ann")
    answer(tab, "Hester")
    tab.press("Enter")
    expect(tab.status).to_contain_text("Say who speaks first.")
    expect(tab.main.locator(".item-head")).to_contain_text("2 of 5 · 1 done")
    assert inquit.load(mill).gold(annotator="Ann").height == 1


def test_the_layer_of_components_stays_on_while_they_are_marked(tab):
    begin(tab, "Ann")
    tab.click("Components", "link")
    tab.click("Open the text", "link")
    for words in ("shut the gate", "bolted it"):
        tab.select(words)
        tab.click("Action…")
        tab.choose("Hester")
    expect(tab.main.get_by_label("Components")).to_be_checked()
    expect(tab.main.locator(".evidence[data-code=A]").last).to_contain_text("bolted")


def test_keys_typed_ahead_of_the_server_reach_the_items_they_were_meant_for(tab, mill):
    begin(tab, "Ann")
    for key in ("0", "j", "s", *"ruth", "Enter", "Enter", "s", *"giles", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.main.locator(".item-head")).to_contain_text("3 done")
    assert inquit.load(mill).gold(annotator="Ann")["speaker"].to_list() == [None, "Ruth", "Giles"]
