"""Analyses, one at a time, each in a child process, so that a bad file cannot harm the server."""

import json
import shutil
import subprocess
import sys
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inquit.store.folder import is_book

WORKER = (sys.executable, "-P", "-m", "inquit.web.worker")
CRASHED = "The analysis stopped unexpectedly. The terminal that runs `inquit serve` may say why."


@dataclass
class Job:
    """`state` is waiting, running, done, failed or cancelled. `scratch` is deleted at the end."""

    source: Path
    target: Path
    scratch: Path | None = None
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    state: str = "waiting"
    news: dict[str, Any] = field(default_factory=dict)
    process: subprocess.Popen[bytes] | None = None

    def summary(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.source.name, "slug": self.target.stem, "state": self.state, **self.news}


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._queue = ThreadPoolExecutor(1, "analysis")
        self._lock = threading.Lock()

    def add(self, job: Job) -> Job:
        self._jobs[job.id] = job
        self._queue.submit(self._run, job)
        return job

    def summaries(self) -> list[dict[str, Any]]:
        return [job.summary() for job in list(self._jobs.values())]

    def targets(self) -> set[Path]:
        return {job.target for job in list(self._jobs.values()) if job.state in ("waiting", "running")}

    def dismiss(self, job_id: str) -> None:
        """Stop a job if it has not ended, and forget it."""
        with self._lock:
            if job := self._jobs.pop(job_id, None):
                job.state = "cancelled"
                if job.process:
                    job.process.kill()

    def close(self) -> None:
        for job_id in list(self._jobs):
            self.dismiss(job_id)
        self._queue.shutdown()

    def _run(self, job: Job) -> None:
        succeeded = False
        with suppress(OSError):
            if process := self._start(job):
                succeeded = _follow(process, job.news)
        if job.scratch:
            shutil.rmtree(job.scratch, ignore_errors=True)
            if job.process and not is_book(job.target):  # a new book, stopped while it was being saved
                shutil.rmtree(job.target, ignore_errors=True)
        if not succeeded:
            job.news.setdefault("reason", CRASHED)
        job.state = "done" if succeeded else "failed"

    def _start(self, job: Job) -> subprocess.Popen[bytes] | None:
        with self._lock:
            if job.state == "waiting":
                command = [*WORKER, str(job.source), str(job.target)]
                job.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
                job.state = "running"
            return job.process


def _follow(process: subprocess.Popen[bytes], news: dict[str, Any]) -> bool:
    with process:
        for line in process.stdout or ():
            with suppress(ValueError, TypeError):  # a library may print lines of its own
                news.update(json.loads(line))
    return process.returncode == 0
