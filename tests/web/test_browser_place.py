"""The pages keep the user's place."""

import pytest
from builder import build
from playwright.sync_api import expect

NAMES = [f"Ann{first}{second}" for first in "abcdefgh" for second in "abcdefghijkl"]
SCROLL = "() => Math.round(scrollY)"
SIDEBAR_SCROLL = "(sidebar) => Math.round(sidebar.scrollTop)"


@pytest.fixture
def crowd(tab, library):
    lines = [f"[{name}] met [Hester]." for name in NAMES]
    chapters = [f"# Part {number}\n\n" + "\n\n".join(lines[number::3]) for number in range(3)]
    build("\n\n".join(chapters)).save(library / "crowd.inquit", report=False)
    return tab


def deep_in_the_cast(tab):
    """Filter the list, sort it, lengthen it and scroll down it."""
    tab.open("/books/crowd/#/cast")
    tab.main.get_by_label("Find a name").fill("ann")
    tab.main.locator("th.column-name button").click(click_count=2)
    tab.main.locator(".more").click()
    tab.page.evaluate("() => scrollTo(0, 2400)")


def expect_the_same_place(tab):
    tab.settle()
    expect(tab.main.get_by_label("Find a name")).to_have_value("ann")
    expect(tab.main.locator("tbody tr")).to_have_count(len(NAMES))
    expect(tab.main.locator("tbody tr").first).to_contain_text(NAMES[-1])
    assert tab.page.evaluate(SCROLL) == 2400


def test_back_and_reload_keep_the_filter_the_order_and_the_scroll(crowd):
    deep_in_the_cast(crowd)
    crowd.page.get_by_role("link", name="Methods").dispatch_event("click")
    expect(crowd.main.locator("h1")).to_have_text("Methods")
    assert crowd.page.evaluate(SCROLL) == 0
    crowd.page.go_back()
    expect_the_same_place(crowd)
    crowd.page.reload()
    expect_the_same_place(crowd)


def test_a_correction_keeps_the_place_in_the_cast(crowd):
    deep_in_the_cast(crowd)
    crowd.main.locator("td.column-mentions button").nth(50).dispatch_event("click")
    opened = crowd.sidebar.locator("h2").inner_text()
    crowd.page.evaluate("() => scrollTo(0, 2400)")
    menu = crowd.main.locator("tbody tr select").nth(60)
    crowd.corrects(menu.evaluate, "(menu) => { menu.selectedIndex = 0; menu.dispatchEvent(new Event('change')); }")
    expect_the_same_place(crowd)
    expect(crowd.sidebar.locator("h2")).to_have_text(opened)


def test_a_correction_keeps_the_place_in_the_history(tab, library):
    book = build("[Hester] left.")
    for number in range(35):
        book = book.label_character("Hester", "age", str(number))
    book.save(library / "busy.inquit", report=False)
    tab.open("/books/busy/#/review?tab=history")
    tab.main.locator(".more").click()
    tab.corrects(tab.click, "Undo correction 2")
    expect(tab.main.get_by_label("Redo correction 2", exact=True)).to_be_in_viewport()


def test_back_opens_the_list_that_a_passage_was_read_from(crowd):
    crowd.open("/books/crowd/#/cast?name=Hester")
    crowd.click("96 mentions")
    crowd.sidebar.locator(".more").click()
    place = crowd.sidebar.locator(".place").nth(50)
    place.scroll_into_view_if_needed()
    scroll = crowd.sidebar.evaluate(SIDEBAR_SCROLL)
    place.dispatch_event("click")
    expect(crowd.main.locator("mark")).to_have_text("Hester")
    crowd.page.go_back()
    expect(crowd.sidebar.locator(".passages li")).to_have_count(96)
    crowd.settle()
    assert crowd.sidebar.evaluate(SIDEBAR_SCROLL) == scroll > 0


def test_reload_opens_the_list_of_a_charts_mark(tab):
    tab.open("/books/mill/#/significance")
    tab.main.locator("path[aria-label*='Interiority'][aria-label*='Hester']").click()
    expect(tab.sidebar.locator("mark")).to_have_text("feared the rain")
    tab.page.reload()
    expect(tab.sidebar.locator("mark")).to_have_text("feared the rain")


def test_the_chapter_menu_keeps_the_focus_under_the_arrow_keys(crowd):
    crowd.open("/books/crowd/#/text")
    crowd.main.get_by_label("Chapter", exact=True).focus()
    for title in ("Part 1", "Part 2"):
        crowd.press("ArrowDown")
        expect(crowd.main.locator("h1")).to_have_text(title)
