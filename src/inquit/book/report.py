"""The one-file report, and the methods paragraph."""

from pathlib import Path
from typing import TYPE_CHECKING

from inquit.book.changes import has_same_results, with_state
from inquit.core.types import Location
from inquit.errors import StoreError, UsageError
from inquit.store.files import locked, write_file
from inquit.store.folder import REPORT, is_book
from inquit.store.outputs import write_output
from inquit.store.report_notice import with_notice

if TYPE_CHECKING:
    from inquit.book import Book


def report(book: "Book", path: Location, *, overwrite: bool = False) -> Path:
    """Write the report, one HTML file that needs no network. A folder gets `report.html`.

    Only `overwrite` replaces a file that Inquit did not write, or that has been changed since.
    """
    from inquit.report.book import report

    target = report_file(Path(path))
    if target.name == REPORT and is_book(target.parent):
        whole = book if book.state.story is None else with_state(book, story=None)
        _store(whole, target, report(whole).encode())
    else:
        write_output(target, report(book), overwrite)
    return target


def _store(book: "Book", target: Path, page: bytes) -> None:
    """Put the report in the book's own folder. If the stored book has moved on meanwhile, the report says so."""
    if not is_book(target.parent):
        raise StoreError(f"{target.parent} was moved or removed while its report was being written.")
    with locked(target.parent):
        latest = book.refreshed(target.parent)
        is_current = latest.analysis is book.analysis and has_same_results(book, latest)
        write_file(target, page if is_current else with_notice(page))


def methods(book: "Book") -> str:
    """A paragraph for an article: versions, settings, measured accuracy and the corrections made."""
    from inquit.report.methods import paragraph

    return paragraph(book)


def report_file(path: Path) -> Path:
    """Where a book's or a corpus's report goes, given a file or a folder."""
    target = path / REPORT if path.is_dir() else path
    if target.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{target} does not end in .html.", f"Name a file such as {REPORT}, or a folder.")
    return target
