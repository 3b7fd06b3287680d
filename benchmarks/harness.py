"""What the benchmarks share.

Each benchmark of a feature is a module with `cases(source, folder, scratch)`, which yields
`(interface, what, function)`. `source` is a book's file, `folder` a copy of its analysis that the module
may change, and `scratch` an empty folder. `run.py` times each function once.
"""

import subprocess
import sys
from collections.abc import Callable, Iterator

Case = tuple[str, str, Callable[[], object]]
Cases = Iterator[Case]


def command(*arguments: object) -> Callable[[], object]:
    """A function that runs the command line in a new process, as a user does."""
    words = [sys.executable, "-m", "inquit", *map(str, arguments)]
    return lambda: subprocess.run(words, check=True, capture_output=True)
