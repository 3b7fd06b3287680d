"""Choosing what a figure shows, and what it says of itself."""

import io
from dataclasses import replace

import openpyxl
import polars as pl
import pytest
from builder import build
from playwright.sync_api import expect
from web.sample import sample_book

from inquit.book import Book
from inquit.report import pages

TALK = "{Hester>Giles: [You] know that [Ruth] left.}\n\n{Giles>Hester: Yes.}\n\n"


@pytest.fixture
def long_book(library):
    chapters = "".join(f"# Chapter {number}\n\n{TALK * number}" for number in range(1, 5))
    build(chapters, female=["Hester", "Ruth"], male=["Giles"]).save(library / "long.inquit", report=False)


def choose(tab, label, option):
    tab.main.get_by_label(label, exact=True).select_option(option)
    tab.settle()


def panel(tab, resource):
    return tab.main.locator(f"[data-resource='{resource}']")


def test_an_end_of_a_range_that_passes_the_other_takes_it_along(tab, long_book):
    tab.open("/books/long/#/significance?first=1&last=2")
    choose(tab, "First chapter", "Chapter 3")
    choose(tab, "Last chapter", "Chapter 4")
    assert tab.page.url.endswith("first=3&last=4")
    choose(tab, "Last chapter", "Chapter 1")
    assert tab.page.url.endswith("first=1&last=1")


def test_downloads_name_their_book_range_and_filter(tab, long_book):
    tab.open("/books/long/#/networks?kind=discussion&talk=third-party&first=2&last=3")
    name, svg = tab.named_download(tab.main.get_by_role("button", name="SVG").first)
    assert name == "the-old-mill-discussion-network-chapters-2-3-without-direct-address.svg"
    assert "The Old Mill; chapters 2–3; without direct address." in svg.decode()
    assert b'stroke="white"' in svg
    name, workbook = tab.named_download(panel(tab, "table/edges").get_by_role("link", name="Workbook"))
    assert name == "the-old-mill-edges-chapters-2-3-discussion-without-direct-address.xlsx"
    sheets = openpyxl.load_workbook(io.BytesIO(workbook))
    assert [row[:3] for row in sheets["edges"].values][1:] == [("Hester", "Ruth", 5)]
    assert ("The Old Mill; chapters 2–3; discussion; without direct address.",) in sheets["about"].values


def test_two_ranges_stand_side_by_side_and_each_opens_its_own_passages(tab, long_book):
    tab.open("/books/long/#/significance")
    tab.main.get_by_label("Compare with").click()
    expect(panel(tab, "table/significance").locator("h2")).to_have_text(
        ["The counts, Chapter 1 to Chapter 2", "The counts, Chapter 3 to Chapter 4"]
    )
    tab.settle()
    bars = panel(tab, "chart/significance").locator("path[aria-label*='Name'][aria-label*='Ruth']")
    for side, passages in enumerate(["3 passages", "7 passages"]):
        bars.nth(side).click()
        expect(tab.sidebar.locator(".count")).to_have_text(passages)


def test_the_user_chooses_the_characters_of_a_chart(tab, long_book):
    tab.open("/books/long/#/networks?kind=cooccurrence")
    for name in ("Ruth", "Giles"):
        tab.main.locator("#control-who").select_option(name)
        tab.settle()
    drawing = panel(tab, "chart/cooccurrence_network")
    expect(drawing).to_contain_text("2 chosen of 3 characters")
    expect(drawing.locator("svg")).not_to_contain_text("Hester")
    tab.click("Remove Ruth")
    expect(drawing).to_contain_text("1 chosen of 3 characters")


def test_a_characters_page_counts_discussion_as_the_network_does(tab, long_book):
    tab.open("/books/long/#/cast?name=Hester")
    tab.click("Hester on Giles: 10")
    expect(tab.sidebar.locator(".caption").first).to_have_text("direct address")
    tab.main.locator("#control-talk").select_option("Without direct address")
    expect(tab.main.get_by_label("Hester on Giles: 10")).to_have_count(0)
    expect(tab.main.get_by_label("Hester on Ruth: 10")).to_have_count(1)


def test_a_report_says_what_it_lacks_and_shows_nobody_else_instead(blank, tmp_path):
    report = sample_book().report(tmp_path / "report.html").as_uri()
    blank.open(f"{report}#/voices?character=Miss+Vane")
    expect(blank.main.get_by_role("alert")).to_have_text("This report does not hold “Ruth”.")
    expect(panel(blank, "chart/emotion")).to_have_count(0)
    expect(blank.main).to_contain_text("Not in this report: “Themes”")
    blank.open(f"{report}#/significance?first=2")
    expect(blank.main.get_by_role("alert")).to_contain_text("of the whole book")


def test_the_workbench_draws_the_voice_of_anybody_who_is_asked_for(tab):
    tab.open("/books/mill/#/voices?character=Miss+Vane")
    expect(panel(tab, "chart/emotion").locator("h2")).to_have_text("Valence: Ruth")


def test_doubt_shows_in_lists_and_in_search_and_voices_leaves_it_out(tab, library):
    book = build("{Hester>Giles: The [Ruth] mill.}\n\n{Hester>Giles: Another mill.}")
    tables = book.analysis.tables
    quotations = tables["quotations"].with_columns(confidence=pl.Series([0.42, 0.9], dtype=pl.Float32))
    Book(replace(book.analysis, tables=tables.replace(quotations=quotations))).save(library / "a.inquit", report=False)
    doubt = ["speaker doubtful: Hester 42%"]
    tab.open("/books/a/#/search?for=mill")
    expect(tab.main.locator(".doubt")).to_have_text(doubt)
    expect(tab.main.locator(".intro")).to_contain_text("2 occurrences, 1 with a doubtful speaker")
    tab.open("/books/a/#/cast?name=Hester")
    for number in ("2 quotations", "Hester on Ruth: 1"):
        tab.click(number)
        expect(tab.sidebar.locator(".doubt")).to_have_text(doubt)
    tab.click("Voices", "link")
    expect(tab.main).to_contain_text("3 of the book’s 5 spoken words")
    panel(tab, "table/style").locator(".column-words button.link").click()
    expect(tab.sidebar.locator("mark")).to_have_text(["Another mill."])


def test_download_offers_every_network_in_plain_words(tab):
    tab.open("/books/mill/#/download")
    assert not any(word in tab.main.inner_text() for word in ("Llm", "`", "_"))
    ties = tab.main.locator(".downloads li").filter(has=tab.page.get_by_text("Ties", exact=True))
    ties.get_by_role("combobox").select_option("Address")
    name, table = tab.named_download(ties.get_by_role("link", name="CSV"))
    assert name == "the-old-mill-edges-address.csv"
    assert b"Giles,Hester,2" in table
    assert b"address.graphml" in tab.download(tab.main.get_by_label("Download: GraphML"))


def test_the_report_of_a_huge_cast_never_sets_everyone_against_everyone(monkeypatch, tmp_path):
    from inquit.measures import centrality, topology

    monkeypatch.setattr(pages, "LARGE_CAST", 3)
    monkeypatch.delattr(centrality, "_over_all_pairs")
    monkeypatch.delattr(topology, "_path_length")
    text = sample_book().report(tmp_path / "report.html").read_text(encoding="utf-8")
    assert "With more than 3 characters" in text
    assert "Inquit could not make this" not in text
