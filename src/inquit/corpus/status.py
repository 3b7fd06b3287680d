"""Where each book of a corpus stands, and what makes a finished one suspect."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from inquit.batch import layout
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
SAME_WORK = 0.5  # the share of their sketches that two books have in common
SCHEMA = dict.fromkeys(("book", "status", "reason", "title", "source"), pl.String)


def status(snapshot: Snapshot) -> pl.DataFrame:
    """A row for each book, those that need attention first."""
    root = snapshot.root
    plan, register = CorpusRequest(root, [root]).plan()
    doubts = suspicions(snapshot)
    rows = []
    for item in plan.books:
        slug, failure = item.job.slug, register.failures.get(item.job.slug, {})
        failed = failure.get("reason") if failure.get("inputs") == item.job.inputs else None
        state, reason = _standing(item, root, failed or snapshot.left_out.get(slug), doubts.get(slug, []))
        title = item.job.labels.get("title") or (item.stored and item.stored.metadata.get("title"))
        rows.append((slug, state, reason, title, ", ".join(each["path"] for each in item.job.stamps) or None))
    rows += [(slug, "stale", "Its files now belong to other books.", None, None) for slug in plan.replaced]
    return pl.DataFrame(sorted(rows, key=lambda row: (STATUSES.index(row[1]), row[0])), SCHEMA, orient="row")


def of_book(path: Path) -> pl.DataFrame:
    """The row of a book that was analysed alone, and so does not remember where its source is."""
    book = load_book(path)
    facts = {"paragraphs": book.tables["paragraphs"].height, "misfits": len(book.misfits)}
    signs = " ".join(_signs(measure(book) | facts, None))
    standing = ("suspect", signs) if signs else ("done", None)
    if book.analysis.settings.get("recipe") != recipe():
        standing = ("stale", OUTDATED)
    row = (path.resolve().stem, *standing, book.title, book.analysis.settings.get("source"))
    return pl.DataFrame([row], SCHEMA, orient="row")


def _standing(item: PlannedBook, root: Path, failure: str | None, doubts: list[str]) -> tuple[str, str | None]:
    if failure:
        return "failed", failure
    if item.stale:
        return "waiting" if item.stale == NEW else "stale", item.stale
    if item.has_lost_source(root):
        doubts = [*doubts, f"Its source has gone; to drop it, move it out of {layout.BOOKS}/."]
    return ("suspect", " ".join(doubts)) if doubts else ("done", None)


def suspicions(snapshot: Snapshot) -> dict[str, list[str]]:
    """For each book that may have been read wrongly, or is there twice, a sentence for each sign."""
    facts = snapshot.part("facts")
    twins = _duplicates(facts)
    measures = snapshot.books.select("book", "words", "chapters", "quotations", "trash_share")
    rows = measures.join(facts.select("book", "paragraphs", "misfits"), on="book").iter_rows(named=True)
    return {row["book"]: signs for row in rows if (signs := list(_signs(row, twins.get(row["book"]))))}


def _signs(book: dict[str, Any], twin: str | None) -> Iterator[str]:
    if twin:
        yield f"A duplicate of {twin}."
    if book["paragraphs"] == 1 or book["words"] > FEW_PARAGRAPHS * book["paragraphs"]:
        yield "One paragraph." if book["paragraphs"] == 1 else f"Only {book['paragraphs']:,} paragraphs."
    if not book["quotations"]:
        yield "No speech."
    if book["chapters"] < 2:
        yield "No chapters."
    if book["trash_share"] > MUCH_TRASH:
        yield f"Much trash ({book['trash_share']:.0%} of passages)."
    if book["misfits"]:
        yield f"No place for {counted(book['misfits'], 'correction')}."


def _duplicates(facts: pl.DataFrame) -> dict[str, str]:
    """Each hash votes for the first book that has it, so the work grows only with the number of books."""
    hashes = facts.select("book", "sketch", size=pl.col("sketch").list.len()).explode("sketch").drop_nulls()
    votes = hashes.with_columns(first=pl.col("book").min().over("sketch")).filter(pl.col("book") != pl.col("first"))
    tally = votes.group_by("book", "first", "size").len().sort("len", "book", "first")
    pairs = tally.filter(pl.col("len") >= SAME_WORK * pl.col("size")).select("book", "first").rows()
    return {first: book for book, first in pairs} | dict(pairs)
