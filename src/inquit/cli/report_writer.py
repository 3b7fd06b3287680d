"""Bringing a book's report up to date after a correction, in a process that the command does not wait for."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from inquit.book import load_book
from inquit.errors import InquitError
from inquit.store.files import user_cache
from inquit.store.folder import digest
from inquit.store.report_notice import is_out_of_date


def start(folder: Path) -> None:
    """Start a writer, unless one is at work. If none can start, the report's notice says what to do."""
    with suppress(Timeout, OSError):
        with _writer_lock(folder):
            pass
        subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(folder.resolve())],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # So that closing the terminal does not end it. Each system ignores the other's way of saying that.
            start_new_session=os.name == "posix",
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )


def write_until_current(folder: Path) -> None:
    """Write the report, and again if a correction has come meanwhile. Leave it to any other writer that is at work."""
    with suppress(Timeout, InquitError):
        while is_out_of_date(folder):
            with _writer_lock(folder):
                load_book(folder).report(folder)


def _writer_lock(folder: Path) -> FileLock:
    """It is kept outside the book's folder, which Windows would not let the user move while a file in it is open."""
    name = digest(os.fsencode(folder.resolve()))
    return FileLock(user_cache() / "report-writers" / name, blocking=False)


if __name__ == "__main__":
    write_until_current(Path(sys.argv[1]))
