"""All that comes before the stages: reading a book's files, with the options and results that its folder keeps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from inquit import readers
from inquit.book.kept_options import FILE_METADATA, BookOptions, chosen_cast, chosen_metadata, given_metadata
from inquit.book.saving import check_replaceable, holds_same_work
from inquit.core.document import Document
from inquit.core.reading import USUAL_READING, ReadingOptions
from inquit.core.schemas import make
from inquit.errors import UsageError
from inquit.readers.annotated import read_annotated
from inquit.readers.decoding import readable
from inquit.readers.volumes import join_volumes
from inquit.store import folder, log
from inquit.store.log import Record
from inquit.store.paths import whole
from inquit.store.salvage import Salvage, salvage


@dataclass(frozen=True)
class Prepared:
    """A document to analyse, with its `settings` and `files`, the `earlier` analysis of it, and its corrections."""

    document: Document
    settings: dict[str, Any]
    files: dict[str, Path]
    earlier: Salvage | None = None
    records: tuple[Record, ...] = ()


def prepare(
    sources: Sequence[Path], target: Path | None, options: BookOptions, overwrite: bool, warn: Callable[[str], None]
) -> Prepared:
    """Read a book's file, its volumes or its stored text. A `target` that cannot take it is refused now."""
    if len(sources) == 1 and folder.is_book(sources[0]):
        prepared = _from_stored_book(sources[0], options)
        _same_work_in(target, prepared.document, None, overwrite)
    else:
        prepared = _from_files(sources, target, options, overwrite)
        if prepared.earlier and prepared.earlier.analysis.files.get("source") == prepared.files["source"]:
            options = options.with_kept_sheets(prepared.earlier.analysis.files)
    prepared = _with_cast(prepared, options)
    prepared = _with_stories(prepared)
    prepared = _with_metadata(prepared, options, sources[0], warn)
    corrected = dict.fromkeys(path for path in (*filter(folder.is_book, sources[:1]), target) if path)
    records = log.in_order(record for path in corrected for record in log.read(path))
    return replace(prepared, records=records)


def read_document(source: Path, reading: ReadingOptions = USUAL_READING) -> Document:
    """A book's file, another tool's folder, or what a stored book was made from."""
    if folder.is_book(source):
        return _document_of(folder.read(source))
    if reading.annotated_by:
        return read_annotated(source, reading.annotated_by, reading.chapter_pattern)
    return readers.read(source, reading.chapter_pattern)


def read_volumes(sources: Sequence[Path], reading: ReadingOptions) -> Document:
    if len(sources) == 1:
        return read_document(sources[0], reading)
    return join_volumes([(readable(path.name), read_document(path, reading)) for path in sources])


def could_be_annotated(source: Path) -> bool:
    """Whether a path may be another tool's output, and not a book's file."""
    return source.is_dir() or source.suffix == ".tokens"


def kept_tool(source: Path, target: Path | None) -> str | None:
    """The tool whose folder the book in `target` was read from. It says nothing of an ordinary file."""
    manifest = folder.readable_manifest(target) if target else None
    if manifest and could_be_annotated(source):
        return manifest.get("settings", {}).get("from")
    return None


def _document_of(stored: folder.Analysis) -> Document:
    return Document(stored.tables.only(*stored.settings["given"]), stored.metadata, stored.warnings)


def _from_stored_book(source: Path, options: BookOptions) -> Prepared:
    """Its text is read already, so the pattern of its chapters cannot change."""
    stored = folder.read(source)
    remedy = f"Give the book's own file, and {source} as the output."
    reading = options.kept_reading(stored.settings)
    if reading.chapter_pattern != ReadingOptions.from_settings(stored.settings).chapter_pattern:
        raise UsageError(f"The chapters of {source} have already been found.", remedy)
    if "metadata" in options.forget and FILE_METADATA not in stored.settings:
        raise UsageError(f"{source} does not record what its file said of itself.", remedy)
    document = replace(_document_of(stored), metadata=stored.settings.get(FILE_METADATA, stored.metadata))
    if stored.settings.get("cast"):
        tables = document.tables
        document = replace(document, tables=tables.only(*(name for name in tables if name != "given_cast")))
    return Prepared(document, stored.settings | {"stories": reading.stories}, dict(stored.files), Salvage(stored))


def _from_files(sources: Sequence[Path], target: Path | None, options: BookOptions, overwrite: bool) -> Prepared:
    """The kept options are those of the same work only, and it takes a first reading to know which work this is."""
    source = whole(sources[0])
    tool = {"from": kept_tool(source, target)}
    reading = options.kept_reading(tool)
    document = read_volumes(sources, reading)
    earlier = _same_work_in(target, document, source, overwrite)
    if earlier and (kept := options.kept_reading(earlier.analysis.settings | tool)) != reading:
        reading = kept
        document = read_volumes(sources, reading)
    settings = {
        "source": ", ".join(readable(path.name) for path in sources),
        **reading.as_settings(),
        FILE_METADATA: document.metadata,
    }
    files = {**(earlier.analysis.files if earlier else {}), "source": source}
    return Prepared(document, settings, files, earlier)


def _same_work_in(target: Path | None, document: Document, source: Path | None, overwrite: bool) -> Salvage | None:
    """The earlier analysis of this work. One of another work is refused, unless it may be replaced."""
    if target is None:
        return None
    folder.check_target(target)
    stored = salvage(target, document.tables.text)
    if stored is None or holds_same_work(stored, document.tables.text):
        return stored
    check_replaceable(target, stored, source, overwrite)
    return None


def _with_cast(prepared: Prepared, options: BookOptions) -> Prepared:
    cast = chosen_cast(options, prepared.earlier.analysis if prepared.earlier else None)
    files = _with_file(prepared.files, "cast", options.cast)
    if cast is None:
        return replace(prepared, settings=prepared.settings | {"cast": None}, files=_without_file(files, "cast"))
    name, rows = cast
    document = replace(prepared.document, tables=prepared.document.tables.replace(given_cast=rows))
    return replace(prepared, document=document, settings=prepared.settings | {"cast": name}, files=files)


def _with_stories(prepared: Prepared) -> Prepared:
    """The stages are given whether the user says that the book is a collection."""
    tables = prepared.document.tables
    tables = tables.only(*(name for name in tables if name != "given_stories"))
    if said := prepared.settings.get("stories"):
        tables = tables.only(*(name for name in tables if name != "stories"))  # those of a TEI export
        tables = tables.replace(given_stories=make("given_stories", {"collection": [said == "yes"]}))
    return replace(prepared, document=replace(prepared.document, tables=tables))


def _with_metadata(prepared: Prepared, options: BookOptions, source: Path, warn: Callable[[str], None]) -> Prepared:
    own = prepared.document.metadata
    kept = given_metadata(prepared.earlier.analysis, own) if prepared.earlier else {}
    names = [whole(source)]
    if folder.is_book(source):
        names.append(prepared.files.get("source") or Path(prepared.settings.get("source") or source.name))
    document = replace(prepared.document, metadata=own | chosen_metadata(options, kept, names, warn))
    files = prepared.files
    if isinstance(options.metadata, Path):
        files = _with_file(files, "metadata", options.metadata)
    elif options.metadata or "metadata" in options.forget:
        files = _without_file(files, "metadata")
    return replace(prepared, document=document, files=files)


def _with_file(files: dict[str, Path], role: str, path: Path | None) -> dict[str, Path]:
    return files | {role: whole(path)} if path else files


def _without_file(files: dict[str, Path], role: str) -> dict[str, Path]:
    return {name: path for name, path in files.items() if name != role}
