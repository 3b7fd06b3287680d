"""Analysing a corpus: do what is out of date, and record how each book ended."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from inquit.batch import layout
from inquit.batch.analysis_job import AnalysisJob
from inquit.batch.executors import RunOptions, execute
from inquit.batch.job import Job, JobOutcome
from inquit.batch.layout import Register
from inquit.batch.plan import CorpusPlan
from inquit.batch.request import CorpusRequest
from inquit.batch.stored import StoredBook, relabel
from inquit.core.types import Progress, no_progress
from inquit.core.wording import counted, first_few
from inquit.errors import InputError
from inquit.readers import SUFFIXES
from inquit.store.files import sweep, writing

# Given the corpus's folder, the analyses that are due and the stored books, all the jobs that a run should do.
JobMaker = Callable[[Path, Sequence[AnalysisJob], Sequence[StoredBook]], Sequence[Job]]


@dataclass(frozen=True)
class Listeners:
    """`progress` hears what is going on and the finished share, `ended` each outcome, and `warn` each problem."""

    progress: Progress = no_progress
    ended: Callable[[JobOutcome, int, int], None] = lambda outcome, done, total: None
    warn: Callable[[str], None] = lambda message: None


@dataclass(frozen=True)
class Run:
    """What a run did. `books` are the slugs of all that it was asked for, up to date or not."""

    books: list[str]
    outcomes: list[JobOutcome] = field(default_factory=list)

    @property
    def failed(self) -> list[JobOutcome]:
        return [outcome for outcome in self.outcomes if outcome.reason]


def run_request(request: CorpusRequest, options: RunOptions, listeners: Listeners, make_jobs: JobMaker) -> Run:
    """Bring the books of a corpus up to date."""
    root = request.root
    options.check()
    layout.check_target(root)
    listeners.progress("Looking at the files", 0)
    if not layout.is_corpus(root):
        _plan(request)  # a request that cannot work leaves no folder behind
    with layout.running(root):
        plan, register = _plan(request)
        _take_up(root, plan, register)
        for problem in plan.problems:
            listeners.warn(problem)
        wanted = [book for book in plan.books if book.sourced or request.is_repeat]
        due = [book.job for book in wanted if book.stale or book.corrected]
        stored = [book.stored for book in plan.books if book.stored and not book.stored.trouble]
        record = _RunRecord(root, register, due)
        outcomes = _do_jobs(make_jobs(root, due, stored), options, listeners, record)
        failed = {outcome.book for outcome in outcomes if outcome.reason}
        _retire(root, plan, failed, listeners)
        _note_gone(root, plan, listeners)
    worth_telling = {job.slug for job in due} | failed
    return Run([book.slug for book in wanted], [outcome for outcome in outcomes if outcome.book in worth_telling])


def _plan(request: CorpusRequest) -> tuple[CorpusPlan, Register]:
    plan, register = request.plan()
    if plan.files or (request.is_repeat and plan.books):
        return plan, register
    annotated_by = request.options.reading.annotated_by
    kinds = f"{annotated_by} folders" if annotated_by else f"files that end in {', '.join(SUFFIXES)}"
    raise InputError(f"There is no book in {first_few(map(str, request.paths))}.", f"Inquit looks for {kinds}.")


def _take_up(root: Path, plan: CorpusPlan, register: Register) -> None:
    """Store all that needs no analysis: the register, and the books' metadata."""
    unfinished = {book.slug for book in plan.books if book.stale}
    register.failures = {slug: failure for slug, failure in register.failures.items() if slug in unfinished}
    register.save(root)
    sweep(root / layout.BOOKS)
    for book in plan.books:
        if book.stored and not book.stored.trouble:
            sources = book.stored.sources if book.stale else book.job.stamps
            relabel(book.stored, book.job.labels, sources)


class _RunRecord:
    """Writes each outcome to the run's record, and keeps the register's failures current."""

    def __init__(self, root: Path, register: Register, analyses: Sequence[AnalysisJob]) -> None:
        began = datetime.now(UTC).strftime("%Y-%m-%dT%H-%M-%SZ")
        self._file = root / layout.RUNS / began / "books.jsonl"
        self._root = root
        self._register = register
        self._inputs = {job.slug: job.inputs for job in analyses}

    def add(self, outcome: JobOutcome) -> None:
        with writing(self._file):
            self._file.parent.mkdir(exist_ok=True)
            with self._file.open("a", encoding="utf-8") as file:
                print(json.dumps(asdict(outcome)), file=file)
        failures = self._register.failures
        had_failed = failures.pop(outcome.book, None)
        if outcome.reason and outcome.book in self._inputs:
            failures[outcome.book] = {"inputs": self._inputs[outcome.book], "reason": outcome.reason}
        if had_failed or outcome.reason:
            self._register.save(self._root)


def _do_jobs(jobs: Sequence[Job], options: RunOptions, listeners: Listeners, record: _RunRecord) -> list[JobOutcome]:
    outcomes: list[JobOutcome] = []
    with closing(execute(jobs, options, listeners.progress)) as ending:
        for outcome in ending:
            outcomes.append(outcome)
            listeners.ended(outcome, len(outcomes), len(jobs))
            record.add(outcome)
    return outcomes


def _retire(root: Path, plan: CorpusPlan, failed: set[str], listeners: Listeners) -> None:
    """Move aside the books whose text is now in other books, so that nothing is counted twice."""
    for slug, successors in plan.replaced.items():
        if successors & failed:
            continue
        place = layout.move_book(layout.book_folder(root, slug), root / layout.RETIRED)
        kept = ", with its corrections," if layout.log_stamp(place) else ""
        listeners.warn(f"{slug} is replaced by {first_few(sorted(successors))}, and was moved{kept} to {place}.")


def _note_gone(root: Path, plan: CorpusPlan, listeners: Listeners) -> None:
    gone = [book.slug for book in plan.books if book.has_lost_source(root)]
    if gone:
        listeners.warn(
            f"Kept {counted(len(gone), 'book')} whose source has gone: {first_few(gone)}. "
            f"To drop one from the findings, move its folder out of {root / layout.BOOKS}."
        )
