"""Putting an export in place: whole or not at all, and never over a stored book or somebody's own files."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from inquit.errors import StoreError
from inquit.export.formats import Format
from inquit.store import folder as store
from inquit.store import log
from inquit.store.files import move, replacing, scratch_folder, write_file, writing

RECORD = ".inquit-export"  # the hash of each file that an export has put in the folder
STORED = {store.MANIFEST, store.TEXT, store.REPORT, store.TABLES, log.CORRECTIONS, log.ANNOTATIONS}
ELSEWHERE = "Export to another place, or pass --overwrite to replace it."


@contextmanager
def one_file(path: Path, form: Format, overwrite: bool) -> Iterator[Path]:
    """A scratch file that takes the place of `path`. A file of another kind is not replaced unasked."""
    with writing(path):
        _spare_stored_books(path)
        if path.exists() and not path.is_file():
            raise StoreError(f"{path} is not an ordinary file.", "Name a new file.")
        if path.exists() and path.stat().st_size and not overwrite and not _could_be_export(path, form):
            raise StoreError(f"{path} exists, and is not an export of this kind.", ELSEWHERE)
    with replacing(path) as scratch:
        yield scratch


@contextmanager
def many_files(path: Path, overwrite: bool) -> Iterator[Path]:
    """A scratch folder whose files go into `path`. They replace only what an export wrote and nobody has changed."""
    with writing(path):
        _spare_stored_books(path / store.TABLES)
        if path.exists() and not path.is_dir():
            raise StoreError(f"{path} is a file, and this export is a folder.", "Name a folder.")
        if path.is_dir():
            with scratch_folder(path) as scratch:
                yield scratch
                _move_in(scratch, path, overwrite)
        else:
            with replacing(path) as scratch:
                scratch.mkdir()
                yield scratch
                _keep_record(scratch, _hashes(scratch))


def _could_be_export(path: Path, form: Format) -> bool:
    return path.suffix.lower() in (*form.suffixes, "") and (not form.signature or form.signature in path.read_bytes())


def _spare_stored_books(path: Path) -> None:
    whole = path.resolve()
    for part in (whole, *whole.parents):
        if part.name.lower() in STORED and store.is_book(part.parent) and (part.parent / store.TABLES).is_dir():
            raise StoreError(f"That would write over the stored book {part.parent}.", "Export to another place.")


def _move_in(scratch: Path, folder: Path, overwrite: bool) -> None:
    new, recorded = _hashes(scratch), _read_record(folder)
    for name, code in new.items():
        old = folder / name
        _spare_stored_books(old)
        if old.is_dir() or old.parent.is_file():
            raise StoreError(f"Something else is in the way of {old}.", "Export to another place.")
        if old.exists() and not overwrite and _hash(old) not in (code, recorded.get(name)):
            cause = "has been changed since it was exported" if name in recorded else "exists, and is not an export"
            raise StoreError(f"{old} {cause}.", ELSEWHERE)
    try:
        for name, code in new.items():
            with writing(folder / name):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                move(scratch / name, folder / name)
            recorded[name] = code
    finally:
        _keep_record(folder, recorded)


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _hashes(folder: Path) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): _hash(path) for path in sorted(folder.rglob("*")) if path.is_file()}


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _keep_record(folder: Path, hashes: dict[str, str]) -> None:
    write_file(folder / RECORD, json.dumps(hashes, indent=0))
