"""The books among the files that a user names, and the stamps that tell whether one has changed."""

import hashlib
import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import TypedDict

from inquit.batch import layout
from inquit.errors import InputError
from inquit.readers import SUFFIXES
from inquit.readers.annotated import find_annotated
from inquit.readers.pdnc import QUOTATIONS
from inquit.readers.sheets import SHEET_SUFFIXES
from inquit.store import folder
from inquit.store.folder import SUFFIX
from inquit.store.paths import relative

_ABOUT_THE_FOLDER = re.compile(
    r"(?i)read[ _-]?me(?:[ _.-].*)?|licen[cs]e|copying|changelog|citation|requirements|(?:.*[ _-])?metadata(?:[ _-].*)?"
)
_UNSEEN = (".", "~$", "__MACOSX")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


class Stamp(TypedDict):
    """`seen` is the size and time of a file when it had this `hash`."""

    path: str
    seen: list[int]
    hash: str


def find_books(path: Path, annotated_by: str | None, avoid: Collection[Path | None]) -> tuple[list[Path], list[Path]]:
    """The books at or below a path, and the other files there that a user might have meant as books."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.", "Check the spelling.")
    if not path.is_dir() or folder.is_book(path):
        return [path], []
    if layout.is_corpus(path):
        return list(layout.book_folders(path).values()), []
    if annotated_by:
        return find_annotated(path, annotated_by), []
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


def cast_of(book: Path, cast: Path | None) -> Path | None:
    """The table of names for a book, given one for all or a folder of them. None if it has none, or that has gone."""
    if cast is None:
        return None
    places = [cast / f"{book.stem}{suffix}" for suffix in SHEET_SUFFIXES] if cast.is_dir() else [cast]
    return next(filter(Path.is_file, places), None)


def stamp(source: Path, root: Path, known: Mapping[str, Stamp]) -> Stamp:
    """A file is read only if its size or time has changed. One that cannot be read fails later, with its reason."""
    path = relative(source, root)
    try:
        files = _files(source)
        seen = [number for status in map(Path.stat, files) for number in (status.st_size, status.st_mtime_ns)]
        if path in known and known[path]["seen"] == seen:
            return known[path]
        return {"path": path, "seen": seen, "hash": _hash_of(files)}
    except OSError:
        return {"path": path, "seen": [], "hash": folder.digest(os.fsencode(path))}


def _hash_of(files: list[Path]) -> str:
    contents = hashlib.sha256()
    for file in filter(Path.is_file, files):
        with file.open("rb") as opened:
            contents.update(hashlib.file_digest(opened, "sha256").digest())
    return contents.hexdigest()[:16]


def source_hashes(stamps: list[Stamp]) -> tuple[str, ...]:
    return tuple(each["hash"] for each in stamps)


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
