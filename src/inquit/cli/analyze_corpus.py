"""`inquit analyze` for a corpus: a line for each book as it ends, and the tally."""

import time

import click

from inquit.batch import layout
from inquit.batch.executors import RunOptions
from inquit.batch.job import JobOutcome
from inquit.batch.request import CorpusRequest
from inquit.batch.run import Listeners, Run
from inquit.cli.llm_options import LlmOptions
from inquit.cli.output import SOME_FAILED, note, open_page, progress_bar, warn
from inquit.core.wording import counted, first_few
from inquit.corpus.analysis import conclude, run_corpus
from inquit.corpus.corpus import Corpus
from inquit.store.folder import REPORT


def analyze_many(request: CorpusRequest, options: RunOptions, llm: LlmOptions | None, open_report: bool) -> None:
    began, root = time.perf_counter(), request.root
    with progress_bar() as progress:
        run = run_corpus(request, options, Listeners(progress, _announce, warn))
    failed = {outcome.book: outcome.reason for outcome in run.failed}
    try:
        if llm:
            counted_books = set(Corpus(root, warn=lambda message: None).slugs) - failed.keys()
            llm.run([layout.book_folder(root, slug) for slug in run.books if slug in counted_books])
    finally:
        with progress_bar() as progress:
            progress("Writing the report", 0)
            found = conclude(Corpus(root, progress, warn))
    if found["undated"] and layout.read_register(root).sheet:
        undated = counted(len(found["undated"]), "book")
        warn(f"{undated} with no year, left out of trends: {first_few(found['undated'])}.")
    for slug, reason in failed.items():
        note(f"Failed: {slug}. {reason}")
    _tally(run, found["statuses"].get("suspect", 0), time.perf_counter() - began)
    note(f"Open {root / REPORT}, or run `inquit serve` on {root} to read and correct the books.")
    if open_report:
        open_page(root / REPORT)
    if failed:
        raise click.exceptions.Exit(SOME_FAILED)


def _announce(outcome: JobOutcome, done: int, total: int) -> None:
    result = "failed" if outcome.reason else f"{outcome.seconds:.1f} s"
    note(f"[{done:,}/{total:,}] {outcome.book}: {result}")
    for message in outcome.warnings:
        warn(f"{outcome.book}: {message}")


def _tally(run: Run, suspect: int, seconds: float) -> None:
    counts = {
        "analysed": len(run.outcomes) - len(run.failed),
        "up to date": len(set(run.books) - {outcome.book for outcome in run.outcomes}),
        "failed": len(run.failed),
    }
    parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    note(f"{counted(len(run.books), 'book')} in {seconds:.1f} s: {parts}.")
    if suspect:
        note(f"{counted(suspect, 'book')} may have been read wrongly, or be there twice: `inquit status` says why.")
