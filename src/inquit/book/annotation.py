"""Annotation by several people."""

from inquit.book.base import BookBase


class AnnotationViews(BookBase):
    pass
