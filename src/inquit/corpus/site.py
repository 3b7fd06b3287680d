"""What a corpus's report and its pages in the workbench show."""

from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from inquit.batch import layout
from inquit.core.wording import counted
from inquit.corpus.findings.combined import Findings
from inquit.corpus.measuring import MEASURES
from inquit.errors import InquitError
from inquit.report import document, scripts
from inquit.report.corpus_pages import Menus, pages
from inquit.report.encoding import offered
from inquit.report.panels import Request
from inquit.store.folder import REPORT

MOST_CHOICES = 300
FEW_VALUES = 6  # a column with no more gives a choice of books for each


def answer(corpus: Findings, resource: str, options: dict[str, Any]) -> Any:
    found: Any = outline(corpus) if resource == "outline" else offered(corpus, resource, options)
    if resource == "table/network_averages":  # its rows differ too much in size to share a number of decimals
        return found.with_columns(pl.selectors.float().round_sig_figs(3))
    return found


def outline(corpus: Findings) -> dict[str, Any]:
    """`reports` lists the books that have a report of their own."""
    corpus = corpus.pinned()
    books = corpus.books
    with_report = [slug for slug in books["book"] if (layout.book_folder(corpus.root, slug) / REPORT).is_file()]
    counts = {"book": books.height, "author": books["author"].drop_nulls().n_unique(), "word": books["words"].sum()}
    return {
        "title": corpus.title,
        "byline": " · ".join([*(counted(int(n), thing) for thing, n in counts.items() if n), *corpus.conditions]),
        "pages": pages(_menus(corpus, books)),
        "reports": with_report if corpus.has_text else [],
    }


def _menus(corpus: Findings, books: pl.DataFrame) -> Menus:
    own = corpus.snapshot().own_columns
    columns = [name for name in ("author_gender", "year", *own, "author") if books[name].count()]
    few = [name for name in columns if books[name].dtype == pl.String and 1 < books[name].n_unique() <= FEW_VALUES]
    authors = books["author"].drop_nulls().value_counts().sort("count", "author", descending=[True, False])["author"]
    groupings = dict.fromkeys(["gender", *corpus.label_keys(), *few])
    return Menus(
        selections=_selections(books, few),
        measures=list(MEASURES.items()),
        columns=[(name, _worded(name)) for name in (*columns, "first_person")],
        authors=[(None, "The most prolific"), *((name, name) for name in authors.head(MOST_CHOICES).sort())],
        characters=_characters(corpus),
        groupings=[(name, _worded(name)) for name in groupings],
    )


def _selections(books: pl.DataFrame, columns: list[str]) -> list[tuple[str | None, str]]:
    """Each condition by which the pages can choose books, with its label."""
    selections: list[tuple[str | None, str]] = [(None, "All")]
    if books["first_person"].n_unique() > 1:
        selections.append(("first_person=no", "Without first-person novels"))
    for name in columns:
        values = books[name].drop_nulls().unique().sort()
        selections += [(f"{name}={value}", f"{_worded(name)}: {value}") for value in values]
    return selections


def _characters(corpus: Findings) -> list[tuple[str | None, str]]:
    wordiest = corpus.character_arcs().sort("emotion_words", descending=True, maintain_order=True).head(MOST_CHOICES)
    rows = wordiest["book", "character", "title"].rows()
    return [(None, "The wordiest"), *((f"{book}/{name}", f"{name} ({title})") for book, name, title in rows)]


def _worded(column: str) -> str:
    return column.replace("_", " ").capitalize()


def report(corpus: Findings, target: Path) -> str:
    """The whole page. It links to the books' own reports only when it lies in the corpus's folder."""
    corpus = corpus.pinned()
    front = outline(corpus)
    if target.resolve().parent != corpus.root:
        front["reports"] = []
    requests: list[Request] = [("outline", {}), *(request for page in front["pages"] for request in page.requests())]
    entry = scripts.STATIC / "corpus-report.js"
    parts = document.answered(requests, partial(_kept, corpus, front))
    return document.standalone(corpus.title, entry, parts, [front["byline"]])


def _kept(corpus: Findings, front: dict[str, Any], resource: str, options: dict[str, Any]) -> Any:
    """A report is passed on, so it says nothing of where files lie."""
    if resource == "table/status":
        try:
            return corpus.status().drop("source", strict=False)
        except InquitError as error:
            raise InquitError("The sources could not be checked.", "`inquit status` says why.") from error
    return front if resource == "outline" else answer(corpus, resource, options)
