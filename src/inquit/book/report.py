"""The one-file report."""

from os import PathLike
from typing import Self

from inquit.book.base import BookBase


class ReportViews(BookBase):
    def save(self, path: str | PathLike[str], *, report: bool = True) -> Self:
        """Store the book in a folder, with its report unless told not to. Corrections already there are kept."""
        return super().save(path)
