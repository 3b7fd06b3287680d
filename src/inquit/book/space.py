"""Which passages are set at home."""

from inquit.book.base import BookBase


class SpaceViews(BookBase):
    pass
