"""Asking a language model."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from inquit.book.catalogue import table
from inquit.book.changes import with_log
from inquit.book.stored_answers import KINDS, with_asked, with_removed
from inquit.core.options import Names, at_least_one, comma_separated, one_of
from inquit.core.schemas import COMPONENTS
from inquit.core.types import Location, Progress, no_progress
from inquit.llm.request import REMEDIES, LlmError
from inquit.measures import llm
from inquit.measures.selection import Chapters, select
from inquit.store.files import user_cache
from inquit.store.replies import FOLDER, ReplyCache

if TYPE_CHECKING:
    from inquit.book import Book
    from inquit.llm.batch import Outcome
    from inquit.llm.endpoint import Endpoint
    from inquit.pipeline.llm.plan import Plan


class UnusableAnswersError(LlmError):
    """Some answers cannot be used. `book` has the chapters and quotations whose answers all can."""

    book: Any


def _to_stderr(message: str) -> None:
    print(message, file=sys.stderr)


def llm_estimate(
    book: "Book", endpoint: "Endpoint", task: Names = "spans", *, cache: Location | None = None, **scope: Any
) -> pl.DataFrame:
    """The requests and tokens that `ask_llm` would need for each task, less what is cached. Nothing is sent."""
    from inquit.pipeline.llm.estimate import estimate

    return estimate(_plans(book, task, **scope), endpoint, _cache(cache))


def ask_llm(
    book: "Book",
    endpoint: "Endpoint",
    task: Names = "spans",
    *,
    cache: Location | None = None,
    announce: Callable[[str], None] = _to_stderr,
    progress: Progress = no_progress,
    **scope: Any,
) -> "Book":
    """Send the book's text to a language model, and return the book with its answers.

    `task` is `spans`, `speakers`, `counts` at any granularity, or several. `scope` may hold `chapters`,
    `components` (of spans), `quotations` (how many second opinions at most) and `budget` (in tokens). The
    estimate goes to `announce` first. Answers are kept in the folder `cache`, by default the user's own.
    """
    from inquit.llm.batch import Batch
    from inquit.pipeline.llm.estimate import check_budget, describe, estimate

    plans, replies = _plans(book, task, **scope), _cache(cache)
    batch = Batch(endpoint, replies, scope.get("budget"))
    expected = estimate(plans, endpoint, replies)
    announce(describe(expected, endpoint))
    check_budget(expected, scope.get("budget"))
    replies.check()
    questions = [question for plan in plans for question in plan.questions]
    outcomes = batch.run([q.request for q in questions], lambda share: progress(f"Asking {endpoint.model}", share))
    answered, unread = book, iter(outcomes)
    for plan in plans:
        made = plan.stored(answered.main.tables, [next(unread) for _ in plan.questions], endpoint.model)
        answered = with_log(answered, answered.log, with_asked(answered.analysis, plan.task, made))
    if any(outcome.fault for outcome in outcomes):
        error = _unusable(outcomes, [question.passage.chapter for question in questions])
        error.book = answered
        raise error
    return answered


def without_llm(book: "Book", task: str | None = None) -> "Book":
    """The book without a language model's `spans`, `speakers` or `counts`, or without any of its answers."""
    kinds = KINDS if task is None else [one_of("task", task, list(KINDS))]
    return with_log(book, book.log, with_removed(book.analysis, *kinds))


@table("llm_counts")
def llm_counts(book: "Book", task: str | None = None) -> pl.DataFrame:
    """The components as a language model counted them, by chapter. No evidence lies behind these numbers."""
    counts = llm.counts(book.tables)
    return counts if task is None else counts.filter(pl.col("task").is_in(task_names(task)))


@table("llm_runs")
def llm_runs(book: "Book") -> pl.DataFrame:
    """What each language model was asked, how much of its answers was dropped, and what it cost."""
    return llm.runs(book.tables)


def _plans(
    book: "Book",
    task: Names,
    chapters: Chapters = None,
    components: Names | None = None,
    quotations: int | None = None,
    budget: int | None = None,
) -> list["Plan"]:
    """The questions never depend on earlier answers, so that a second run finds them all in the cache."""
    from inquit.pipeline.llm.plan import QUOTATIONS, Plan, Scope

    tables = book.main.without_llm().tables
    numbers = select(book.tables, chapters).chapters
    if numbers is None and book.state.story is not None:
        numbers = tuple(book.tables["chapters"]["chapter"])
    scope = Scope(
        numbers,
        [*dict.fromkeys(one_of("component", name, COMPONENTS) for name in comma_separated(components or COMPONENTS))],
        at_least_one("quotations", quotations) or QUOTATIONS,
        at_least_one("budget", budget),
    )
    return [Plan.of(tables, name, scope) for name in task_names(task)]


def _cache(folder: Location | None) -> ReplyCache:
    return ReplyCache(user_cache() / FOLDER if folder is None else Path(folder))


def task_names(given: Names) -> list[str]:
    from inquit.pipeline.llm import counts
    from inquit.pipeline.llm.plan import TASKS

    names = [one_of("task", name, [*TASKS, "all-counts"]) for name in comma_separated(given) or [""]]
    tasks: list[str] = []
    for name in names:
        tasks += counts.TASKS if name == "all-counts" else [name]
    return list(dict.fromkeys(tasks))


def _unusable(outcomes: Sequence["Outcome"], chapters: Sequence[int]) -> UnusableAnswersError:
    faults = Counter(outcome.fault for outcome in outcomes if outcome.fault)
    kinds = ", ".join(f"{count:,} {fault}" for fault, count in faults.most_common())
    first = next(chapter for chapter, outcome in zip(chapters, outcomes, strict=True) if outcome.fault)
    remedies = [remedy for fault, remedy in REMEDIES.items() if fault in faults]
    return UnusableAnswersError(
        f"{faults.total():,} of {len(outcomes):,} answers cannot be used ({kinds}), the first in chapter {first}.",
        " ".join([*remedies, "The others are cached: run again to ask only for these, or try another model."]),
    )
