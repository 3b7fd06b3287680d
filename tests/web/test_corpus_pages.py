import json

import pytest
from builder import build
from corpus.shelf import novel, shelve
from playwright.sync_api import expect

import inquit


@pytest.fixture
def library(tmp_path):
    return shelve(
        tmp_path / "novels.inquit",
        mill=novel("Hester", "Giles", 4, title="Mill", author="Ann Lee", author_gender="female", year=1811),
        moor=novel("Keziah", "Seth", 1, "Seth", title="<b>Moor</b>", author="Bo Dunn", author_gender="male", year=1853),
    )


def test_the_routes_offer_the_findings_and_nothing_that_reads_a_file(client):
    def asked(path, **options):
        return client.get(f"/corpus/{path}", params={"options": json.dumps(options)})

    assert asked("api/table/books", where="first_person=no").json()["columns"]["book"] == ["mill"]
    assert b"Ann Lee" in asked("download/books.csv").content
    assert asked("api/table/gender_themes", words="lists.csv").status_code == 400
    assert asked("api/table/sentences").status_code == 400
    assert asked("api/table/Sentences").status_code == 400
    assert asked("api/chart/arcs", character="../mill/Hester").status_code == 400


def test_the_gender_findings_are_given_with_and_without_direct_address(tmp_path):
    talk = "{Ann>Bob: [You] know. [You] do. [Cy] left.}\n\n{Bob>Cy: [Ann] left.}"
    corpus = inquit.load(shelve(tmp_path / "talk.inquit", one=build(talk, female=["Ann"], male=["Bob", "Cy"])))
    ratios = [corpus.gender_discussion(talk).filter(measure="ratio")["mean"].item() for talk in ("all", "third-party")]
    assert ratios == [3, 1]
    assert corpus.network_statistics("third-party").columns == corpus.network_statistics().columns


def test_every_page_draws_and_a_point_opens_its_book(tab):
    tab.click("Findings across these books →", "link")
    for page in ("Significance", "Voices", "Compare", "Domestic space"):
        tab.click(page, "link")
        expect(tab.main.locator(".panel-body > .note")).to_have_count(0)
    tab.main.locator(".chart .mark-symbol.role-mark path").first.click()
    tab.page.wait_for_url("**/books/mill/?*")
    tab.settle()
    expect(tab.main.locator("h1")).to_have_text("Mill")
    tab.click("Cast", "link")
    tab.click("← Corpus", "link")
    expect(tab.main.locator("h1")).to_have_text("Domestic space")


def test_the_report_opens_a_card_for_a_book(library, blank):
    blank.open(inquit.load(library).report().as_uri())
    blank.click("<b>Moor</b>")
    expect(blank.sidebar).to_contain_text("Bo Dunn")
