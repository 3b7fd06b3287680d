"""From a file to a Book."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from inquit.agreement.consensus import Consensus, shows_consensus
from inquit.book import Book
from inquit.book.kept_options import BookOptions
from inquit.book.preparing import Prepared, prepare
from inquit.book.saving import store_new_analysis
from inquit.book.stored_answers import carried_over
from inquit.core.document import Document
from inquit.core.options import Names
from inquit.core.reading import ReadingOptions, options_to_forget
from inquit.core.tables import Tables
from inquit.core.types import Location, Progress, no_progress
from inquit.corrections.resolve import corrected_cast, corrected_stories
from inquit.pipeline import runner
from inquit.pipeline.stage import Context, WarmUp
from inquit.store import log
from inquit.store.folder import Analysis
from inquit.store.log import Record
from inquit.store.salvage import Salvage, salvage

SHORT_TEXT = 100_000  # characters; for less, loading the networks again would be much of the next book's time


def analyze(
    path: Location,
    out: Location | None = None,
    *,
    cast: Location | None = None,
    metadata: Mapping[str, Any] | Location | None = None,
    chapters: str | None = None,
    annotated_by: str | None = None,
    stories: bool | None = None,
    forget: Names = (),
    overwrite: bool = False,
    threads: int | None = None,
    device: str = "auto",
    progress: Progress = no_progress,
    warn: Callable[[str], None] = warnings.warn,
) -> Book:
    """Analyse a novel.

    `path` is a book's file, a stored book, or with `annotated_by` ("pdnc" or "booknlp") that tool's folder.
    With `out`, the book is stored there: the stages that are up to date are not run again, and the corrections
    that are there are kept and used. A different book in `out` is replaced only with `overwrite`.

    `cast` is a table of names and aliases. `metadata` adds to or replaces what the file says of itself: it is some
    values, or a sheet with a row for the file. `chapters` is a regular expression that matches the chapter headings.
    `stories` says whether the book is a collection of separate stories, which is otherwise guessed.
    A stored book keeps these options until they are given again, or named in `forget`: `forget="cast"`.

    `threads` is the number of cores to use, and `device` is "auto", "cpu" or "gpu". `progress` is called with what is
    going on and the finished share, and `warn` with any doubt about the sheet.
    """
    target = None if out is None else Path(out)
    options = BookOptions(
        reading=ReadingOptions.of(chapters, annotated_by, stories),
        cast=None if cast is None else Path(cast),
        metadata=metadata if metadata is None or isinstance(metadata, Mapping) else Path(metadata),
        forget=options_to_forget(forget),
    )
    progress("Reading", 0)
    prepared = prepare([Path(path)], target, options, overwrite, warn)
    text = prepared.document.tables.text
    warm_ups = [partial(_warm_up_report, text)] if target else []
    context = Context(threads or usable_cores(), device, keeps_networks=len(text) < SHORT_TEXT)
    book = analyze_prepared(prepared, context, progress, warm_ups)
    if target:
        progress("Saving", 1)
        store_new_analysis(book, target)
    return book


def analyze_document(
    document: Document,
    earlier: Path | None = None,
    settings: Mapping[str, Any] | None = None,
    context: Context | None = None,
    progress: Progress = no_progress,
) -> Book:
    """Analyse a text that comes from no book's file, with any results and corrections in the folder `earlier`."""
    prepared = Prepared(document, dict(settings or {}), files={})
    if earlier:
        prepared = replace(prepared, earlier=salvage(earlier, document.tables.text), records=log.read(earlier))
    return analyze_prepared(prepared, context or Context(usable_cores()), progress)


def analyze_prepared(prepared: Prepared, context: Context, progress: Progress, warm_ups: Sequence[WarmUp] = ()) -> Book:
    """Run the stages that are out of date. Nothing is stored."""
    document = prepared.document
    tables, stages = runner.run(
        document.tables,
        context,
        progress,
        _reusable(prepared.earlier),
        lambda found: _corrected_cast(found, prepared.records),
        lambda found: corrected_stories(found, prepared.records),
        warm_ups,
    )
    settings = prepared.settings | {"given": list(document.tables), "recipe": runner.recipe()}
    settings["onnxruntime"] = runner.runtime_versions(stages, _reusable(prepared.earlier))
    analysis = Analysis(tables, document.metadata, document.warnings, stages, settings, files=prepared.files)
    return Book(carried_over(prepared.earlier, analysis), prepared.records)


def _warm_up_report(text: str) -> None:
    from inquit.report.book import warm_up

    warm_up(text)


def _corrected_cast(found: Tables, records: Sequence[Record]) -> dict[str, pl.DataFrame]:
    if shows_consensus(records):
        records = Consensus(found, records).cast_log
    return corrected_cast(found, records)


def usable_cores() -> int:
    """The cores that this process may use, which on a cluster are fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _reusable(earlier: Salvage | None) -> Analysis | None:
    """The earlier analysis, with no fingerprint for a stage that has lost one of its tables."""
    if earlier is None:
        return None
    broken = {stage.name for stage in runner.STAGES if earlier.lost.intersection(stage.makes)}
    stages = {name: code for name, code in earlier.analysis.stages.items() if name not in broken}
    return replace(earlier.analysis, stages=stages)
