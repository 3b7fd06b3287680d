"""The books among the files that a user names, and the stamps that tell whether one has changed."""

import hashlib
import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from inquit.batch import layout
from inquit.core.reading import USUAL_READING, ReadingOptions
from inquit.errors import InputError
from inquit.readers import SUFFIXES
from inquit.readers.annotated import find_annotated
from inquit.readers.pdnc import QUOTATIONS
from inquit.readers.sheets import SHEET_SUFFIXES
from inquit.store import folder
from inquit.store.folder import SUFFIX

_ABOUT_THE_FOLDER = re.compile(
    r"(?i)read[ _-]?me(?:[ _.-].*)?|licen[cs]e|copying|changelog|citation|requirements|(?:.*[ _-])?metadata(?:[ _-].*)?"
)
_UNSEEN = (".", "~$", "__MACOSX")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Reading:
    """How the files under one path are read. `cast` is one table for all, or a folder with one for each book."""

    options: ReadingOptions = USUAL_READING
    cast: str | None = None

    def stored(self) -> dict[str, str | None]:
        """As the corpus's register holds it."""
        return {"annotated_by": self.options.annotated_by, "chapters": self.options.chapter_pattern, "cast": self.cast}

    @classmethod
    def from_stored(cls, stored: dict[str, str | None]) -> "Reading":
        return cls(ReadingOptions(stored.get("chapters"), stored.get("annotated_by")), stored.get("cast"))


class Stamp(TypedDict):
    """`seen` is the size and time of a file when it had this `hash`."""

    path: str
    seen: list[int]
    hash: str


def find_books(path: Path, reading: Reading, avoid: Collection[Path] = ()) -> tuple[list[Path], list[Path]]:
    """The books at or below a path, and the other files there that a user might have meant as books."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.", "Check the spelling.")
    if not path.is_dir() or folder.is_book(path):
        return [path], []
    if layout.is_corpus(path):
        return list(layout.book_folders(path).values()), []
    if reading.options.annotated_by:
        return find_annotated(path, reading.options.annotated_by), []
    files = [file for file in _walk(path) if file not in avoid and not _ABOUT_THE_FOLDER.fullmatch(file.stem)]
    books = [file for file in files if file.suffix.lower() in SUFFIXES]
    others = [file for file in files if file.suffix.lower() not in (*SUFFIXES, *SHEET_SUFFIXES)]
    return books or sorted(filter(folder.is_book, path.glob(f"*{SUFFIX}"))), others


def _walk(top: Path) -> Iterator[Path]:
    """Every file below a folder, but for hidden ones and Inquit's own results."""
    for parent, folders, files in os.walk(top):
        here = Path(parent)
        folders[:] = sorted(name for name in folders if not name.startswith(_UNSEEN) and not _is_result(here / name))
        for name in sorted(files):
            if not name.startswith(_UNSEEN) and name.lower() not in _SYSTEM_FILES:
                yield here / name


def _is_result(path: Path) -> bool:
    return path.suffix == SUFFIX or ((path / "tables").is_dir() and folder.is_book(path)) or layout.is_corpus(path)


def cast_of(book: Path, reading: Reading, root: Path) -> Path | None:
    """The table of names for a book, if it has one."""
    cast = None if reading.cast is None else layout.absolute(reading.cast, root)
    if cast is None or not cast.is_dir():
        return cast
    return next(filter(Path.is_file, (cast / f"{book.stem}{suffix}" for suffix in SHEET_SUFFIXES)), None)


def stamp(source: Path, root: Path, known: Mapping[str, Stamp]) -> Stamp:
    """A file is read only if its size or time has changed. One that cannot be read fails later, with its reason."""
    path, content = layout.relative(source, root), hashlib.sha256()
    with suppress(OSError):
        files = _files(source)
        seen = [number for status in map(Path.stat, files) for number in (status.st_size, status.st_mtime_ns)]
        if path in known and known[path]["seen"] == seen:
            return known[path]
        for file in filter(Path.is_file, files):
            with file.open("rb") as opened:
                content.update(hashlib.file_digest(opened, "sha256").digest())
        return {"path": path, "seen": seen, "hash": content.hexdigest()[:16]}
    return {"path": path, "seen": [], "hash": folder.digest(os.fsencode(path))}


def total_bytes(stamps: list[Stamp]) -> int:
    return sum(size for each in stamps for size in each["seen"][::2])


def _files(source: Path) -> list[Path]:
    """The files that a book is read from."""
    if folder.is_book(source):
        return [source / folder.TEXT, source / folder.MANIFEST, *sorted(source.glob("*/*.jsonl"))]
    if (source / QUOTATIONS).is_file():
        return sorted(path for path in source.iterdir() if path.is_file())
    if source.suffix == ".tokens":
        return list(filter(Path.is_file, map(source.with_suffix, (".tokens", ".entities", ".quotes", ".book", ".txt"))))
    return [source]
