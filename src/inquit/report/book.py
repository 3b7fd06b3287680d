"""A book's report."""

from functools import partial
from importlib import import_module

from inquit.core.training_texts import sentence_hashes
from inquit.readers.lexicon import shipped_lexicon
from inquit.report import document, methods, resources, scripts
from inquit.report.protocols import BookLike

LEADING = 20
ENTRY = scripts.STATIC / "report.js"
# Between them, these import Altair, NetworkX and the parts of SciPy that a report uses.
SLOW_MODULES = ("inquit.charts.networks", "inquit.measures.centrality")


def report(book: BookLike) -> str:
    """The whole page: text, tables, charts and scripts."""
    names = ", ".join(book.table("characters")["name"].head(LEADING)) or "none were found"
    summary = [f"The characters most often mentioned: {names}.", methods.paragraph(book)]
    answer = partial(resources.answer, book)
    return document.standalone(book.title, ENTRY, resources.requests(book), answer, summary)


def warm_up(text: str) -> None:
    """Do the part of a report's work that needs only the book's text. It is all kept in memory for `report`."""
    for module in SLOW_MODULES:
        import_module(module)
    document.standalone("", ENTRY, requests=[], answer=lambda name, options: None)
    shipped_lexicon()
    sentence_hashes(text)
