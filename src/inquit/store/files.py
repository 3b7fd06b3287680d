"""Writing files so that a crash or a full disk leaves the old contents whole."""

import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from inquit.errors import StoreError

LOCK = ".lock"
LOCK_SECONDS = 60
SCRATCH = f".{'[0-9a-f]' * 12}.partial"
ABANDONED_SECONDS = 3600  # after which a scratch file is surely no live writer's
RETRY_PAUSES = (0.01, 0.05, 0.25, 0.5)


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
    with writing(path), _scratch_in(path.parent) as scratch:
        _check_parents(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
        except StoreError as error:  # the user has never heard of the scratch path
            raise StoreError(error.cause.replace(str(scratch), str(path)), error.remedy) from error.__cause__
        move(scratch, path)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A folder that lasts as long as the block. On Windows, `tempfile` would try a read-only `parent` for ever."""
    with _scratch_in(parent) as scratch:
        scratch.mkdir()
        yield scratch


@contextmanager
def _scratch_in(parent: Path) -> Iterator[Path]:
    scratch = parent / f".{uuid.uuid4().hex[:12]}.partial"
    try:
        yield scratch
    finally:
        _remove(scratch)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def sweep(folder: Path) -> None:
    """Clear away what killed writers left half written."""
    for scratch in folder.glob(SCRATCH):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > ABANDONED_SECONDS:
                _remove(scratch)


def move(source: Path, target: Path) -> None:
    """Replace in one step. Windows refuses while a reader or a virus scanner has either open, so wait a little."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def check_writable(folder: Path) -> None:
    """Find out before a long job, not after it, that its folder cannot be written."""
    with writing(folder), scratch_folder(_check_parents(folder / LOCK)):
        pass


def _check_parents(path: Path) -> Path:
    """The nearest folder above `path` that exists."""
    nearest = next((parent for parent in path.parents if parent.exists()), path.parent)
    if nearest.is_file():
        raise StoreError(f"{nearest} is a file, so nothing can be put in it.", "Name another place.")
    return nearest


def write_file(path: Path, content: bytes | str) -> None:
    """Replace a file in one step. Text is written as UTF-8, with its line ends as they are."""
    with replacing(path) as scratch:
        write_synced(scratch, content)


def write_synced(path: Path, content: bytes | str) -> None:
    """Write a scratch file, and wait until it is on the disk."""
    with path.open("wb") as file:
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


def user_cache() -> Path:
    """The folder for what can always be made again."""
    return Path(os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache") / "inquit"
