"""The workbench's analyses: one at a time, each in a child process, so that a bad file cannot harm the server."""

import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inquit.batch.job import Job, Limits
from inquit.batch.pool import WorkerPool
from inquit.book import Book, load_book
from inquit.book.analysis import analyze, usable_cores
from inquit.core.types import Progress
from inquit.web.reanalysis import what_changed


@dataclass(frozen=True)
class LibraryJob(Job):
    """Analyse a file, or a stored book again, as `inquit analyze SOURCE -o TARGET` would."""

    source: Path

    memory_advice = "close other programs and try again"

    def run(self, limits: Limits, progress: Progress) -> list[str]:
        """For a book that is analysed again, returns what has changed."""
        before = load_book(self.target) if self.source == self.target else None
        book = analyze(self.source, self.target, threads=limits.threads, progress=progress)
        if before is None:
            return []
        after = book.refreshed(self.target)
        return what_changed(Book(before.analysis, after.log), after)


@dataclass
class QueuedJob:
    """A job as the pages see it. `state` is waiting, running, done or failed. `scratch` is deleted at the end."""

    job: LibraryJob
    name: str
    scratch: Path | None = None
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    state: str = "waiting"
    news: dict[str, Any] = field(default_factory=dict)
    pool: WorkerPool = field(default_factory=WorkerPool)

    @property
    def is_active(self) -> bool:
        return self.state in ("waiting", "running")

    def summary(self) -> dict[str, Any]:
        again = self.job.source == self.job.target
        return {
            "id": self.id,
            "name": self.name,
            "slug": self.job.slug,
            "again": again,
            "state": self.state,
        } | self.news

    def run(self) -> None:
        """The worker ends with its job, so an idle workbench holds no model in memory."""
        self.state = "running"
        with closing(self.pool):
            outcome = self.pool.run(self.job, Limits(usable_cores(), timeout=None), self._hear)
        if self.scratch:
            shutil.rmtree(self.scratch, ignore_errors=True)
        self.news["notes"] = outcome.warnings
        if outcome.reason:
            self.news["reason"] = outcome.reason.replace(str(self.job.source), self.job.source.name)
        self.state = "failed" if outcome.reason else "done"

    def _hear(self, doing: str, share: float) -> None:
        self.news |= {"doing": doing, "share": share}


class JobQueue:
    def __init__(self) -> None:
        self._jobs: dict[str, QueuedJob] = {}
        self._thread = ThreadPoolExecutor(1, "analysis")

    def add(self, job: LibraryJob, name: str, scratch: Path | None = None) -> QueuedJob:
        queued = QueuedJob(job, name, scratch)
        self._jobs[queued.id] = queued
        self._thread.submit(queued.run)
        return queued

    def jobs(self, target: Path | None = None) -> list[QueuedJob]:
        """Those that have not been dismissed, oldest first: all of them, or one book's."""
        return [queued for queued in list(self._jobs.values()) if target in (None, queued.job.target)]

    def targets(self) -> set[Path]:
        """The folders that are being written, or soon will be."""
        return {queued.job.target for queued in self.jobs() if queued.is_active}

    def dismiss(self, job_id: str) -> None:
        """Stop a job if it has not ended, and forget it."""
        if queued := self._jobs.pop(job_id, None):
            queued.pool.close()

    def close(self) -> None:
        for job_id in list(self._jobs):
            self.dismiss(job_id)
        self._thread.shutdown()
