"""From a file to a Book."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from inquit import readers
from inquit.agreement.consensus import Consensus, shows_consensus
from inquit.book import Book
from inquit.book.llm import carried_over
from inquit.core.document import Document
from inquit.core.reading import USUAL_READING, ReadingOptions
from inquit.core.tables import Tables
from inquit.core.types import Location, Progress, no_progress
from inquit.corrections.resolve import corrected_cast
from inquit.errors import StoreError, UsageError
from inquit.pipeline import runner
from inquit.pipeline.stage import Context
from inquit.readers.annotated import read_annotated
from inquit.readers.cast import read_cast
from inquit.readers.decoding import readable
from inquit.store import folder, log
from inquit.store.folder import Analysis
from inquit.store.log import Record


def analyze(
    path: Location,
    out: Location | None = None,
    *,
    cast: Location | None = None,
    metadata: Mapping[str, Any] | None = None,
    chapters: str | None = None,
    annotated_by: str | None = None,
    threads: int | None = None,
    device: str = "auto",
    progress: Progress = no_progress,
) -> Book:
    """Analyse a novel.

    `path` is a book's file, a stored book, or with `annotated_by` ("pdnc" or "booknlp") that tool's folder.
    With `out`, the book is stored there: the stages that are up to date are not run again, and the corrections
    that are there are kept and used. `cast` is a table of names and aliases. `metadata` adds to or replaces what
    the file says of itself. `chapters` is a regular expression that matches the chapter headings.
    `progress` is called with what is going on and the finished share.
    """
    source, target = Path(path), None if out is None else Path(out)
    given_cast = None if cast is None else read_cast(Path(cast))
    reading = ReadingOptions(chapters, annotated_by)
    settings = _settings(source, cast, reading)
    progress("Reading", 0)
    document = read_document(source, reading)
    if given_cast is not None:
        document = replace(document, tables=document.tables.replace(given_cast=given_cast))
    document = replace(document, metadata=document.metadata | dict(metadata or {}))
    if target:
        folder.check_target(target, document.tables.text)
    earlier = source if folder.is_book(source) else target
    book = analyze_document(document, earlier, settings, Context(threads or usable_cores(), device), progress)
    if target:
        progress("Saving", 1)
        book.save(target)
    return book


def _settings(source: Path, cast: Location | None, reading: ReadingOptions) -> dict[str, Any]:
    """The options of a run, as the methods paragraph reports them. A stored book keeps those that it was read with."""
    given = {"cast": cast and readable(Path(cast).name)} | reading.as_settings()
    if not folder.is_book(source):
        return {"source": readable(source.name)} | given
    stored = folder.read_manifest(source)["settings"]
    if reading.chapter_pattern and reading.chapter_pattern != stored.get("chapters"):
        remedy = f"To find them with another pattern, give the book's own file, and {source} as the output."
        raise UsageError(f"The chapters of {source} have already been found.", remedy)
    return stored | {key: value for key, value in given.items() if value}


def read_document(source: Path, reading: ReadingOptions = USUAL_READING) -> Document:
    if folder.is_book(source):
        stored = folder.read(source)
        return Document(stored.tables.only(*stored.settings["given"]), stored.metadata, stored.warnings)
    if reading.annotated_by:
        return read_annotated(source, reading.annotated_by, reading.chapter_pattern)
    return readers.read(source, reading.chapter_pattern)


def analyze_document(
    document: Document,
    earlier: Path | None = None,
    settings: Mapping[str, Any] | None = None,
    context: Context | None = None,
    progress: Progress = no_progress,
) -> Book:
    """Run the stages, reusing the results and the corrections in the folder `earlier`. Nothing is stored."""
    records, previous = log.read(earlier) if earlier else (), _stored(earlier)
    tables, stages = runner.run(
        document.tables,
        context or Context(usable_cores()),
        progress,
        previous,
        lambda found: _corrected_cast(found, records),
    )
    settings = {**(settings or {}), "given": list(document.tables), "recipe": runner.recipe()}
    analysis = Analysis(tables, document.metadata, document.warnings, stages, settings)
    return Book(carried_over(previous, analysis), records)


def _corrected_cast(found: Tables, records: Sequence[Record]) -> dict[str, pl.DataFrame]:
    if shows_consensus(records):
        records = Consensus(found, records).cast_log
    return corrected_cast(found, records)


def usable_cores() -> int:
    """The cores that this process may use, which on a cluster are fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _stored(earlier: Path | None) -> Analysis | None:
    """A missing or damaged analysis is simply made again."""
    try:
        return folder.read(earlier) if earlier else None
    except StoreError:
        return None
