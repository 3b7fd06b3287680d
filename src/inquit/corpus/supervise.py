"""Doing jobs in child processes, so that a book that crashes or hangs fails alone."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from inquit.corpus.job import Job, Limits, Outcome

WORKER = (sys.executable, "-P", "-m", "inquit.corpus.worker")
Watcher = Callable[[Job, float], None]


class Child:
    """One worker process. It keeps its networks loaded from book to book."""

    def __init__(self, threads: int) -> None:
        counts = {"POLARS_MAX_THREADS": str(threads), "RAYON_NUM_THREADS": str(threads), "OPENBLAS_NUM_THREADS": "1"}
        self.process = subprocess.Popen(WORKER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | counts)
        self._news: queue.Queue[dict[str, Any]] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def do(self, job: Job, limits: Limits, watch: Watcher) -> dict[str, Any]:
        """The job's warnings, or the reason why it failed."""
        assert self.process.stdin
        with suppress(OSError):  # a child that has died is reported by the listener
            self.process.stdin.write(json.dumps({"job": asdict(job), "limits": asdict(limits)}).encode() + b"\n")
            self.process.stdin.flush()
        try:
            while "ended" not in (news := self._news.get(timeout=limits.timeout)):
                watch(job, news["share"])
        except queue.Empty:
            self.stop()
            return {"reason": f"It was stopped after {limits.timeout:g} s without progress. --timeout allows longer."}
        return news["ended"]

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            if self.process.stdin:
                self.process.stdin.close()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout:
            for line in self.process.stdout:
                with suppress(ValueError):
                    self._news.put(json.loads(line))
        cause = f"Its process ended unexpectedly (status {self.process.wait()})."
        self._news.put({"ended": {"reason": f"{cause} If memory ran out, run again with fewer --workers."}})


class Crew:
    """As many children as there are threads that call `do` at once."""

    def __init__(self) -> None:
        self._all: list[Child] = []
        self._idle: list[Child] = []
        self._lock = threading.Lock()
        self._dismissed = False

    def do(self, job: Job, limits: Limits, watch: Watcher = lambda job, share: None) -> Outcome:
        began = time.monotonic()
        with self._lock:
            if self._dismissed:
                return Outcome(job.slug, 0, "The run was stopped.")
            self._idle = [child for child in self._idle if child.process.poll() is None]
            if not self._idle:
                self._all.append(Child(limits.threads))
                self._idle.append(self._all[-1])
            child = self._idle.pop()
        ended = child.do(job, limits, watch)
        with self._lock:
            self._idle.append(child)
        return Outcome(job.slug, round(time.monotonic() - began, 2), **ended)

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
        for child in self._all:
            child.stop()
