"""What a report holds of each story of a collection. `static/stories.js` has the menu."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from inquit.core import views
from inquit.core.stories import is_collection
from inquit.report import pages
from inquit.report.panels import Request
from inquit.report.protocols import BookLike

# Every panel for every story would take longer than the analysis. The workbench has the others.
HELD_PANELS = {
    ("chart", "significance"),
    ("table", "significance"),
    ("chart", "{kind}_network"),
    ("table", "centrality"),
    ("table", "relations"),
    ("chart", "emotion"),
    ("table", "style"),
    ("chart", "domesticity"),
}
MOST_WITH_PANELS = 50  # stories


def listed(book: BookLike) -> pl.DataFrame:
    """All of the book's stories, even if `book` is one of them."""
    return book.resolution.tables.derived(views.stories)


def is_story(book: BookLike) -> bool:
    """Whether this is one story of a collection, and not a whole book."""
    return book.tables["stories"].height < book.resolution.tables["stories"].height


def requests(book: BookLike) -> Iterator[Request]:
    """Each story's outline and chief panels, with every menu at its first choice."""
    numbers = book.tables["stories"]["story"].to_list() if is_collection(book.tables) else []
    for number in numbers:
        wanted: list[Request] = [("outline", {}), ("table/domesticity", {})]
        for page in pages.pages(book.story(number).tables, is_story=True) if len(numbers) <= MOST_WITH_PANELS else []:
            panels = tuple(panel for panel in page.panels if (panel.kind, panel.name) in HELD_PANELS)
            controls = tuple(replace(control, in_report=1) for control in page.controls)
            wanted += replace(page, panels=panels, controls=controls).requests()
        yield from ((name, options | {"story": number}) for name, options in wanted)
