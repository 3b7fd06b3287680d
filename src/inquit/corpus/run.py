"""Analysing a corpus: do what is out of date, and record how each book ended."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from inquit.book.analysis import usable_cores
from inquit.core.options import whole_number
from inquit.core.types import Progress, no_progress
from inquit.core.wording import counted, first_few
from inquit.corpus import executors, layout, request, sources, summary
from inquit.corpus.job import Job, Limits, Outcome
from inquit.corpus.layout import Register
from inquit.corpus.plan import Item, Plan
from inquit.corpus.stored import relabel
from inquit.errors import InputError, UsageError
from inquit.readers import SUFFIXES
from inquit.runtime.engine import provider
from inquit.store.files import sweep, writing
from inquit.store.folder import SUFFIX


@dataclass(frozen=True)
class Means:
    """Where and how the books are analysed. `dask` is a scheduler's address."""

    workers: int | None = None
    dask: str | None = None
    device: str = "auto"
    timeout: float = Limits.timeout


@dataclass(frozen=True)
class Listeners:
    """`progress` hears what is going on and the finished share, `ended` each outcome, and `warn` each problem."""

    progress: Progress = no_progress
    ended: Callable[[Outcome, int, int], None] = lambda outcome, done, total: None
    warn: Callable[[str], None] = lambda message: None


@dataclass(frozen=True)
class Run:
    """What a run did. `books` are the slugs of all that it was asked for, up to date or not."""

    books: list[str]
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def failed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.reason]


def run_corpus(asked: request.Request, means: Means, listeners: Listeners) -> Run:
    root = asked.root
    _check(means)
    layout.check_target(root)
    listeners.progress("Looking at the files", 0)
    if not layout.is_corpus(root):
        _plan(asked)  # a request that cannot work leaves no folder behind
    with layout.running(root):
        plan, register = _plan(asked)
        unfinished = {item.job.slug for item in plan.items if item.stale}
        register.failures = {slug: failure for slug, failure in register.failures.items() if slug in unfinished}
        register.save(root)
        sweep(root / layout.BOOKS)
        for problem in plan.problems:
            listeners.warn(problem)
        wanted = [item for item in plan.items if item.sourced or asked.is_repeat]
        jobs = _jobs(root, plan, wanted)
        for item in plan.items:
            if item.stored and not item.stored.trouble:
                relabel(item.stored, item.job.labels, item.stored.sources if item.stale else item.job.stamps)
        with closing(execute(jobs, means, listeners)) as ending:
            outcomes = list(_recorded(root, jobs, ending, register))
        _retire(root, plan, {outcome.book for outcome in outcomes if outcome.reason}, listeners)
        _note_gone(root, plan, listeners)
    analysed = {job.slug for job in jobs if not job.summary_only}
    return Run([item.job.slug for item in wanted], [each for each in outcomes if each.book in analysed or each.reason])


def _check(means: Means) -> None:
    if means.workers is not None:
        whole_number("workers", means.workers, 1)
    if not 0 < means.timeout < 1e6:
        raise UsageError(f"The timeout cannot be {means.timeout:g} seconds.", "Give a number between 1 and 999,999.")
    if means.device != "auto" and not (means.dask and means.device == "gpu"):
        provider(means.device)


def _plan(asked: request.Request) -> tuple[Plan, Register]:
    plan, register = asked.plan()
    if not plan.files and not (asked.is_repeat and plan.items):
        kinds = f"{asked.annotated_by} folders" if asked.annotated_by else f"files that end in {', '.join(SUFFIXES)}"
        raise InputError(f"There is no book in {first_few(map(str, asked.paths))}.", f"Inquit looks for {kinds}.")
    return plan, register


def _jobs(root: Path, plan: Plan, wanted: Sequence[Item]) -> list[Job]:
    """The analyses that are due and the summaries that are missing. Summaries that no book has now are deleted."""
    due = {item.job.slug: item.job for item in wanted if item.stale or item.corrected}
    books = [item.stored for item in plan.items if item.stored and not item.stored.trouble]
    needed = {summary.file_of(root, summary.fingerprint(book)): book for book in books}
    kept = set((root / layout.SUMMARY).glob("*.parquet"))
    with writing(root / layout.SUMMARY):
        for file in kept - needed.keys():
            file.unlink(missing_ok=True)
    lacking = [book for file, book in needed.items() if file not in kept and book.slug not in due]
    return [*due.values(), *(Job(str(book.path), summary_only=True) for book in lacking)]


def execute(jobs: Sequence[Job], means: Means, listeners: Listeners) -> Generator[Outcome, None, None]:
    """Do the jobs, longest first, so that no core is left with a long book at the end."""
    sizes = {job.slug: sources.size(job.stamps) or 1 for job in jobs}
    jobs, total = sorted(jobs, key=lambda job: -sizes[job.slug]), sum(sizes.values())
    under_way: dict[str, float] = {}
    done, finished = 0, 0

    def tell() -> None:
        listeners.progress(f"{done:,} of {len(jobs):,} books", (finished + sum([*under_way.values()])) / total)

    def watch(job: Job, share: float) -> None:
        under_way[job.slug] = share * sizes[job.slug]
        tell()

    if not jobs:
        return
    tell()
    limits = Limits(1, means.device, means.timeout)
    if means.dask:
        outcomes = executors.on_dask(jobs, limits, means.dask)
    else:
        outcomes = executors.on_this_machine(jobs, limits, means.workers or usable_cores(), watch)
    with closing(outcomes):  # however the run ends, its workers end with it
        for outcome in outcomes:
            under_way.pop(outcome.book, None)
            done, finished = done + 1, finished + sizes[outcome.book]
            tell()
            listeners.ended(outcome, done, len(jobs))
            yield outcome


def _recorded(root: Path, jobs: Sequence[Job], outcomes: Iterable[Outcome], register: Register) -> Iterator[Outcome]:
    """Write each outcome to the run's record, and keep the register's failures current."""
    record = root / layout.RUNS / datetime.now(UTC).strftime("%Y-%m-%dT%H-%M-%SZ") / "books.jsonl"
    inputs = {job.slug: job.inputs for job in jobs if not job.summary_only}
    for outcome in outcomes:
        with writing(record):
            record.parent.mkdir(exist_ok=True)
            with record.open("a", encoding="utf-8") as file:
                print(json.dumps(asdict(outcome)), file=file)
        if register.failures.pop(outcome.book, None) or outcome.reason:
            if outcome.reason and outcome.book in inputs:
                register.failures[outcome.book] = {"inputs": inputs[outcome.book], "reason": outcome.reason}
            register.save(root)
        yield outcome


def _retire(root: Path, plan: Plan, failed: set[str], listeners: Listeners) -> None:
    """Move aside the books whose text is now in other books, so that nothing is counted twice."""
    for slug, successors in plan.replaced.items():
        if not successors & failed:
            taken = {path.stem.lower() for path in (root / layout.RETIRED).glob("*")}
            place = root / layout.RETIRED / f"{layout.unused(slug, taken)}{SUFFIX}"
            with writing(place):
                place.parent.mkdir(exist_ok=True)
                layout.book_folder(root, slug).rename(place)
            kept = ", with its corrections," if layout.log_stamp(place) else ""
            listeners.warn(f"{slug} is replaced by {first_few(sorted(successors))}, and was moved{kept} to {place}.")


def _note_gone(root: Path, plan: Plan, listeners: Listeners) -> None:
    if gone := [
        item.job.slug for item in plan.items if item.stored and item.stored.lacks_source(root) and not item.sourced
    ]:
        listeners.warn(
            f"Kept {counted(len(gone), 'book')} whose source has gone: {first_few(gone)}. "
            f"To drop one from the findings, move its folder out of {root / layout.BOOKS}."
        )
