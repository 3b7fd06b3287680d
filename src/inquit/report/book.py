"""A book's report."""

from functools import partial

from inquit.report import document, methods, resources, scripts
from inquit.report.protocols import BookLike

LEADING = 20


def report(book: BookLike) -> str:
    """The whole page: text, tables, charts and scripts."""
    names = ", ".join(book.table("characters")["name"].head(LEADING)) or "none were found"
    summary = [f"The characters most often mentioned: {names}.", methods.paragraph(book)]
    answer = partial(resources.answer, book)
    return document.standalone(book.title, scripts.STATIC / "report.js", resources.requests(book), answer, summary)
