"""What the benchmarks share.

Each benchmark of a feature is a module with `cases(source, folder, scratch)`, which yields
`(interface, what, function)`. `source` is a book's file, `folder` a copy of its analysis that the module
may change, and `scratch` an empty folder. `run.py` times each function once.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

Case = tuple[str, str, Callable[[], object]]
Cases = Iterator[Case]


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mib: float  # of the largest process


def _words(arguments: tuple[object, ...]) -> list[str]:
    return [sys.executable, "-m", "inquit", *map(str, arguments)]


def command(*arguments: object) -> Callable[[], object]:
    """A function that runs the command line in a new process, as a user does."""
    return lambda: subprocess.run(_words(arguments), check=True, capture_output=True)


def usage_of(*arguments: object, cores: int | None = None, quiet: bool = False) -> Usage:
    """What a command takes as a whole process. Holding it to so many `cores` needs Linux."""

    def pin() -> None:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])

    output = subprocess.DEVNULL if quiet else sys.stderr
    began = time.perf_counter()
    process = subprocess.Popen(_words(arguments), stdout=output, stderr=output, preexec_fn=pin if cores else None)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - began
    if status:
        raise SystemExit(f"inquit {' '.join(map(str, arguments))} failed.")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(seconds, usage.ru_utime + usage.ru_stime, peak)
