"""The one-file report, and the methods paragraph."""

from pathlib import Path

from inquit.book.logged import Logged
from inquit.core.types import Location
from inquit.errors import UsageError
from inquit.store.files import write_file
from inquit.store.folder import REPORT


class ReportViews(Logged):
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
