"""From one book to the next. Nothing changes a book: each function here returns a new one."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from inquit.corrections import history
from inquit.errors import UsageError
from inquit.store import log
from inquit.store.folder import Analysis
from inquit.store.log import Record

if TYPE_CHECKING:
    from inquit.book import Book


def with_state(book: "Book", **changes: Any) -> "Book":
    """The book with these fields of its state replaced."""
    changed = copy.copy(book)
    changed.state = replace(book.state, **changes)
    return changed


def with_log(book: "Book", records: Sequence[Record], analysis: Analysis | None = None) -> "Book":
    """The book with another log, and perhaps another analysis."""
    return with_state(book, analysis=analysis or book.analysis, log=tuple(records), gold=False)


def in_layer(book: "Book", name: str | None) -> "Book":
    """One annotator's view of the book, or with `None` the book itself."""
    return with_state(book, layer=name, gold=False)


def caught_up(book: "Book", records: Sequence[Record]) -> "Book":
    """The book with those of these records that its log lacks."""
    merged = log.in_order((*records, *book.log))
    return book if len(merged) == len(book.log) else with_log(book, merged)


def record(book: "Book", *entries: Record) -> "Book":
    """The book with these entries in its log, if they can all be applied."""
    records = history.stamped(book.log, entries, book.layer or book.signer, book.layer)
    changed = with_log(book, (*book.log, *records))
    for added in records:
        if problem := changed.resolution.state.misfits.get(added["id"]):
            raise UsageError(problem)
    return changed


def has_same_results(book: "Book", other: "Book") -> bool:
    """Whether the same corrections are in force. What annotators do in their own layers makes no difference."""
    return book.main.resolution.records == other.main.resolution.records


def as_one_action(before: "Book", after: "Book") -> "Book":
    """`after`, with all that it has added to the log as one action. If that only repeats the last action, `before`."""
    added = after.log[len(before.log) :]
    if not added:
        return after
    repeated = history.repeated(before.log, added)
    if repeated and not any(each["id"] in before.resolution.state.misfits for each in repeated):
        return before
    if len(history.actions(added)) == 1:
        return after
    return with_log(after, (*before.log, *history.joined(added)))
