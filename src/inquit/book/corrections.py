"""Correcting a book."""

from inquit.book.base import BookBase


class CorrectionViews(BookBase):
    pass
