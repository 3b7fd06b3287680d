"""Doing jobs in child processes, so that a book that crashes or hangs fails alone."""

import json
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from inquit.batch.job import Job, JobOutcome, Limits
from inquit.core.types import Progress, no_progress

WORKER = (sys.executable, "-P", "-m", "inquit.batch.worker")


class WorkerProcess:
    """One child process. It keeps its networks loaded from book to book."""

    def __init__(self, threads: int) -> None:
        thread_counts = {
            "POLARS_MAX_THREADS": str(threads),
            "RAYON_NUM_THREADS": str(threads),
            "OPENBLAS_NUM_THREADS": "1",
        }
        environment = os.environ | thread_counts
        self._process = subprocess.Popen(WORKER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        self._news: queue.Queue[dict[str, Any]] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Job, limits: Limits, progress: Progress) -> dict[str, Any]:
        """The job's warnings, or the reason why it failed."""
        self._send(pickle.dumps((job, limits)))
        while True:
            try:
                news = self._news.get(timeout=limits.timeout)
            except queue.Empty:
                self.stop()
                cause = f"It was stopped after {limits.timeout:g} s without progress."
                return {"reason": f"{cause} --timeout allows longer."}
            if "ended" in news:
                return news["ended"]
            if "status" in news:
                cause = f"Its process ended unexpectedly (status {news['status']})."
                return {"reason": f"{cause} If memory ran out, {job.memory_advice}."}
            progress(news["doing"], news["share"])

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()

    def _send(self, order: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # a child that has died, or been stopped, is reported by the listener
            pickle.dump(order, self._process.stdin)
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                with suppress(ValueError):
                    self._news.put(json.loads(line))
        self._news.put({"status": self._process.wait()})


class WorkerPool:
    """As many worker processes as there are threads that call `run` at once."""

    def __init__(self) -> None:
        self._all: list[WorkerProcess] = []
        self._idle: list[WorkerProcess] = []
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job, limits: Limits, progress: Progress = no_progress) -> JobOutcome:
        """Do a job in a worker, and wait for its end."""
        began = time.monotonic()
        worker = self._take_worker(limits.threads)
        if worker is None:
            return JobOutcome(job.slug, 0, "The run was stopped.")
        ended = worker.run(job, limits, progress)
        with self._lock:
            self._idle.append(worker)
        seconds = round(time.monotonic() - began, 2)
        return JobOutcome(job.slug, seconds, **ended)

    def close(self) -> None:
        """Stop the workers, whatever they are doing, and start no more."""
        with self._lock:
            self._closed = True
        for worker in self._all:
            worker.stop()

    def _take_worker(self, threads: int) -> WorkerProcess | None:
        with self._lock:
            if self._closed:
                return None
            self._idle = [worker for worker in self._idle if worker.is_alive]
            if self._idle:
                return self._idle.pop()
            worker = WorkerProcess(threads)
            self._all.append(worker)
            return worker
