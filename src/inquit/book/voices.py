"""Each speaker's emotions, style and themes."""

from inquit.book.base import BookBase


class VoiceViews(BookBase):
    pass
