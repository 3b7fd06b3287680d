"""The child process that does a corpus's jobs: `python -m inquit.corpus.worker`.

It reads a job from each line of its input, and prints a line of JSON for each step and one for the end.
"""

import json
import os
import queue
import signal
import threading
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from inquit.book import Book
from inquit.book.analysis import analyze_document, read_document
from inquit.core.document import Document
from inquit.core.types import Progress
from inquit.corpus import layout, summary
from inquit.corpus.job import Job, Limits
from inquit.corpus.stored import ORIGIN, stored_book
from inquit.errors import InquitError
from inquit.pipeline.stage import Context
from inquit.readers.cast import read_cast
from inquit.readers.decoding import readable
from inquit.readers.volumes import join_volumes
from inquit.store import folder


def analyse(job: Job, limits: Limits, progress: Progress) -> Book:
    """Analyse a job's book and store it. The stages that are up to date are not run again."""
    target = Path(job.target)
    sources = [Path(source) for source in job.sources] or [target]
    progress("Reading", 0)
    document = _read(job, sources)
    folder.check_target(target, document.tables.text)
    earlier = sources[0] if folder.is_book(sources[0]) and not target.exists() else target
    settings = _settings(job, sources)
    own = settings.get(ORIGIN, {}).get("metadata", document.metadata) if not job.sources else document.metadata
    settings[ORIGIN] = {"sources": job.stamps, "inputs": job.inputs, "metadata": own, "log": layout.log_stamp(earlier)}
    document = replace(document, metadata=own | job.labels)
    book = analyze_document(document, earlier, settings, Context(limits.threads, limits.device), progress)
    progress("Saving", 1)
    if folder.is_book(sources[0]) and sources[0] != earlier and layout.log_stamp(sources[0]):
        book = book.read_log(sources[0])
    return book.save(target, report=(target / folder.REPORT).exists())


def _read(job: Job, sources: list[Path]) -> Document:
    volumes = [read_document(source, job.chapters, job.annotated_by) for source in sources]
    names = [readable(source.name) for source in sources]
    document = volumes[0] if len(volumes) == 1 else join_volumes(list(zip(names, volumes, strict=True)))
    if job.cast is None:
        return document
    return replace(document, tables=document.tables.replace(given_cast=read_cast(Path(job.cast))))


def _settings(job: Job, sources: list[Path]) -> dict[str, Any]:
    if folder.is_book(sources[0]):
        return dict(stored_book(sources[0]).settings)
    return {
        "source": ", ".join(readable(source.name) for source in sources),
        "cast": job.cast and readable(Path(job.cast).name),
        "chapters": job.chapters,
        "from": job.annotated_by,
    }


def do(job: Job, limits: Limits, progress: Progress) -> dict[str, Any]:
    """The last message about a job: its warnings, or the reason why it failed."""
    try:
        book = None if job.summary_only else analyse(job, limits, progress)
        progress("Summarising", 1)
        summary.ensure(stored_book(Path(job.target)))
        return {"warnings": [*book.warnings, *book.misfits] if book else []}
    except InquitError as error:
        return {"reason": str(error)}
    except MemoryError:
        return {"reason": "There was not enough memory. Run again with fewer --workers."}
    except BaseException as error:  # polars raises its panics as BaseException
        said = " ".join(str(error).split())[:300]
        return {"reason": f"A fault in Inquit ({type(error).__name__}: {said}). Please report it, with the book."}


def _listen(orders: BinaryIO, jobs: "queue.Queue[bytes]") -> None:
    """The input ends when the run does, however it does, and this process ends with it."""
    for line in orders:
        jobs.put(line)
    os._exit(0)


def _tell(channel: TextIO, **news: Any) -> None:
    print(json.dumps(news), file=channel, flush=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the run hears Ctrl-C, and ends its workers
    channel = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)  # whatever a library prints must not be taken for a message
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, loading a library waits for any read of the input
    jobs: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=(orders, jobs), daemon=True).start()
    while True:
        order = json.loads(jobs.get())
        result = do(Job(**order["job"]), Limits(**order["limits"]), lambda _, share: _tell(channel, share=share))
        _tell(channel, ended=result)


if __name__ == "__main__":
    main()
