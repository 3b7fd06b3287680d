"""Where jobs run: on this machine's cores, or on a Dask cluster. Both give outcomes as the jobs end."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from functools import cache
from pathlib import Path

from inquit.corpus.job import Job, Limits, Outcome
from inquit.corpus.supervise import Crew, Watcher
from inquit.errors import InquitError, MissingExtraError
from inquit.version import __version__

CONNECT_SECONDS = 10


def on_this_machine(jobs: Sequence[Job], limits: Limits, cores: int, watch: Watcher) -> Generator[Outcome, None, None]:
    """A process for each core. With fewer books than cores, each book has several threads."""
    workers = max(1, min(cores, len(jobs)))
    limits = replace(limits, threads=cores // workers)
    crew, pool = Crew(), ThreadPoolExecutor(workers, "corpus")
    try:
        for future in as_completed([pool.submit(crew.do, job, limits, watch) for job in jobs]):
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        crew.dismiss()


def on_dask(jobs: Sequence[Job], limits: Limits, address: str) -> Generator[Outcome, None, None]:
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
            client.submit(do_on_worker, job, limits, __version__, pure=False, priority=-rank): job
            for rank, job in enumerate(jobs)
        }
        for future in distributed.as_completed(futures, loop=client.loop):
            if future.status in ("cancelled", "lost"):
                raise InquitError(f"The Dask scheduler at {address} has gone.", "Run again; finished books are kept.")
            fault = future.exception()
            yield Outcome(futures[future].slug, 0, _explain(fault)) if fault else future.result()


def _explain(error: BaseException) -> str:
    if type(error).__name__ == "KilledWorker":
        return "Every Dask worker that took it died. Give the workers more memory."
    return f"A Dask worker could not run it ({type(error).__name__}: {' '.join(str(error).split())[:300]})."


def do_on_worker(job: Job, limits: Limits, version: str) -> Outcome:
    if version != __version__:
        return Outcome(job.slug, 0, f"A worker has Inquit {__version__}, not {version}. Install the same everywhere.")
    if not (root := Path(job.target).parent.parent).is_dir():
        return Outcome(job.slug, 0, f"A worker cannot see {root}. Put it on a file system that all of them share.")
    return _crew().do(job, limits)


@cache
def _crew() -> Crew:
    """The children of this Dask worker, which end when it does."""
    return Crew()
