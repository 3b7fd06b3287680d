"""A book that the server has open."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from inquit.book import Book, load_book
from inquit.errors import InquitError
from inquit.store import folder, log

QUIET_SECONDS = 45


class OpenBook:
    """Keeps a book in step with its folder, whoever writes there, and its report in step with the book.

    Writing the report takes seconds, so it waits for a pause in the corrections.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._stamp()
        self._book = load_book(path)
        self._lock = threading.RLock()
        self._views: dict[str, Book] = {}
        self._timer: threading.Timer | None = None

    def book(self, annotator: str | None = None) -> Book:
        """The book as it is now stored, or an annotator's view of it."""
        with self._lock:
            if (stamp := self._stamp()) != self._seen:
                self._catch_up()
                self._seen = stamp
            if annotator is None:
                return self._book
            view = self._views.get(annotator)
            if view is None or view.analysis is not self._book.analysis or len(view.log) != len(self._book.log):
                view = self._views[annotator] = self._book.annotator(annotator)
            return view

    def change(self, change: Callable[[Book], Book], annotator: str | None = None) -> Book:
        """Make a change and store it. It is on the disk when this returns."""
        with self._lock:
            changed = self.book(annotator).update(self.path, change)
            if annotator is None:
                self._book = changed
            else:
                self._views[annotator] = changed
            self._put_off_report()
            return changed

    def close(self) -> None:
        """Write the report now, if it is behind."""
        with self._lock:
            timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
            with suppress(InquitError):  # the corrections are safe, and the next save writes it
                self.book().report(self.path)

    def _catch_up(self) -> None:
        """The folder is the truth: if it lacks a correction that is in memory, another book has been put there."""
        stored = {record["id"] for record in log.read(self.path, self._book.log)}
        if all(record["id"] in stored for record in self._book.log):
            self._book = self._book.refreshed(self.path)
        else:
            self._book = load_book(self.path)

    def _put_off_report(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(QUIET_SECONDS, self.close)
        self._timer.start()

    def _stamp(self) -> list[tuple[Path, int, int]]:
        files = [*self.path.glob(folder.MANIFEST), *log.log_files(self.path)]
        return [(path, (found := path.stat()).st_mtime_ns, found.st_size) for path in files]
