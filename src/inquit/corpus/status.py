"""Where each book of a corpus stands, and what makes a finished one suspect."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from inquit.batch import layout
from inquit.batch.layout import Register
from inquit.batch.plan import NEW, OUTDATED, PlannedBook
from inquit.batch.request import CorpusRequest
from inquit.book import load_book
from inquit.core.wording import counted
from inquit.corpus.measuring import measure
from inquit.corpus.snapshot import Snapshot
from inquit.pipeline.runner import recipe

STATUSES = ("failed", "stale", "waiting", "suspect", "done")
MUCH_TRASH = 0.1
FEW_PARAGRAPHS = 2000  # words in the average paragraph
SCHEMA = dict.fromkeys(("book", "status", "reason", "title", "source"), pl.String)

Standing = tuple[str, str | None]  # one of `STATUSES`, and the reason for it


def status(snapshot: Snapshot) -> pl.DataFrame:
    """A row for each book, those that need attention first."""
    root = snapshot.root
    plan, register = CorpusRequest(root, [root]).plan()
    doubts = suspicions(snapshot)
    rows = []
    for book in plan.books:
        failure = _last_failure(book, register) or snapshot.left_out.get(book.slug)
        standing = _standing(book, root, failure, doubts.get(book.slug, []))
        metadata = book.stored.metadata if book.stored else {}
        title = book.job.labels.get("title") or metadata.get("title")
        sources = ", ".join(stamp["path"] for stamp in book.job.stamps)
        rows.append((book.slug, *standing, title, sources or None))
    rows += [(slug, "stale", "Its files now belong to other books.", None, None) for slug in plan.replaced]
    rows.sort(key=lambda row: (STATUSES.index(row[1]), row[0]))
    return pl.DataFrame(rows, SCHEMA, orient="row")


def of_book(path: Path) -> pl.DataFrame:
    """The row of a book that was analysed alone."""
    book = load_book(path)
    settings = book.analysis.settings
    facts = {"paragraphs": book.tables["paragraphs"].height, "misfits": len(book.misfits)}
    is_current = settings.get("recipe") == recipe()
    standing = _suspect_or_done(list(_signs(measure(book) | facts))) if is_current else ("stale", OUTDATED)
    row = (path.resolve().stem, *standing, book.title, settings.get("source"))
    return pl.DataFrame([row], SCHEMA, orient="row")


def _last_failure(book: PlannedBook, register: Register) -> str | None:
    """Why it failed, unless its files or options have changed since."""
    failure = register.failures.get(book.slug, {})
    return failure.get("reason") if failure.get("inputs") == book.job.inputs else None


def _standing(book: PlannedBook, root: Path, failure: str | None, doubts: list[str]) -> Standing:
    if failure:
        return "failed", failure
    if book.stale:
        return "waiting" if book.stale == NEW else "stale", book.stale
    if book.has_lost_source(root):
        doubts = [*doubts, f"Its source has gone; to drop it, move it out of {layout.BOOKS}/."]
    return _suspect_or_done(doubts)


def _suspect_or_done(doubts: list[str]) -> Standing:
    return ("suspect", " ".join(doubts)) if doubts else ("done", None)


def suspicions(snapshot: Snapshot) -> dict[str, list[str]]:
    """For each book, a sentence for each sign that it has been read wrongly, or is there twice."""
    facts = snapshot.part("facts").select("book", "paragraphs", "misfits")
    measures = snapshot.books.select("book", "words", "chapters", "quotations", "trash_share")
    rows = measures.join(facts, on="book").iter_rows(named=True)
    signs = {row["book"]: list(_signs(row)) for row in rows}
    for slug, other in snapshot.twins.overlaps.items():
        signs[slug].insert(0, f"Much of its text is also in {other}.")
    for slug, original in snapshot.twins.duplicates.items():
        signs[slug] = [f"A duplicate of {original}, so it is left out of the findings."]
    return signs


def _signs(book: dict[str, Any]) -> Iterator[str]:
    if book["paragraphs"] == 1:
        yield "One paragraph."
    elif book["words"] > FEW_PARAGRAPHS * book["paragraphs"]:
        yield f"Only {book['paragraphs']:,} paragraphs."
    if not book["quotations"]:
        yield "No speech."
    if book["chapters"] < 2:
        yield "No chapters."
    if book["trash_share"] > MUCH_TRASH:
        yield f"Much trash ({book['trash_share']:.0%} of passages)."
    if book["misfits"]:
        yield f"No place for {counted(book['misfits'], 'correction')}."
