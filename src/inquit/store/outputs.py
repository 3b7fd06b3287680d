"""Writing where the user asks: whole or not at all, and never over a stored book or somebody's own files.

A file is Inquit's to replace only while it has exactly the bytes that Inquit wrote. Their hash is noted in the user's
cache, so that nothing is left lying beside a single file. An exported folder carries its own record.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from inquit.errors import StoreError
from inquit.store import folder as store
from inquit.store import log
from inquit.store.files import move, replacing, scratch_folder, user_cache, write_file, write_synced, writing

RECORD = ".inquit-export"  # the hash of each file that an export has put in the folder
WRITTEN = "written"  # in the user's cache: an empty file named after the hash of each single file written
STORED = {store.MANIFEST, store.TEXT, store.REPORT, store.TABLES, log.CORRECTIONS, log.ANNOTATIONS}
ELSEWHERE = "Name another place, or pass --overwrite (in Python, overwrite=True) to replace it."


def check_output_file(path: Path, overwrite: bool) -> None:
    """Refuse a path at which writing a file would destroy something."""
    with writing(path):
        _spare_stored_books(path)
        if path.exists() and not path.is_file():
            raise StoreError(f"{path} is not an ordinary file.", "Name a new file.")
        if not overwrite:
            _spare_users_file(path, _read_record(path.parent).get(path.name))


def write_output(path: Path, content: bytes | str, overwrite: bool = False) -> None:
    """Write one file for the user."""
    with one_file(path, overwrite) as scratch:
        write_synced(scratch, content)


@contextmanager
def one_file(path: Path, overwrite: bool) -> Iterator[Path]:
    """A scratch file that takes the place of `path` if the block ends well."""
    check_output_file(path, overwrite)
    with replacing(path) as scratch:
        yield scratch
        check_output_file(path, overwrite)  # again, for the user may have saved it meanwhile
        _note_written(_hash(scratch))


@contextmanager
def many_files(path: Path, overwrite: bool) -> Iterator[Path]:
    """A scratch folder whose files go into `path` if the block ends well, and none of them is refused."""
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


def _spare_stored_books(path: Path) -> None:
    whole = path.resolve()
    for part in (whole, *whole.parents):
        in_book = store.is_book(part.parent) and (part.parent / store.TABLES).is_dir()
        if in_book and part.name.lower() in STORED:
            raise StoreError(f"That would write over the stored book {part.parent}.", "Name another place.")


def _spare_users_file(path: Path, exported_hash: str | None) -> None:
    """`exported_hash` is what its folder's record says of the file."""
    if not path.exists() or not path.stat().st_size:
        return
    found = _hash(path)
    if found == exported_hash or _was_written(found):
        return
    if exported_hash:
        raise StoreError(f"{path} has been changed since it was exported.", ELSEWHERE)
    raise StoreError(f"{path} exists, and is not a file that Inquit wrote, or has been changed since.", ELSEWHERE)


def _move_in(scratch: Path, folder: Path, overwrite: bool) -> None:
    new = _hashes(scratch)
    recorded = _read_record(folder)
    for name, new_hash in new.items():
        old = folder / name
        _spare_stored_books(old)
        if old.is_dir() or old.parent.is_file():
            raise StoreError(f"Something else is in the way of {old}.", "Name another place.")
        if old.exists() and not overwrite and _hash(old) != new_hash:
            _spare_users_file(old, recorded.get(name))
    try:
        for name, new_hash in new.items():
            with writing(folder / name):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                move(scratch / name, folder / name)
            recorded[name] = new_hash
    finally:
        _keep_record(folder, recorded)


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _hashes(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): _hash(path) for path in files}


def _note_written(file_hash: str) -> None:
    """Where the cache cannot be written, the file is taken to be the user's, which loses nothing."""
    note = user_cache() / WRITTEN / file_hash
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch()


def _was_written(file_hash: str) -> bool:
    try:
        return (user_cache() / WRITTEN / file_hash).exists()
    except OSError:
        return False


def _read_record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
        return {}


def _keep_record(folder: Path, hashes: dict[str, str]) -> None:
    write_file(folder / RECORD, json.dumps(hashes, indent=0))
