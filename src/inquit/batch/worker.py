"""The child process that does jobs: `python -m inquit.batch.worker`.

It reads each job with its limits from its input, and prints a line of JSON for each step and one for the end.
"""

import json
import os
import pickle
import queue
import signal
import threading
from typing import Any, BinaryIO, TextIO

from inquit.batch.job import Job, Limits
from inquit.core.types import Progress
from inquit.errors import InquitError

LONGEST_MESSAGE = 300


def attempt(job: Job, limits: Limits, progress: Progress) -> dict[str, Any]:
    """The last message about a job: its warnings, or the reason why it failed."""
    try:
        return {"warnings": job.run(limits, progress)}
    except InquitError as error:
        return {"reason": str(error)}
    except MemoryError:
        return {"reason": f"There was not enough memory: {job.memory_advice}."}
    except BaseException as error:  # polars raises its panics as BaseException
        return {"reason": f"A fault in Inquit ({in_one_line(error)}). Please report it, with the book."}


def in_one_line(error: BaseException) -> str:
    message = " ".join(str(error).split())
    return f"{type(error).__name__}: {message[:LONGEST_MESSAGE]}"


def _receive(orders: BinaryIO, waiting: "queue.Queue[bytes]") -> None:
    """The input ends when the parent does, however it does, and this process ends with it."""
    try:
        while True:
            waiting.put(pickle.load(orders))
    finally:
        os._exit(0)


def _take_over_streams() -> tuple[BinaryIO, TextIO]:
    """Keep the standard input and output for talking to the parent, out of any library's reach."""
    news = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)  # whatever a library prints must not be taken for a message
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, loading a library waits for any read of the input
    return orders, news


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends its workers
    orders, news = _take_over_streams()

    def tell(**message: Any) -> None:
        print(json.dumps(message), file=news, flush=True)

    waiting: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_receive, args=(orders, waiting), daemon=True).start()
    while True:
        job, limits = pickle.loads(waiting.get())  # here, so that the job's modules are imported in the main thread
        tell(ended=attempt(job, limits, lambda doing, share: tell(doing=doing, share=share)))


if __name__ == "__main__":
    main()
