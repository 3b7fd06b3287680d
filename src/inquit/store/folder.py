"""A book's folder: a manifest, the text, and the tables that the manifest names.

A table's file is named after its contents and the manifest is replaced last, so whenever a writer
stops, the folder holds either the old book or the new one.
"""

import hashlib
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from inquit.core.tables import Source, Tables
from inquit.errors import StoreError
from inquit.store.files import LOCK, check_writable, locked, replacing, sweep, write_file, writing
from inquit.version import __version__

FORMAT = 1
MANIFEST = "manifest.json"
TEXT = "text.txt"
TABLES = "tables"
REPORT = "report.html"
SUFFIX = ".inquit"
TABLE_FILES = f"*-{'[0-9a-f]' * 16}.parquet"
REPAIR = "Run `inquit analyze` on the book's file again with the same output; your corrections are kept."


@dataclass(frozen=True)
class Analysis:
    """All that is stored of a book but its corrections.

    `stages` holds a fingerprint for each stage that has run, and `settings` the options of the run.
    """

    tables: Tables
    metadata: dict[str, Any] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    stages: dict[str, str] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    version: str = __version__


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def is_book(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def read_manifest(folder: Path) -> dict[str, Any]:
    if not is_book(folder):
        found = "is not a book that Inquit has analysed" if folder.exists() else "does not exist"
        raise StoreError(f"{folder} {found}.", "Give the folder that `inquit analyze` wrote.")
    with _reading(folder / MANIFEST):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise NewerFormatError(f"{folder} was written by a newer Inquit.", "Upgrade Inquit to open it.")
        return manifest


class NewerFormatError(StoreError):
    """The folder is in a format that this release does not know, and must be left alone."""


def read(folder: Path) -> Analysis:
    """Read and check every file now; a table is parsed when it is first used."""
    manifest = read_manifest(folder)
    try:
        return _read_files(folder, manifest)
    except StoreError:
        if read_manifest(folder) == manifest:
            raise
    return read(folder)  # a writer replaced the book meanwhile


def _read_files(folder: Path, manifest: dict[str, Any]) -> Analysis:
    with _reading(folder / MANIFEST):
        text = _checked(folder / TEXT, manifest["text_hash"]).decode()
        tables: dict[str, Source] = {
            name: partial(pl.read_parquet, _checked(_table_path(folder, name, code), code))
            for name, code in manifest["tables"].items()
        }
        details = {key: manifest[key] for key in ("metadata", "stages", "settings", "version")}
        return Analysis(Tables(text, tables), warnings=tuple(manifest["warnings"]), **details)


def check_target(folder: Path, text: str) -> None:
    """Refuse a folder in which saving this text would fail, or destroy something."""
    with writing(folder):
        if folder.is_file():
            raise StoreError(f"{folder} is a file.", "Name a new folder, such as novel.inquit.")
        occupied = any(folder.glob("[!.]*"))
        ours = (folder / LOCK).exists() or any((folder / TABLES).glob(TABLE_FILES))
    if occupied and not ours:
        raise StoreError(f"{folder} already holds other files.", "Name a new folder, such as novel.inquit.")
    try:
        stored = read_manifest(folder).get("text_hash")
    except NewerFormatError:
        raise
    except StoreError:
        stored = None
    if stored != digest(text.encode()) and (folder / TEXT).exists() and any(folder.rglob("*.jsonl")):
        _check_same_work(folder, text)
    check_writable(folder)


def _check_same_work(folder: Path, text: str) -> None:
    """Corrections find their places again in a re-read or mended text, but not in another work."""
    with _reading(folder / TEXT):
        words = (folder / TEXT).read_bytes().decode(errors="replace").split()
    phrases = [" ".join(words[at : at + 5]) for at in range(0, len(words), max(1, len(words) // 50))]
    flat = " ".join(text.split())
    if sum(phrase in flat for phrase in phrases) < len(phrases) / 2:
        raise StoreError(f"{folder} holds corrections to a different text.", "Name another output folder.")


def write(folder: Path, analysis: Analysis) -> None:
    """Store an analysis. A new folder appears only when it is complete."""
    check_target(folder, analysis.tables.text)
    for place in (folder.parent, folder, folder / "tables"):
        sweep(place)
    if not folder.exists():
        try:
            with replacing(folder) as scratch:
                return _write_files(scratch, analysis)
        except StoreError:
            if not is_book(folder):
                raise
        check_target(folder, analysis.tables.text)  # another run made the folder meanwhile
    with locked(folder):
        _write_files(folder, analysis)


def _write_files(folder: Path, analysis: Analysis) -> None:
    text = analysis.tables.text.encode()
    codes = {name: _write_table(folder, name, analysis.tables[name]) for name in analysis.tables}
    manifest = {
        "format": FORMAT,
        "version": analysis.version,
        "text_hash": digest(text),
        "metadata": analysis.metadata,
        "warnings": analysis.warnings,
        "settings": analysis.settings,
        "stages": analysis.stages,
        "tables": codes,
    }
    with replacing(folder / MANIFEST) as scratch:  # both are on the disk before either replaces the old one
        write_file(scratch, json.dumps(manifest, indent=2, default=str) + "\n")
        write_file(folder / TEXT, text)
    current = {_table_path(folder, name, code) for name, code in codes.items()}
    for path in set((folder / TABLES).glob(TABLE_FILES)) - current:
        with suppress(OSError):  # open elsewhere; the next save takes it
            path.unlink()


def _table_path(folder: Path, name: str, code: str) -> Path:
    return folder / TABLES / Path(f"{name}-{code}.parquet").name


def _write_table(folder: Path, name: str, table: pl.DataFrame) -> str:
    buffer = io.BytesIO()
    table.write_parquet(buffer)
    code = digest(buffer.getvalue())
    write_file(_table_path(folder, name, code), buffer.getvalue())
    return code


def _checked(path: Path, code: str) -> bytes:
    with _reading(path):
        content = path.read_bytes()
    if digest(content) != code:
        raise StoreError(f"{path} has been changed or damaged.", REPAIR)
    return content


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.", REPAIR) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise StoreError(f"{path} is damaged.", REPAIR) from error
