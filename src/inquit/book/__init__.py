"""A book as users meet it. Each view of it is in a file of its own."""

from pathlib import Path
from typing import Self

from inquit.book.annotation import AnnotationViews
from inquit.book.corrections import CorrectionViews
from inquit.book.export import ExportViews
from inquit.book.llm import LlmViews
from inquit.book.report import ReportViews
from inquit.book.significance import SignificanceViews
from inquit.book.space import SpaceViews
from inquit.book.text import TextViews
from inquit.book.voices import VoiceViews
from inquit.core.types import Location
from inquit.store import folder, log


class Book(
    TextViews,
    SignificanceViews,
    SpaceViews,
    VoiceViews,
    CorrectionViews,
    AnnotationViews,
    ExportViews,
    LlmViews,
    ReportViews,
):
    """An analysed novel. Get one from `inquit.analyze` or `inquit.load`."""

    def save(self, path: Location, *, report: bool = True) -> Self:
        """Store the book in a folder, with its report unless told not to. Corrections already there are kept."""
        folder.write(Path(path), self.analysis)
        log.append(Path(path), self.log)
        if report:
            self.main.refreshed(path).report(path)
        return self

    def __repr__(self) -> str:
        counts = (f"{self.tables[name].height:,} {name}" for name in ("chapters", "characters", "quotations"))
        return f"<Book {self.title!r}: {', '.join(counts)}>"


def load_book(path: Location) -> Book:
    """Open a stored book, with its corrections. No model is loaded."""
    return Book(folder.read(Path(path)), log.read(Path(path)))
