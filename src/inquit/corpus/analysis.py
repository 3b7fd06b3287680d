"""From a folder of novels to a Corpus: analyse the books, summarise them, and write the report."""

import json
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from inquit.batch import layout
from inquit.batch.analysis_job import AnalysisJob
from inquit.batch.executors import RunOptions
from inquit.batch.job import TIMEOUT_SECONDS, Job, Limits
from inquit.batch.request import CorpusRequest
from inquit.batch.run import Listeners, Run, run_request
from inquit.batch.stored import StoredBook, stored_book
from inquit.core.options import Names
from inquit.core.reading import ReadingOptions
from inquit.core.types import Location, Progress, no_progress
from inquit.corpus import summary
from inquit.corpus.corpus import Corpus
from inquit.corpus.duplicates import duplicate_notes
from inquit.corpus.snapshot import state_of
from inquit.store.files import write_file, writing
from inquit.store.folder import REPORT, digest

CONCLUSION = "conclusion.json"


def analyze_corpus(
    paths: Location | Iterable[Location],
    out: Location | None = None,
    *,
    metadata: Location | None = None,
    cast: Location | None = None,
    chapters: str | None = None,
    annotated_by: str | None = None,
    stories: bool | None = None,
    forget: Names = (),
    workers: int | None = None,
    dask: str | None = None,
    device: str = "auto",
    timeout: float = TIMEOUT_SECONDS,
    progress: Progress = no_progress,
) -> Corpus:
    """Analyse a folder of novels, or a list of files, into the folder `out`. Only what is out of date is redone.

    `metadata` is a sheet with a row for each file. `cast` is one table of names, or a folder with one for each book.
    `chapters`, `annotated_by`, `stories`, `forget`, `device` and `progress` are as in `inquit.analyze`.
    `workers` is the number of cores to use, or `dask` a scheduler's address. A book that fails, or makes no progress
    for `timeout` seconds, gives a warning and a row of `status()`; the others go on.
    """
    reading = ReadingOptions.of(chapters, annotated_by, stories)
    request = CorpusRequest.of(paths, out, metadata=metadata, cast=cast, reading=reading, forget=forget)
    options = RunOptions(workers, dask, device, timeout)
    run = run_corpus(request, options, Listeners(progress, warn=warnings.warn))
    for outcome in run.failed:
        warnings.warn(f"{outcome.book} failed. {outcome.reason}", stacklevel=2)
    corpus = Corpus(request.root, progress)
    conclude(corpus)
    return corpus


def run_corpus(request: CorpusRequest, options: RunOptions, listeners: Listeners) -> Run:
    """Bring the books and their summaries up to date."""
    return run_request(request, options, listeners, _jobs_with_summaries)


@dataclass(frozen=True)
class SummaryJob(Job):
    """Summarise a book, after its `analysis` if one is due."""

    analysis: AnalysisJob | None = None

    @property
    def size(self) -> int:
        return self.analysis.size if self.analysis else 1

    def run(self, limits: Limits, progress: Progress) -> list[str]:
        notes = self.analysis.run(limits, progress) if self.analysis else []
        progress("Summarising", 1)
        summary.ensure(stored_book(self.target))
        return notes


def _jobs_with_summaries(root: Path, due: Sequence[AnalysisJob], stored: Sequence[StoredBook]) -> list[Job]:
    """The analyses that are due and the summaries that are missing. Summaries that no book has now are deleted."""
    needed = {summary.file_of(root, summary.fingerprint(book)): book for book in stored}
    kept = set((root / layout.SUMMARY).glob("*.parquet"))
    with writing(root / layout.SUMMARY):
        for file in kept - needed.keys():
            file.unlink(missing_ok=True)
    analyses = {job.target: job for job in due}
    lacking = [book.path for file, book in needed.items() if file not in kept]
    return [SummaryJob(target, analyses.get(target)) for target in dict.fromkeys([*analyses, *lacking])]


def conclude(corpus: Corpus) -> dict[str, Any]:
    """Bring the report up to date, and give the `statuses`, the `duplicates` and the `undated` books.

    All this is kept with a fingerprint of what it rests on, so a run with nothing to do reads no summary.
    """
    record = corpus.root / layout.SUMMARY / CONCLUSION
    basis = [summary.method(), state_of(corpus.root), asdict(layout.read_register(corpus.root))]
    key = digest(json.dumps(basis).encode())
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(record.read_bytes())
        if kept["key"] == key and (corpus.root / REPORT).is_file():
            for line in duplicate_notes(kept["duplicates"]):
                corpus.warn(line)
            return kept
    corpus = corpus.pinned()
    corpus.report()
    books = corpus.books
    conclusion = {
        "key": key,
        "statuses": dict(corpus.status()["status"].value_counts().rows()),
        "duplicates": corpus.snapshot().twins.duplicates,
        "undated": books.filter(books["year"].is_null())["book"].to_list(),
    }
    write_file(record, json.dumps(conclusion))
    return conclusion
