"""A book's log: adding to it, storing it, listing it and taking it back."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import polars as pl

from inquit.book.base import BookBase, options_of, table
from inquit.core.options import no_such, whole_number
from inquit.core.tables import Tables
from inquit.core.types import Location
from inquit.corrections import history, listing
from inquit.corrections.draft import Draft
from inquit.errors import InputError, StoreError, UsageError
from inquit.store import folder, log
from inquit.store.files import write_file
from inquit.store.folder import Analysis
from inquit.store.log import Record

F = TypeVar("F", bound=Callable[..., Any])
OPERATIONS: dict[str, Callable[..., Any]] = {}


def operation(method: F) -> F:
    """Offer a method through `correct`. It takes values that JSON can hold, and returns the new book."""
    OPERATIONS[method.__name__] = method
    return method


class Logged(BookBase):
    """`signer` is whose name the next corrections are recorded under."""

    signer: str = history.EDITOR

    @property
    def main(self) -> Self:
        """The book itself, from an annotator's view of it."""
        return self if self.layer is None else self._in_layer(None)

    def correct(self, operation: str, /, **arguments: Any) -> Self:
        """Make any correction by the name of its method: `book.correct("merge", name="Lizzy", into="Elizabeth")`."""
        if not isinstance(operation, str) or operation not in OPERATIONS:
            raise no_such("correction", operation, OPERATIONS)
        method = OPERATIONS[operation]
        try:
            bound = inspect.signature(method).bind(self, **arguments)
        except TypeError as error:
            raise UsageError(f"{operation}: {error}.", f"It takes: {', '.join(options_of(method))}.") from None
        return method(*bound.args, **bound.kwargs)

    def signed(self, author: str) -> Self:
        """The same book, whose next corrections are recorded as this person's."""
        book = self._with(self.log)
        book.signer = history.tidy_name(author)
        return book

    def update(self, path: Location, change: Callable[[Self], "Logged"]) -> Self:
        """Make a change to the stored book, on top of whatever others have stored meanwhile.

        The change is on the disk when this returns. Only the log is written.
        """
        if folder.read_manifest(Path(path))["text_hash"] != self.analysis.tables.derived(_text_hash):
            raise StoreError(f"{path} holds another text than this book's.", "Open it again, and repeat the change.")
        changed: Any = self

        def extended(stored: Sequence[Record]) -> Sequence[Record]:
            nonlocal changed
            changed = change(self._caught_up(stored))
            return changed.log

        stored = log.extend(Path(path), extended, self.log)
        book = changed if (changed.layer, changed.signer) == (self.layer, self.signer) else self
        return book._caught_up(stored)._reanalysed(Path(path))

    def refreshed(self, path: Location) -> Self:
        """The book with whatever has been stored in its folder since it was opened."""
        return self._reanalysed(Path(path))._caught_up(log.read(Path(path), self.log))

    @property
    @table("corrections")
    def corrections(self) -> pl.DataFrame:
        """Every correction, oldest first, and whether it is applied, undone or no longer fits."""
        return listing.corrections(history.of_layer(self.log, self.layer), self.resolution)

    @property
    def misfits(self) -> list[str]:
        """A line for each correction or annotation that this analysis has no place for."""
        lines = []
        for view in [self] if self.layer else [self, *map(self._in_layer, history.layers(self.log))]:
            what = f"{view.layer}'s annotation" if view.layer else "Correction"
            rows = view.corrections.drop_nulls("problem").select("number", "summary", "problem").iter_rows()
            lines += [f"{what} {number} does not fit. {summary} {problem}" for number, summary, problem in rows]
        return lines

    @operation
    def undo(self, number: int | None = None) -> Self:
        """Take back the last correction, or the one with this number in `corrections`."""
        record = self._listed_record(number, undone=False)
        return self._add({"operation": "undo", "summary": f"Undid: {record['summary']}", "undoes": record["id"]})

    @operation
    def redo(self, number: int | None = None) -> Self:
        """Bring back the correction that was last undone, or the one with this number."""
        record = self._listed_record(number, undone=True)
        undos = history.undos_of(self.log, record)
        return self._add(*({"operation": "undo", "summary": f"Redid: {record['summary']}", "undoes": u} for u in undos))

    def write_log(self, path: Location) -> Path:
        """Write the whole log to one file for a colleague. An annotator's view writes their layer alone."""
        target = Path(path)
        if target.suffix.lower() != ".jsonl":
            raise UsageError(f"{target.name} does not end in .jsonl.", "Name a file such as corrections.jsonl.")
        records = self.log if self.layer is None else history.of_layer(self.log, self.layer)
        if target.exists() and {r["id"] for r in log.read_file(target)} - {r["id"] for r in records}:
            raise UsageError(f"{target} holds corrections that would be lost.", "Name another file.")
        write_file(target, log.encode(records))
        return target

    def read_log(self, path: Location) -> Self:
        """Take in a colleague's corrections and annotations, from a log file or their copy of the book."""
        source = Path(path)
        records = log.read(source) if source.is_dir() else log.read_file(source)
        if not records:
            raise InputError(f"{source} holds no corrections.", "Give a .jsonl log, or a corrected book's folder.")
        if not listing.concerns(self.analysis.tables, records):
            raise InputError(f"{source} holds corrections to a different text.", "Check that it is for this novel.")
        return self._caught_up(records)

    def _listed_record(self, number: int | None, undone: bool) -> Record:
        own = history.of_layer(self.log, self.layer)
        records, gone = listing.numbered(own), history.undone(own)
        if number is None:
            order = [r["undoes"] for r in own if "undoes" in r and r["id"] not in gone] if undone else records
            eligible = [key for key in order if key in records and (key in gone) == undone]
            if not eligible:
                raise UsageError(f"There is nothing to {'redo' if undone else 'undo'}.")
            return records[eligible[-1]]
        if whole_number("number", number, 1) > len(records):
            raise UsageError(f"There is no correction {number}.", "The `corrections` table gives their numbers.")
        record = list(records.values())[number - 1]
        if (record["id"] in gone) != undone:
            raise UsageError(f"Correction {number} {'has not been' if undone else 'is already'} undone.")
        return record

    def _draft(self, places: int = 1) -> Draft:
        return Draft(self.resolution, places)

    def _add(self, *entries: Record) -> Self:
        """The book with these entries as records, if they can all be applied."""
        records = history.stamped(self.log, entries, self.layer or self.signer, self.layer)
        book = self._with((*self.log, *records))
        for record in records:
            if problem := book.resolution.state.misfits.get(record["id"]):
                raise UsageError(problem)
        return book

    def _with(self, records: Sequence[Record], analysis: Analysis | None = None) -> Self:
        book = type(self)(analysis or self.analysis, records)
        book.layer, book.signer = self.layer, self.signer
        return book

    def _in_layer(self, name: str | None) -> Self:
        view = self._with(self.log)
        view.layer = name
        return view

    def _caught_up(self, records: Sequence[Record]) -> Self:
        merged = log.in_order((*records, *self.log))
        return self if len(merged) == len(self.log) else self._with(merged)

    def _reanalysed(self, path: Path) -> Self:
        manifest = folder.read_manifest(path)
        held = self.analysis.tables.derived(_text_hash), self.analysis.stages, self.analysis.metadata
        if (manifest["text_hash"], manifest["stages"], manifest["metadata"]) == held:
            return self
        return self._with(self.log, folder.read(path))


def _text_hash(tables: Tables) -> str:
    return folder.digest(tables.text.encode())
