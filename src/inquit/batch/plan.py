"""What a run has to do: each work of the corpus, the book that holds it, and whether that is up to date."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inquit.batch import layout, sources
from inquit.batch.analysis_job import AnalysisJob
from inquit.batch.sources import Reading, Stamp
from inquit.batch.stored import StoredBook, identify, stored_books
from inquit.batch.works import Work, gather, joint_labels
from inquit.core.wording import counted, first_few
from inquit.pipeline.runner import recipe
from inquit.readers.decoding import readable
from inquit.readers.metadata_sheet import Entry, MetadataSheet
from inquit.store.folder import digest

NEW = "It has not been analysed yet."
OUTDATED = "Inquit's models or rules have changed."


@dataclass(frozen=True)
class PlannedBook:
    """A book of the corpus. `stale` says why it needs analysing, and `sourced` whether its files are in the run."""

    job: AnalysisJob
    stored: StoredBook | None
    stale: str | None
    sourced: bool = True

    @property
    def slug(self) -> str:
        return self.job.slug

    def has_lost_source(self, root: Path) -> bool:
        return self.stored is not None and not self.sourced and self.stored.lacks_source(root)

    @property
    def corrected(self) -> bool:
        """Whether it has corrections that the later stages have not seen."""
        return bool(self.stored and self.stored.origin.get("log", "") != layout.log_stamp(self.stored.path))


@dataclass(frozen=True)
class CorpusPlan:
    """`replaced` gives, for each stored book whose files now belong to other books, the slugs of those."""

    files: list[Path]
    books: list[PlannedBook]
    replaced: dict[str, set[str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def make_plan(root: Path, inputs: Mapping[Path, Reading], sheet: MetadataSheet | None, avoid: set[Path]) -> CorpusPlan:
    """Look at the files and the stored books. Nothing is written. `avoid` holds the files that are no books."""
    books = stored_books(root)
    readings, problems = _find(inputs, avoid)
    names = {path.name for path in readings}
    remembered = [path for book in books.values() for path in book.files(root) if path.name not in names]
    rows, absent, doubts = (sheet or MetadataSheet()).match([*readings, *remembered])
    works, unjoined = gather(readings, rows, [*absent, *(rows[path] for path in remembered if path in rows)])
    items = _sourced(root, works, readings, books)
    owners = {path: item.job.slug for item in items for path in item.job.sources}
    replaced, groupings = {}, {tuple(item.job.sources) for item in items}
    for slug in sorted(books.keys() - {item.job.slug for item in items}):
        files = books[slug].files(root)
        if all(path in owners for path in files) and tuple(files) not in groupings:
            replaced[slug] = {owners[path] for path in files}
        else:
            items.append(_unsourced(books[slug], [rows[path] for path in files if path in rows]))
    if sheet:
        problems += [*sheet.problems, *doubts, *unjoined, *_mismatches(list(readings), rows, absent, works)]
    return CorpusPlan(list(readings), items, replaced, problems)


def _find(inputs: Mapping[Path, Reading], avoid: set[Path]) -> tuple[dict[Path, Reading], list[str]]:
    readings: dict[Path, Reading] = {}
    others: list[Path] = []
    for path, reading in inputs.items():
        books, passed = sources.find_books(path, reading, avoid)
        readings |= dict.fromkeys(books, reading)
        others += passed
    names = first_few(readable(path.name) for path in others)
    return readings, [f"Passed over {counted(len(others), 'file')} of no known book format: {names}."] * bool(others)


def _sourced(
    root: Path, works: list[Work], readings: Mapping[Path, Reading], books: dict[str, StoredBook]
) -> list[PlannedBook]:
    known = {each["path"]: each for book in books.values() for each in book.sources}
    stamps = [[sources.stamp(file, root, known) for file in work.files] for work in works]
    slugs = [layout.slug_of(work.name) for work in works]
    found = identify(list(zip(slugs, stamps, strict=True)), books, root)
    taken = {slug.lower() for slug in books}
    whole = {path: book for book in books.values() if len(book.sources) > 1 for path in book.files(root)}
    items, current = [], recipe()
    for work, slug, stamped, book in zip(works, slugs, stamps, found, strict=True):
        fuller = whole.get(work.files[0])
        if work.missing and fuller and len(fuller.sources) > len(work.files):
            continue  # a volume has gone: the stored book, which has it, stays as it is
        slug = book.slug if book else layout.unused(slug, taken)
        taken.add(slug.lower())
        job = _job(root, slug, work, stamped, readings[work.files[0]])
        items.append(PlannedBook(job, book, _staleness(book, job, current)))
    return items


def _job(root: Path, slug: str, work: Work, stamps: list[Stamp], reading: Reading) -> AnalysisJob:
    cast = sources.cast_of(work.files[0], reading, root)
    options = reading.stored() | {"cast": cast and sources.stamp(cast, root, {})["hash"]}
    return AnalysisJob(
        target=layout.book_folder(root, slug),
        sources=work.files,
        stamps=stamps,
        inputs=digest(json.dumps([[each["hash"] for each in stamps], options]).encode()),
        labels=work.labels,
        reading=reading.options,
        cast=cast,
    )


def _unsourced(book: StoredBook, rows: list[Entry]) -> PlannedBook:
    """A book whose files are not in this run can still be brought up to date from its stored text."""
    labels: dict[str, Any] = joint_labels(rows) if rows else book.metadata
    job = AnalysisJob(book.path, [], book.sources, book.origin.get("inputs", ""), labels)
    return PlannedBook(job, book, _staleness(book, job, recipe()), sourced=False)


def _staleness(book: StoredBook | None, job: AnalysisJob, current: str) -> str | None:
    if book is None:
        return NEW
    if book.trouble or not book.is_whole():
        return "Its stored files are damaged."
    if [each["hash"] for each in book.sources] != [each["hash"] for each in job.stamps]:
        return "Its source has changed."
    if book.origin.get("inputs", "") != job.inputs:
        return "The cast or the reading options have changed."
    return None if book.settings.get("recipe") == current else OUTDATED


def _mismatches(files: list[Path], rows: Mapping[Path, Entry], absent: list[Entry], works: list[Work]) -> list[str]:
    kinds = {
        ("row", "of the sheet with no file"): [f"{entry.file} ({entry.where.rpartition(', ')[2]})" for entry in absent],
        ("file", "with no row in the sheet"): [readable(file.name) for file in files if file not in rows],
        ("work", "with a volume missing"): [work.labels["title"] for work in works if work.missing],
    }
    return [
        f"{counted(len(names), thing)} {what}: {first_few(names)}." for (thing, what), names in kinds.items() if names
    ]
