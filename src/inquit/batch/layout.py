"""A corpus's folder, and the register in which it remembers what it was made from."""

import json
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from inquit.errors import StoreError
from inquit.store import folder, log
from inquit.store.files import move, write_file, writing
from inquit.store.folder import SUFFIX
from inquit.store.names import ascii_only, folder_stem, numbered

BOOKS = "books"
RUNS = "runs"
SUMMARY = "summary"
RETIRED = "retired"  # books whose files have become parts of others
REMOVED = "removed"  # books that the user has taken out
REGISTER = "corpus.json"
FORMAT = 1


@dataclass
class Register:
    """`inputs` holds the reading options of each path that was given, and `failures` the last reason by book.

    `sheet` is the metadata sheet's path and `entries` its rows, which serve when the file has gone.
    `rows` gives each described file's `entry`, and the `sheet` that it came from.
    Paths are relative to the corpus, so that a project's folder can be moved whole.
    """

    format: int = FORMAT
    inputs: dict[str, dict[str, str | None]] = field(default_factory=dict)
    sheet: str | None = None
    entries: list[dict[str, Any]] = field(default_factory=list)
    rows: dict[str, dict[str, Any]] = field(default_factory=dict)
    failures: dict[str, dict[str, str]] = field(default_factory=dict)

    def save(self, root: Path) -> None:
        write_file(root / REGISTER, json.dumps(asdict(self), indent=1) + "\n")


def read_register(root: Path) -> Register:
    try:
        stored = json.loads((root / REGISTER).read_bytes())
        if stored["format"] > FORMAT:
            raise folder.NewerFormatError(f"{root} was written by a newer Inquit.", "Upgrade Inquit to open it.")
        return Register(**stored)
    except FileNotFoundError:
        return Register()
    except (OSError, ValueError, KeyError, TypeError) as error:
        remedy = "Delete that file and run `inquit analyze` as before; no book is analysed again."
        raise StoreError(f"{root / REGISTER} is damaged or cannot be read.", remedy) from error


def is_corpus(path: Path) -> bool:
    return ((path / RUNS).is_dir() and (path / REGISTER).is_file()) or any((path / BOOKS).glob(f"*{SUFFIX}"))


def check_corpus(root: Path) -> None:
    if not is_corpus(root):
        found = "is not a corpus that Inquit has analysed" if root.exists() else "does not exist"
        raise StoreError(f"{root} {found}.", "Give the folder that `inquit analyze` wrote.")


def check_target(root: Path) -> None:
    """Refuse a folder that is in use for something else."""
    remedy = f"Name a new folder, such as novels{SUFFIX}."
    if root.is_file():
        raise StoreError(f"{root} is a file.", remedy)
    if folder.is_book(root):
        raise StoreError(f"{root} holds a single book, not a corpus.", remedy)
    if not is_corpus(root) and any(path.name != RUNS for path in root.glob("[!.]*")):
        raise StoreError(f"{root} already holds other files.", remedy)


def book_folder(root: Path, slug: str) -> Path:
    return root / BOOKS / f"{slug}{SUFFIX}"


def book_folders(root: Path, part: str = BOOKS) -> dict[str, Path]:
    """Each book's folder by its slug, in order."""
    return {path.stem: path for path in sorted((root / part).glob(f"[!.]*{SUFFIX}")) if path.is_dir()}


def move_book(book: Path, destination: Path, taken: Iterable[str] = ()) -> Path:
    """Move a book into a folder, under a name that is not in use there nor `taken`. Returns where it is now."""
    in_use = {*taken, *(path.name.removesuffix(SUFFIX) for path in destination.glob("*"))}
    slug = unused(book.name.removesuffix(SUFFIX), {name.lower() for name in in_use})
    place = destination / f"{slug}{SUFFIX}"
    with writing(place):
        destination.mkdir(exist_ok=True)
        move(book, place)
    return place


def log_stamp(book: Path) -> str:
    """Changes with every correction and annotation of a stored book. Empty if it has none."""
    files = log.log_files(book)
    try:
        lines = b"".join(path.read_bytes() for path in files)
    except OSError as error:
        raise StoreError(f"Cannot read the corrections in {book}: {error.strerror}.", "Check your access.") from error
    return folder.digest(lines.replace(b"\r\n", b"\n")) if files else ""


def slug_of(name: str) -> str:
    """A name that any file system and any address can hold."""
    return folder_stem("-".join(re.findall(r"\w+", ascii_only(name).replace("'", "")))[:80])


def unused(slug: str, taken: Container[str]) -> str:
    """The slug, numbered if need be. `taken` is in lower case, since some file systems ignore case."""
    return next(name for name in numbered(slug) if name.lower() not in taken)


@contextmanager
def running(root: Path) -> Iterator[None]:
    """Keep a second run out of a corpus. The system frees the lock if its holder dies."""
    lock = FileLock(root / RUNS / ".lock", timeout=1)
    with writing(root):
        (root / RUNS).mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout as error:
            raise StoreError(
                f"Another run is analysing {root}.", "Let it finish; `inquit status` follows it."
            ) from error
    try:
        yield
    finally:
        lock.release()
