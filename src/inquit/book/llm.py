"""Asking a language model."""

from inquit.book.base import BookBase


class LlmViews(BookBase):
    pass
