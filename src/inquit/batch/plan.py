"""What a run has to do: each work of the corpus, the book that holds it, and whether that is up to date."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from inquit.batch import layout, sources
from inquit.batch.analysis_job import AnalysisJob
from inquit.batch.identity import Candidate, identify
from inquit.batch.kept_sheet import KeptSheet, SheetMatch
from inquit.batch.sources import source_hashes
from inquit.batch.stored import StoredBook, stored_books
from inquit.batch.works import Work, gather, joint_labels
from inquit.book.kept_options import BookOptions
from inquit.core.wording import counted, first_few
from inquit.pipeline.runner import recipe
from inquit.readers.decoding import readable
from inquit.readers.metadata_sheet import Entry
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

    @property
    def corrected(self) -> bool:
        """Whether it has corrections that the later stages have not seen."""
        return self.stored is not None and self.stored.origin.get("log", "") != layout.log_stamp(self.stored.path)

    def has_lost_source(self, root: Path) -> bool:
        return self.stored is not None and not self.sourced and self.stored.lacks_source(root)


@dataclass(frozen=True)
class CorpusPlan:
    """`replaced` gives, for each stored book whose files now belong to other books, the slugs of those."""

    files: list[Path]
    books: list[PlannedBook]
    replaced: dict[str, set[str]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def make_plan(root: Path, inputs: Mapping[Path, BookOptions], sheet: KeptSheet) -> CorpusPlan:
    """Look at the files and the stored books. Nothing is written."""
    stored = stored_books(root)
    options, problems = _find_files(inputs, sheet)
    other_files = _files_outside_run(root, stored, options)
    match = sheet.match(list(options), other_files)
    rows_without_file = [*match.absent, *(match.rows[file] for file in other_files if file in match.rows)]
    works, unjoined = gather(options, match.rows, rows_without_file)
    sourced, removed = _without_removed(root, _plan_works(root, works, options, stored))
    problems += removed
    unsourced, replaced = _plan_other_books(root, sourced, stored, match.rows)
    if sheet.path:
        problems += [*match.problems, *unjoined, *_mismatches(list(options), match, works)]
    return CorpusPlan(list(options), [*sourced, *unsourced], replaced, problems)


def _find_files(inputs: Mapping[Path, BookOptions], sheet: KeptSheet) -> tuple[dict[Path, BookOptions], list[str]]:
    """Each book's file with its options, and a line about any other files."""
    tables = {sheet.path, *(options.cast for options in inputs.values())}
    found: dict[Path, BookOptions] = {}
    others: dict[Path, None] = {}
    for path, options in inputs.items():
        books, passed_over = sources.find_books(path, options.reading.annotated_by, tables)
        found |= dict.fromkeys(books, options)
        others |= dict.fromkeys(passed_over)
    if not others:
        return found, []
    names = first_few(readable(path.name) for path in others)
    return found, [f"Passed over {counted(len(others), 'file')} of no known book format: {names}."]


def _files_outside_run(root: Path, stored: Mapping[str, StoredBook], in_run: Mapping[Path, Any]) -> list[Path]:
    """The stored books' other files. One that has gone is left out if it may have moved to a file of this run."""
    names = {path.name for path in in_run}
    files = (path for book in stored.values() for path in book.files(root) if path not in in_run)
    return [path for path in files if path.name not in names or path.exists()]


def _plan_works(
    root: Path, works: list[Work], options: Mapping[Path, BookOptions], stored: Mapping[str, StoredBook]
) -> list[PlannedBook]:
    known_stamps = {stamp["path"]: stamp for book in stored.values() for stamp in book.sources}
    candidates = [
        Candidate(work, [sources.stamp(file, root, known_stamps) for file in work.files], options[work.files[0]])
        for work in works
    ]
    volume_of = {path: book for book in stored.values() if len(book.sources) > 1 for path in book.files(root)}
    taken = {slug.lower() for slug in stored}
    current_recipe = recipe()
    planned = []
    for candidate, book in zip(candidates, identify(candidates, stored, root), strict=True):
        work = candidate.work
        fuller = volume_of.get(work.files[0])
        if work.missing and fuller and len(fuller.sources) > len(work.files):
            continue  # a volume has gone: the stored book, which has it, stays as it is
        slug = book.slug if book else layout.unused(candidate.slug, taken)
        taken.add(slug.lower())
        job = _job(root, slug, candidate)
        planned.append(PlannedBook(job, book, _staleness(book, job, current_recipe)))
    return planned


def _without_removed(root: Path, planned: list[PlannedBook]) -> tuple[list[PlannedBook], list[str]]:
    """A book that the user has removed does not come back, without its corrections, because its file is still there."""
    removed = {source_hashes(book.sources) for book in stored_books(root, layout.REMOVED).values()}
    left_out = {book.slug for book in planned if book.stored is None and source_hashes(book.job.stamps) in removed}
    if not left_out:
        return planned, []
    line = (
        f"Left out {counted(len(left_out), 'removed book')}: {first_few(sorted(left_out))}. "
        f"To put one back, move its folder from {root / layout.REMOVED} to {layout.BOOKS}/."
    )
    return [book for book in planned if book.slug not in left_out], [line]


def _job(root: Path, slug: str, candidate: Candidate) -> AnalysisJob:
    work = candidate.work
    options = replace(candidate.options, cast=sources.cast_of(work.files[0], candidate.options.cast))
    basis = [
        source_hashes(candidate.stamps),
        options.reading.given(),
        options.cast and sources.stamp(options.cast, root, {})["hash"],
        sorted(options.forget),
    ]
    return AnalysisJob(
        target=layout.book_folder(root, slug),
        sources=work.files,
        stamps=candidate.stamps,
        inputs=digest(json.dumps(basis).encode()),
        labels=work.labels,
        options=options,
    )


def _plan_other_books(
    root: Path, sourced: list[PlannedBook], stored: Mapping[str, StoredBook], rows: Mapping[Path, Entry]
) -> tuple[list[PlannedBook], dict[str, set[str]]]:
    """The stored books that no work of this run is: those that stay, and those that other books replace."""
    owners = {path: book.slug for book in sourced for path in book.job.sources}
    groupings = {tuple(book.job.sources) for book in sourced}
    current_recipe = recipe()
    staying, replaced = [], {}
    for slug in sorted(stored.keys() - {book.slug for book in sourced}):
        book = stored[slug]
        files = book.files(root)
        if all(path in owners for path in files) and tuple(files) not in groupings:
            replaced[slug] = {owners[path] for path in files}
            continue
        own_rows = [rows[path] for path in files if path in rows]
        labels = joint_labels(own_rows) if own_rows else book.metadata
        job = AnalysisJob(book.path, stamps=book.sources, inputs=book.origin.get("inputs", ""), labels=labels)
        staying.append(PlannedBook(job, book, _staleness(book, job, current_recipe), sourced=False))
    return staying, replaced


def _staleness(book: StoredBook | None, job: AnalysisJob, current_recipe: str) -> str | None:
    if book is None:
        return NEW
    if book.trouble or not book.is_whole():
        return "Its stored files are damaged."
    if source_hashes(book.sources) != source_hashes(job.stamps):
        return "Its source has changed."
    if book.settings.get("recipe") != current_recipe:
        return OUTDATED
    if book.origin.get("inputs", "") != job.inputs:
        return "The cast or the reading options have changed."
    return None


def _mismatches(files: list[Path], match: SheetMatch, works: list[Work]) -> list[str]:
    without_file = [f"{entry.file} ({entry.where.rpartition(', ')[2]})" for entry in match.absent]
    without_row = [readable(file.name) for file in files if file not in match.rows]
    incomplete = [work.labels["title"] for work in works if work.missing]
    kinds = [
        (without_file, "row", "of the sheet with no file"),
        (without_row, "file", "with no row in the sheet"),
        (incomplete, "work", "with a volume missing"),
    ]
    return [f"{counted(len(names), thing)} {lack}: {first_few(names)}." for names, thing, lack in kinds if names]
