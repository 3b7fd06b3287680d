"""Jobs that only pretend to analyse, for the real worker processes to do."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from inquit.batch.job import Job


@dataclass(frozen=True)
class PretendJob(Job):
    """It crashes or hangs if its book is called so. Its progress tells what it was given, and what the file holds."""

    source: Path | None = None

    def run(self, limits, progress):
        print("a line that is no message", flush=True)
        held = self.source.read_text(encoding="utf-8") if self.source and self.source.is_file() else ""
        progress(f"{self.source}|{self.target}|{held}", 0.5)
        if self.slug == "crash":
            os._exit(9)
        if self.slug == "hang":
            time.sleep(600)
        return []


def let_workers_import(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
