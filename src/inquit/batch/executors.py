"""Where jobs run: on this machine's cores, or on a Dask cluster. Both give outcomes as the jobs end."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, partial

from inquit.batch.job import TIMEOUT_SECONDS, Job, JobOutcome, Limits
from inquit.batch.pool import WorkerPool
from inquit.batch.worker import in_one_line
from inquit.book.analysis import usable_cores
from inquit.core.options import whole_number
from inquit.core.types import Progress
from inquit.errors import InquitError, MissingExtraError, UsageError
from inquit.runtime.engine import provider
from inquit.version import __version__

CONNECT_SECONDS = 10

Outcomes = Generator[JobOutcome, None, None]
Watcher = Callable[[Job, str, float], None]  # a `Progress` that also hears which job it is


@dataclass(frozen=True)
class RunOptions:
    """Where and how the books are analysed. `dask` is a scheduler's address."""

    workers: int | None = None
    dask: str | None = None
    device: str = "auto"
    timeout: float = TIMEOUT_SECONDS

    def check(self) -> None:
        if self.workers is not None:
            whole_number("workers", self.workers, 1)
        if not 0 < self.timeout < 1e6:
            raise UsageError(f"The timeout cannot be {self.timeout:g} seconds.", "Give a number between 1 and 999,999.")
        gpu_is_elsewhere = self.dask and self.device == "gpu"
        if self.device != "auto" and not gpu_is_elsewhere:
            provider(self.device)


class _OverallProgress:
    """The finished share of many jobs, each weighed by its size."""

    def __init__(self, jobs: Sequence[Job], progress: Progress) -> None:
        self._progress = progress
        self._sizes = {job.slug: job.size for job in jobs}
        self._total = sum(self._sizes.values())
        self._under_way: dict[str, float] = {}
        self._ended_size = 0
        self._ended_count = 0

    def advance(self, job: Job, doing: str, share: float) -> None:
        self._under_way[job.slug] = share * self._sizes[job.slug]
        self.tell()

    def end(self, slug: str) -> None:
        self._under_way.pop(slug, None)
        self._ended_size += self._sizes[slug]
        self._ended_count += 1
        self.tell()

    def tell(self) -> None:
        under_way = list(self._under_way.values())  # a copy, since other threads change it
        share = (self._ended_size + sum(under_way)) / self._total
        self._progress(f"{self._ended_count:,} of {len(self._sizes):,} books", share)


def execute(jobs: Sequence[Job], options: RunOptions, progress: Progress) -> Outcomes:
    """Do the jobs, longest first, so that no core is left with a long book at the end."""
    if not jobs:
        return
    jobs = sorted(jobs, key=lambda job: -job.size)
    overall = _OverallProgress(jobs, progress)
    overall.tell()
    limits = Limits(1, options.device, options.timeout)
    if options.dask:
        outcomes = on_dask(jobs, limits, options.dask)
    else:
        outcomes = on_this_machine(jobs, limits, options.workers or usable_cores(), overall.advance)
    with closing(outcomes):  # however the run ends, its workers end with it
        for outcome in outcomes:
            overall.end(outcome.book)
            yield outcome


def on_this_machine(jobs: Sequence[Job], limits: Limits, cores: int, watch: Watcher) -> Outcomes:
    """A process for each core. With fewer books than cores, each book has several threads."""
    workers = max(1, min(cores, len(jobs)))
    limits = replace(limits, threads=cores // workers)
    pool = WorkerPool()
    supervisors = ThreadPoolExecutor(workers, "supervisor")
    try:
        futures = [supervisors.submit(pool.run, job, limits, partial(watch, job)) for job in jobs]
        for future in as_completed(futures):
            yield future.result()
    finally:
        supervisors.shutdown(wait=False, cancel_futures=True)
        pool.close()


def on_dask(jobs: Sequence[Job], limits: Limits, address: str) -> Outcomes:
    """A book for each thread of each worker. The scheduler gives a lost worker's books to the others."""
    try:
        import distributed
    except ImportError as error:
        raise MissingExtraError("--dask", "dask") from error
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        remedy = "Give the address that the scheduler prints, such as tcp://HOST:8786."
        raise InquitError(f"No Dask scheduler answers at {address}.", remedy) from error
    with client:
        futures = {
            client.submit(run_on_dask_worker, job, limits, __version__, pure=False, priority=-rank): job
            for rank, job in enumerate(jobs)
        }
        for future in distributed.as_completed(futures, loop=client.loop):
            if future.status in ("cancelled", "lost"):
                raise InquitError(f"The Dask scheduler at {address} has gone.", "Run again; finished books are kept.")
            if fault := future.exception():
                yield JobOutcome(futures[future].slug, 0, _explain(fault))
            else:
                yield future.result()


def _explain(error: BaseException) -> str:
    if type(error).__name__ == "KilledWorker":
        return "Every Dask worker that took it died. Give the workers more memory."
    return f"A Dask worker could not run it ({in_one_line(error)})."


def run_on_dask_worker(job: Job, limits: Limits, version: str) -> JobOutcome:
    if version != __version__:
        reason = f"A worker has Inquit {__version__}, not {version}. Install the same everywhere."
        return JobOutcome(job.slug, 0, reason)
    root = job.target.parent.parent
    if not root.is_dir():
        return JobOutcome(job.slug, 0, f"A worker cannot see {root}. Put it on a file system that all of them share.")
    return _dask_pool().run(job, limits)


@cache
def _dask_pool() -> WorkerPool:
    """The children of this Dask worker, which end when it does."""
    return WorkerPool()
