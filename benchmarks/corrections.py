"""Corrections, in a running process and from the command line, with a short log and with a long one."""

from functools import partial
from pathlib import Path

import inquit
from benchmarks.harness import Cases, command
from inquit.book import Book
from inquit.corrections.history import stamped
from inquit.store import log

RECORDS = 3000


def refresh(book: Book) -> None:
    """The tables that a reader has in view."""
    for name in ("characters", "quotations", "significance"):
        book.table(name)


def answer_many(book: Book, folder: Path, layer: str | None) -> None:
    """Store an answer for each of many quotations, as somebody who confirmed them one by one would have."""
    ids = book.quotations["id"].head(RECORDS)
    entries = [
        {key: value for key, value in record.items() if key not in ("id", "time", "by", "action")}
        for record in book.confirm_quotation(ids).log[len(book.log) :]
    ]
    log.append(folder, stamped(log.read(folder), entries, layer or "editor", layer))


def cases(source: Path, folder: Path, scratch: Path) -> Cases:
    book = inquit.load(folder)
    refresh(book)
    names, ids = book.characters["name"], book.quotations["id"]

    def correct(operation: str, **arguments: object) -> None:
        nonlocal book
        book = book.update(folder, lambda current: current.correct(operation, **arguments))
        refresh(book)

    yield "Python", "Store a speaker, and refresh", partial(correct, "set_speaker", ids=ids[0], speaker=names[0])
    yield "Python", "Store a merge, and refresh", partial(correct, "merge", name=names[3], into=names[2])
    yield "Python", "Undo, and refresh", partial(correct, "undo")
    yield "Python", "The queue of doubts", lambda: book.doubts()
    yield "Command", "`correct merge`", command("correct", folder, "merge", names[3], names[2])

    answer_many(book, folder, None)
    yield "Python", f"Load and refresh, with {RECORDS:,} corrections", lambda: refresh(inquit.load(folder))
    book = book.refreshed(folder)
    refresh(book)
    speaker = partial(correct, "set_speaker", ids=ids[0], speaker=names[1])
    yield "Python", f"Store a speaker, and refresh, with {RECORDS:,} corrections", speaker

    for annotator in ("first", "second"):
        answer_many(book, folder, annotator)
    book = book.refreshed(folder)
    yield "Python", f"Agreement of two annotators on {RECORDS:,} quotations", book.agreement
    yield "Python", "Accept all that they agree on", book.accept_agreed
