"""The one-file report, and the methods paragraph."""

from pathlib import Path
from typing import TYPE_CHECKING

from inquit.core.types import Location
from inquit.errors import UsageError
from inquit.store.files import write_file
from inquit.store.folder import REPORT

if TYPE_CHECKING:
    from inquit.book import Book


def report(book: "Book", path: Location) -> Path:
    """Write the report, one HTML file that needs no network. A folder gets `report.html`."""
    from inquit.report.book import report

    target = report_file(Path(path))
    write_file(target, report(book))
    return target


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
