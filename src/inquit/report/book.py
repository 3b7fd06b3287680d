"""A book's report."""

from concurrent.futures import ThreadPoolExecutor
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
    return document.standalone(book.title, ENTRY, _parts(book), summary)


def _parts(book: BookLike) -> list[document.Part]:
    """The tables are made in a second thread, mostly by Polars. The charts stay in one: Altair's state is global."""
    _import_slow_modules()  # two threads cannot safely share their imports
    requests, answer = list(resources.requests(book)), partial(resources.answer, book)
    of_charts = [request for request in requests if request[0].startswith("chart/")]
    of_tables = [request for request in requests if not request[0].startswith("chart/")]
    with ThreadPoolExecutor(1) as pool:
        tables = pool.submit(list, document.answered(of_tables, answer))
        charts = list(document.answered(of_charts, answer))
        return [*tables.result(), *charts]


def warm_up(text: str) -> None:
    """Do the part of a report's work that needs only the book's text. It is all kept in memory for `report`."""
    _import_slow_modules()
    document.standalone("", ENTRY, parts=[])
    shipped_lexicon()
    sentence_hashes(text)


def _import_slow_modules() -> None:
    for module in SLOW_MODULES:
        import_module(module)
