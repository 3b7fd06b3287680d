"""`inquit analyze` for a corpus: a line for each book as it ends, and the tally."""

import time

import click

from inquit.cli.llm_options import LlmOptions
from inquit.cli.output import note, progress_bar, warn
from inquit.corpus import layout
from inquit.corpus.job import Outcome
from inquit.corpus.request import Request
from inquit.corpus.run import Listeners, Means, run_corpus
from inquit.corpus.works import counted

SOME_FAILED = 3


def analyze_many(asked: Request, means: Means, llm: LlmOptions | None, open_report: bool) -> None:
    began = time.perf_counter()
    with progress_bar() as progress:
        run = run_corpus(asked, means, Listeners(progress, _announce, warn))
    failed = {outcome.book for outcome in run.failed}
    if llm:
        llm.run([layout.book_folder(asked.root, slug) for slug in run.books if slug not in failed])
    note(f"{counted(len(run.books), 'book')}, {len(failed)} failed, in {time.perf_counter() - began:.1f} s.")
    if failed:
        raise click.exceptions.Exit(SOME_FAILED)


def _announce(outcome: Outcome, done: int, total: int) -> None:
    note(f"[{done}/{total}] {outcome.book}: " + (outcome.reason or f"{outcome.seconds} s"))
