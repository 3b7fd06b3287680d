"""The one-file report, and the methods paragraph."""

from pathlib import Path
from typing import Self

from inquit.book.logged import Logged
from inquit.core.types import Location
from inquit.errors import UsageError
from inquit.store.files import write_file

REPORT = "report.html"


class ReportViews(Logged):
    def save(self, path: Location, *, report: bool = True) -> Self:
        """Store the book in a folder, with its report unless told not to. Corrections already there are kept."""
        super().save(path)
        if report:
            self.main.refreshed(path).report(path)
        return self

    def report(self, path: Location) -> Path:
        """Write the report, one HTML file that needs no network. A folder gets `report.html`."""
        from inquit.report.book import report

        target = Path(path) / REPORT if Path(path).is_dir() else Path(path)
        if target.suffix.lower() not in (".html", ".htm"):
            raise UsageError(f"{target} does not end in .html.", f"Name a file such as {REPORT}, or a book's folder.")
        write_file(target, report(self))
        return target

    def methods(self) -> str:
        """A paragraph for an article: versions, settings, measured accuracy and the corrections made."""
        from inquit.report.methods import paragraph

        return paragraph(self)
