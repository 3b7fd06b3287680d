"""A book's folder: a manifest, the text, and the tables that the manifest names.

New files are written beside the old ones, under names made from their contents, and one rename of the manifest puts
them in force. So whenever a writer stops, the folder holds either the old book or the new one.
"""

import hashlib
import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from inquit.core.tables import Source, Tables
from inquit.errors import StoreError
from inquit.store.files import LOCK, check_writable, locked, move, replacing, sweep, write_file, writing
from inquit.store.paths import absolute, relative
from inquit.version import __version__

FORMAT = 1
MANIFEST = "manifest.json"
TEXT = "text.txt"
TABLES = "tables"
REPORT = "report.html"
SUFFIX = ".inquit"
DIGEST_LENGTH = 16
TABLE_FILES = f"*-{'[0-9a-f]' * DIGEST_LENGTH}.parquet"
NEW_TEXT_FILES = f"text-{'[0-9a-f]' * DIGEST_LENGTH}.txt"
GIT_ATTRIBUTES = "* -text\n*.jsonl merge=union\n"  # keep every line end, and both sides' corrections in a merge
REPAIR = "Run `inquit analyze` on the book's file again with the same output; your corrections are kept."

Manifest = dict[str, Any]


@dataclass(frozen=True)
class Analysis:
    """All that is stored of a book but its corrections.

    `stages` holds a fingerprint for each stage that has run, and `settings` the options of the run.
    `files` gives the paths of the `source` and of any `cast` and `metadata` sheets.
    """

    tables: Tables
    metadata: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    stages: dict[str, str] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    version: str = __version__
    files: dict[str, Path] = field(default_factory=dict)
    # Not stored: the stamp of each folder's manifest when this analysis, or one that it came from, was last read
    # from it or written to it. A folder that has another stamp now has been changed by somebody else.
    seen: dict[Path, str] = field(default_factory=dict, compare=False, repr=False)
    # Not stored: the kinds of a language model's answers that have been "asked" or "removed" since the last save.
    unsaved_answers: dict[str, str] = field(default_factory=dict, compare=False, repr=False)


class NewerFormatError(StoreError):
    """The folder is in a format that this release does not know, and must be left alone."""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH]


def is_book(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def read_manifest(folder: Path) -> Manifest:
    if not is_book(folder):
        found = "is not a book that Inquit has analysed" if folder.exists() else "does not exist"
        raise StoreError(f"{folder} {found}.", "Give the folder that `inquit analyze` wrote.")
    with reading(folder / MANIFEST):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise NewerFormatError(f"{folder} was written by a newer Inquit.", "Upgrade Inquit to open it.")
        return manifest


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_file(folder / MANIFEST, _as_json(manifest))


def _as_json(manifest: Manifest) -> str:
    return json.dumps(manifest, indent=2, default=str) + "\n"


def _stamp(manifest: Manifest) -> str:
    return digest(_as_json(manifest).encode())


def read(folder: Path) -> Analysis:
    """Read and check every file now; a table is parsed when it is first used."""
    manifest = read_manifest(folder)
    try:
        with reading(folder / MANIFEST):
            text = read_text(folder, manifest["text_hash"])
            tables = {name: read_table(folder, name, code) for name, code in manifest["tables"].items()}
            return analysis_of(folder, manifest, Tables(text, tables))
    except StoreError:
        if read_manifest(folder) == manifest:
            raise
    return read(folder)  # a writer replaced the book meanwhile


def analysis_of(folder: Path, manifest: Manifest, tables: Tables) -> Analysis:
    """What a manifest says, with the tables that have been read by it."""
    place = folder.resolve()
    return Analysis(
        tables,
        metadata=manifest["metadata"],
        warnings=tuple(manifest["warnings"]),
        stages=manifest["stages"],
        settings=manifest["settings"],
        version=manifest["version"],
        files={role: absolute(path, place) for role, path in manifest.get("files", {}).items()},
        seen={place: _stamp(manifest)},
    )


def read_text(folder: Path, code: str) -> str:
    """The text with this hash. A writer that stopped just after the manifest left it under its first name."""
    with suppress(StoreError):
        return _read_text_file(new_text_path(folder, code), code)
    return _read_text_file(folder / TEXT, code)


def _read_text_file(path: Path, code: str) -> str:
    with reading(path):
        for content in with_each_line_end(path.read_bytes()):
            if digest(content) == code:
                return content.decode()
    raise _changed(path)


def with_each_line_end(content: bytes) -> Iterator[bytes]:
    """The bytes as they are, and as they may have been before Git or a transfer changed their line ends."""
    yield content
    unix = content.replace(b"\r\n", b"\n")
    yield unix
    yield unix.replace(b"\n", b"\r\n")


def read_table(folder: Path, name: str, code: str) -> Source:
    path = table_path(folder, name, code)
    with reading(path):
        content = path.read_bytes()
    if digest(content) != code:
        raise _changed(path)
    return partial(pl.read_parquet, content)


def table_path(folder: Path, name: str, code: str) -> Path:
    return folder / TABLES / Path(f"{name}-{code}.parquet").name


def new_text_path(folder: Path, code: str) -> Path:
    """Where a text waits until the manifest names it."""
    return folder / TABLES / Path(f"text-{code}.txt").name


def check_target(folder: Path) -> None:
    """Refuse a folder that is in use for something else, or in which saving would fail."""
    with writing(folder):
        if folder.is_file():
            raise StoreError(f"{folder} is a file.", "Name a new folder, such as novel.inquit.")
        occupied = any(folder.glob("[!.]*"))
        ours = (folder / LOCK).exists() or any((folder / TABLES).glob(TABLE_FILES))
    if occupied and not ours:
        raise StoreError(f"{folder} already holds other files.", "Name a new folder, such as novel.inquit.")
    readable_manifest(folder)
    check_writable(folder)


def readable_manifest(folder: Path) -> Manifest | None:
    """None for one that is missing or damaged. A newer format is still refused."""
    try:
        return read_manifest(folder)
    except NewerFormatError:
        raise
    except StoreError:
        return None


def write(folder: Path, analysis: Analysis, reconcile: Callable[[], Analysis | None]) -> None:
    """Store an analysis. A new folder appears only when it is complete.

    If the folder is there already, `reconcile` is called with other writers shut out, and says what to store, if
    anything.
    """
    check_target(folder)
    for place in (folder.parent, folder, folder / TABLES):
        sweep(place)
    if not folder.exists() and _write_new(folder, analysis):
        return
    with locked(folder):
        if reconciled := reconcile():
            reconciled.seen[folder.resolve()] = _write_files(folder, reconciled, folder.resolve())


def _write_new(folder: Path, analysis: Analysis) -> bool:
    """False if another run made the folder meanwhile."""
    try:
        with replacing(folder) as scratch:
            stamp = _write_files(scratch, analysis, folder.resolve())
    except StoreError:
        if is_book(folder):
            return False
        raise
    analysis.seen[folder.resolve()] = stamp
    return True


def _write_files(folder: Path, analysis: Analysis, final_place: Path) -> str:
    """Returns the stamp of the new manifest."""
    text = analysis.tables.text.encode()
    text_code = digest(text)
    codes = {name: _write_table(folder, name, analysis.tables[name]) for name in analysis.tables}
    manifest = {
        "format": FORMAT,
        "version": analysis.version,
        "text_hash": text_code,
        "metadata": analysis.metadata,
        "warnings": analysis.warnings,
        "settings": analysis.settings,
        "files": {role: relative(path, final_place) for role, path in analysis.files.items()},
        "stages": analysis.stages,
        "tables": codes,
    }
    if not (folder / ".gitattributes").exists():
        write_file(folder / ".gitattributes", GIT_ATTRIBUTES)
    write_file(new_text_path(folder, text_code), text)
    write_manifest(folder, manifest)
    with writing(folder / TEXT):
        move(new_text_path(folder, text_code), folder / TEXT)
    _remove_unused(folder, codes)
    return _stamp(manifest)


def _write_table(folder: Path, name: str, table: pl.DataFrame) -> str:
    buffer = io.BytesIO()
    table.write_parquet(buffer)
    code = digest(buffer.getvalue())
    write_file(table_path(folder, name, code), buffer.getvalue())
    return code


def _remove_unused(folder: Path, codes: dict[str, str]) -> None:
    present = {*(folder / TABLES).glob(TABLE_FILES), *(folder / TABLES).glob(NEW_TEXT_FILES)}
    current = {table_path(folder, name, code) for name, code in codes.items()}
    for path in present - current:
        with suppress(OSError):  # open elsewhere; the next save takes it
            path.unlink()


def _changed(path: Path) -> StoreError:
    return StoreError(f"{path} has been changed or damaged.", REPAIR)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report a stored file that cannot be read, or makes no sense, as a `StoreError`."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.", REPAIR) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise StoreError(f"{path} is damaged.", REPAIR) from error
