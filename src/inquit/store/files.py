"""Writing files so that a crash or a full disk leaves the old contents whole."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from inquit.errors import StoreError

LOCK = ".lock"
LOCK_SECONDS = 60


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report the system's refusal to write to `path` as a `StoreError`."""
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"Cannot write {path}: {error.strerror or error}.",
            "Check that the disk has room, that you may write there, and that no other program has it open.",
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` if the block ends well. It may be a folder only if `path` is new."""
    scratch = path.parent / f".{uuid.uuid4().hex[:12]}.partial"
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            scratch.replace(path)
        finally:
            if scratch.is_dir():
                shutil.rmtree(scratch, ignore_errors=True)
            elif scratch.exists():
                scratch.unlink()


def write_file(path: Path, content: bytes | str) -> None:
    """Replace a file in one step. Text is written as UTF-8, with its line ends as they are."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other writers out of a folder. The system frees the lock if its holder dies."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(folder / LOCK, timeout=LOCK_SECONDS):
                yield
        except Timeout as error:
            raise StoreError(f"Another process is writing to {folder}.", "Let it finish, and try again.") from error
