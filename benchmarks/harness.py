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

Case = tuple[str, str, Callable[[], object]]
Cases = Iterator[Case]


def command(*arguments: object) -> Callable[[], object]:
    """A function that runs the command line in a new process, as a user does."""
    words = [sys.executable, "-m", "inquit", *map(str, arguments)]
    return lambda: subprocess.run(words, check=True, capture_output=True)


def peak_of(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes that a command takes as a whole process."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "inquit", *map(str, arguments)], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"inquit {arguments[0]} failed")
    return time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
