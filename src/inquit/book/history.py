"""A book's log: adding to it, storing it, listing it and taking it back."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from inquit.book.catalogue import operation, table
from inquit.book.changes import caught_up, has_same_results, in_layer, record, with_log, with_state
from inquit.core.options import whole_number
from inquit.core.tables import Tables
from inquit.core.types import Location
from inquit.corrections import history, listing
from inquit.errors import InputError, StoreError, UsageError
from inquit.store import folder, log
from inquit.store.files import write_file
from inquit.store.log import Record
from inquit.store.report_notice import mark_out_of_date

if TYPE_CHECKING:
    from inquit.book import Book


def main(book: "Book") -> "Book":
    """The book itself, from an annotator's view of it or from one of its stories."""
    if book.state.story is not None:
        book = with_state(book, story=None)
    return book if book.layer is None else in_layer(book, None)


def signed(book: "Book", author: str) -> "Book":
    """The same book, whose next corrections are recorded as this person's."""
    return with_state(book, signer=history.tidy_name(author))


def update(book: "Book", path: Location, change: Callable[["Book"], "Book"]) -> "Book":
    """Make a change to the stored book, on top of whatever others have stored meanwhile.

    The change is on the disk when this returns. The report is not written again, but marked as out of date.
    """
    if folder.read_manifest(Path(path))["text_hash"] != book.analysis.tables.derived(_text_hash):
        raise StoreError(f"{path} holds another text than this book's.", "Open it again, and repeat the change.")
    changed: Any = book

    def extended(stored: Sequence[Record]) -> Sequence[Record]:
        nonlocal changed
        current = caught_up(book, stored)
        changed = change(current)
        if len(current.log) > len(stored) or not has_same_results(current, changed):
            mark_out_of_date(Path(path))
        return changed.log

    stored = log.extend(Path(path), extended, book.log)
    result = changed if (changed.layer, changed.signer) == (book.layer, book.signer) else book
    return _reanalysed(caught_up(result, stored), Path(path))


def refreshed(book: "Book", path: Location) -> "Book":
    """The book with whatever has been stored in its folder since it was opened."""
    return caught_up(_reanalysed(book, Path(path)), log.read(Path(path), book.log))


@table("corrections")
def corrections(book: "Book") -> pl.DataFrame:
    """Every correction, oldest first, and whether it is applied, undone or no longer fits."""
    return listing.corrections(history.of_layer(book.log, book.layer), book.resolution)


def misfits(book: "Book") -> list[str]:
    """A line for each correction or annotation that this analysis has no place for."""
    lines = []
    annotators = [] if book.layer else history.layers(book.log)
    for view in [book, *(in_layer(book, name) for name in annotators)]:
        what = f"{view.layer}'s annotation" if view.layer else "Correction"
        rows = view.corrections.drop_nulls("problem").select("number", "summary", "problem").iter_rows()
        lines += [f"{what} {number} does not fit. {summary} {problem}" for number, summary, problem in rows]
    return lines


@operation
def undo(book: "Book", number: int | None = None) -> "Book":
    """Take back the last correction, or the one with this number in `corrections`."""
    action = _listed_action(book, number, undone=False)
    summary = f"Undid: {listing.summary(action)}"
    return record(book, *(history.undoing(each["id"], summary) for each in action))


@operation
def redo(book: "Book", number: int | None = None) -> "Book":
    """Bring back the correction that was last undone, or the one with this number."""
    action = _listed_action(book, number, undone=True)
    summary = f"Redid: {listing.summary(action)}"
    return record(book, *(history.undoing(undo_id, summary) for undo_id in history.undos_of(book.log, action)))


def write_log(book: "Book", path: Location) -> Path:
    """Write the whole log to one file for a colleague. An annotator's view writes their layer alone.

    The consensus is made of the annotators' answers, so its view writes every layer.
    """
    target = Path(path)
    if target.suffix.lower() != ".jsonl":
        raise UsageError(f"{target.name} does not end in .jsonl.", "Name a file such as corrections.jsonl.")
    records: Sequence[Record] = book.log
    if book.layer == history.CONSENSUS:
        records = [each for each in book.log if "layer" in each]
    elif book.layer is not None:
        records = history.of_layer(book.log, book.layer)
    if target.exists() and not _lines(log.read_file(target)) <= _lines(records):
        raise UsageError(f"{target} holds corrections that would be lost.", "Name another file.")
    write_file(target, log.encode(records))
    return target


def read_log(book: "Book", path: Location) -> "Book":
    """Take in a colleague's corrections and annotations, from a log file or their copy of the book."""
    source = Path(path)
    records = log.read(source) if source.is_dir() else log.read_file(source)
    if not records:
        raise InputError(f"{source} holds no corrections.", "Give a .jsonl log, or a corrected book's folder.")
    if not listing.concerns(book.analysis.tables, records):
        raise InputError(f"{source} holds corrections to a different text.", "Check that it is for this novel.")
    return caught_up(book, records)


def _listed_action(book: "Book", number: int | None, undone: bool) -> list[Record]:
    """The action with this number, which must be undone or not as asked. With no number, the last such action."""
    own = history.of_layer(book.log, book.layer)
    actions, gone = listing.numbered(own), history.undone(own)
    if number is None:
        eligible = [action for action in actions if history.is_undone(action, gone) == undone]
        if not eligible:
            raise UsageError(f"There is nothing to {'redo' if undone else 'undo'}.")
        if not undone:
            return eligible[-1]
        undone_at = {each["undoes"]: place for place, each in enumerate(own) if "undoes" in each}
        return max(eligible, key=lambda action: undone_at[action[0]["id"]])
    if whole_number("number", number, 1) > len(actions):
        raise UsageError(f"There is no correction {number}.", "The `corrections` table gives their numbers.")
    action = actions[number - 1]
    if history.is_undone(action, gone) != undone:
        raise UsageError(f"Correction {number} {'has not been' if undone else 'is already'} undone.")
    return action


def _lines(records: Sequence[Record]) -> set[bytes]:
    return {log.encode([each]) for each in records}


def _reanalysed(book: "Book", path: Path) -> "Book":
    manifest = folder.read_manifest(path)
    held = book.analysis.tables.derived(_text_hash), book.analysis.stages, book.analysis.metadata
    if (manifest["text_hash"], manifest["stages"], manifest["metadata"]) == held:
        return book
    return with_log(book, book.log, folder.read(path))


def _text_hash(tables: Tables) -> str:
    return folder.digest(tables.text.encode())
