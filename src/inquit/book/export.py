"""Writing a book in other tools' formats."""

from inquit.book.base import BookBase


class ExportViews(BookBase):
    pass
