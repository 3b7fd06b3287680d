"""How much space each character takes, and their networks."""

from inquit.book.base import BookBase


class SignificanceViews(BookBase):
    pass
