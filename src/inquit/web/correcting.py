"""Storing a correction that a page has sent, and telling the page how to take it back."""

from collections.abc import Sequence
from typing import Any

import msgspec

from inquit.book import Book
from inquit.book.changes import as_one_action
from inquit.book.corrections import correct_from_page
from inquit.core.wording import counted
from inquit.corrections import history, listing
from inquit.corrections.replay import changes
from inquit.errors import StoreError, UsageError
from inquit.report.resources import edition
from inquit.store.log import Record
from inquit.web.open_book import OpenBook


class SentCorrection(msgspec.Struct):
    """The body of a page's request."""

    operation: str
    arguments: dict[str, Any] = {}
    annotator: str | None = None
    newcomer: str | None = None  # somebody to add to the cast first, as part of the same action
    record: str | None = None  # for undo and redo, the id of a record of the action that is meant
    # What the page shows: the analysis, and how many records of the log.
    edition: str | None = None
    revision: int | None = None


def store_correction(opened: OpenBook, body: Any) -> dict[str, Any]:
    """The reply has the `summary` of what was done and, if it is `undoable`, the request that takes it `back`."""
    try:
        sent = msgspec.convert(body, SentCorrection)
    except msgspec.ValidationError as error:
        raise UsageError(f"That is not a correction: {error}.") from error
    added: list[Record] = []
    unseated: set[str] = set()

    def change(book: Book) -> Book:
        _check_page(book, sent)
        changed = _corrected(book, sent)
        added.extend(changed.log[len(book.log) :])
        unseated.update(changed.resolution.state.misfits.keys() - book.resolution.state.misfits.keys())
        return changed

    log = opened.change(change, sent.annotator).log
    if not added:
        return {"summary": "That is how it already stands.", "undoable": False}
    summary = listing.summary(added)
    if unseated:
        summary += f" That leaves {counted(len(unseated), 'correction')} with no place: see the History."
    return {"summary": summary, "undoable": True, "back": _way_back(log, added[0])}


def _check_page(book: Book, sent: SentCorrection) -> None:
    """Refuse what a page says by ids, offsets or chapters' numbers that have changed since it was drawn."""
    if sent.edition not in (None, edition(book)):
        raise StoreError("The book has been analysed again since this page was opened.", "Reload the page.")
    if sent.revision is not None and (sent.arguments.get("chapter") or sent.arguments.get("chapters")):
        unseen = (history.first_undone(book.log, record) for record in book.log[sent.revision :])
        if any(changes(record) == "chapters" for record in unseen):
            raise StoreError("The chapters have changed since this page was drawn.", "Check them, and try again.")


def _corrected(book: Book, sent: SentCorrection) -> Book:
    arguments = sent.arguments if sent.record is None else {"number": _number(book, sent.record)}
    with_newcomer = book if sent.newcomer is None else book.add_character(sent.newcomer)
    return as_one_action(book, correct_from_page(with_newcomer, sent.operation, arguments))


def _number(book: Book, record_id: str) -> int:
    """An action's number in the history, which a colleague's log may have changed since the page was told of it."""
    for number, action in enumerate(listing.numbered(history.of_layer(book.log, book.layer)), 1):
        if any(record["id"] == record_id for record in action):
            return number
    raise UsageError("That correction is not in the history.")


def _way_back(log: Sequence[Record], added: Record) -> dict[str, Any]:
    original = history.first_undone(log, added)
    operation = "redo" if original["id"] in history.undone(log) else "undo"
    return {"operation": operation, "record": original["id"], "annotator": original.get("layer")}
