"""The library and Analyse again, in a browser. The analyses are done in this process, when the test lets them end."""

import threading
from dataclasses import replace

import pytest
from builder import build
from playwright.sync_api import expect
from web.sample import STORY, sample_book

import inquit
from inquit.batch.job import JobOutcome
from inquit.batch.pool import WorkerPool
from inquit.web import jobs

CHANGE = "Another speaker for 1 quotation of 5: 1 from Giles to Hester."


@pytest.fixture
def may_end(monkeypatch):
    """An analysis waits for this event. That of a stored book gives one quotation to another speaker."""
    event = threading.Event()

    def analyze(source, target, threads, progress):
        progress("Finding the speakers", 0.5)
        event.wait(60)
        if source != target:
            return sample_book().save(target, report=False)
        book = build(STORY.replace("{Giles>Hester: Then", "{Hester>Giles: Then"))
        return inquit.Book(replace(book.analysis, stages={"speakers": "new"})).save(target, report=False)

    def run(self, job, limits, progress):
        return JobOutcome(job.slug, 0, warnings=job.run(limits, progress))

    monkeypatch.setattr(jobs, "analyze", analyze)
    monkeypatch.setattr(WorkerPool, "run", run)
    yield event
    event.set()


def analyse_again(tab):
    tab.open("/books/mill/#/review?tab=history")
    tab.click("Analyse again")
    expect(tab.page.locator(".analysis")).to_contain_text("Finding the speakers… 50%")


def test_a_book_is_removed_and_put_back(tab, library, mill):
    tab.click("Remove The Old Mill (mill)")
    expect(tab.status).to_contain_text("moved, with its corrections")
    assert (mill.exists(), inquit.load(library / "removed" / "mill.inquit").title) == (False, "The Old Mill")
    tab.page.reload()
    tab.page.get_by_text("1 removed book").click()
    tab.click("Put back The Old Mill (mill)")
    expect(tab.main.get_by_role("link", name="The Old Mill")).to_be_visible()
    assert mill.exists()


def test_a_book_moved_out_and_dropped_again_starts_afresh(tab, mill, may_end, tmp_path):
    inquit.load(mill).rename("Hester", "Hetty").save(mill, report=False)
    tab.open("/books/mill/#/cast")
    expect(tab.main).to_contain_text("Hetty")
    mill.rename(tmp_path / "aside.inquit")
    may_end.set()
    tab.open("/")
    tab.page.locator("input[type=file]").set_input_files({"name": "mill.txt", "mimeType": "text/plain", "buffer": b"x"})
    expect(tab.main.locator(".badge")).to_have_text("new")
    tab.open("/books/mill/#/cast")
    expect(tab.main).to_contain_text("Hester")
    expect(tab.main).not_to_contain_text("Hetty")


def test_analysing_again_is_followed_on_every_page_and_says_what_changed(tab, may_end):
    analyse_again(tab)
    tab.open("/")
    expect(tab.main).to_contain_text("Analysing The Old Mill again")
    tab.open("/books/mill/#/cast")
    note = tab.page.locator(".analysis")
    expect(note).to_contain_text("50%")
    with tab.page.expect_event("load"):
        may_end.set()
    expect(note).to_contain_text(CHANGE)
    tab.click("Dismiss", within=note)
    expect(note).to_be_hidden()


def test_the_page_is_not_reloaded_over_an_open_dialog(tab, may_end):
    analyse_again(tab)
    tab.open("/books/mill/#/cast")
    tab.click("Add…")
    box = tab.page.locator("dialog input").first
    box.fill("Mrs. Or")
    may_end.set()
    expect(tab.page.locator(".analysis")).to_contain_text(CHANGE)
    expect(tab.page.locator(".analysis button.primary")).to_be_attached()
    tab.page.evaluate("() => dispatchEvent(new Event('focus'))")
    box.press("Enter")
    expect(tab.page.locator("dialog")).to_contain_text("analysed again since this page was opened")
    tab.refused()
    expect(box).to_have_value("Mrs. Or")
    tab.press("Escape")
    with tab.page.expect_event("load"):
        tab.page.get_by_role("button", name="Show the new analysis").click()
    expect(tab.page.locator(".analysis")).to_contain_text(CHANGE)
    expect(tab.page.get_by_role("button", name="Show the new analysis")).to_have_count(0)
