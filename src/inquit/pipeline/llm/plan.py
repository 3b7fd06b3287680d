"""What will be asked about a book, what that should cost, and the tables that the answers make."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

import polars as pl

from inquit.core.schemas import COMPONENTS, make
from inquit.core.tables import Tables
from inquit.llm.batch import Outcome
from inquit.llm.request import tokens_in
from inquit.pipeline.llm import counts, spans, speakers
from inquit.pipeline.llm.passages import Passage, whole_chapters
from inquit.pipeline.llm.questions import FATES, PassageQuestion, Sieve

SPANS, SPEAKERS = "spans", "speakers"
TASKS = (SPANS, SPEAKERS, *counts.TASKS)
QUOTATIONS = 100
ROOM = 1.25  # for the error in estimated tokens, when second opinions are fitted to a budget


@dataclass(frozen=True)
class Scope:
    """How much of a book to ask about. `quotations` and `budget`, in tokens, limit the second opinions."""

    chapters: Sequence[int] | None = None
    components: Sequence[str] = COMPONENTS
    quotations: int = QUOTATIONS
    budget: int | None = None


@dataclass(frozen=True)
class Plan:
    task: str
    chapters: Sequence[Passage]
    questions: Sequence[PassageQuestion]

    @classmethod
    def of(cls, tables: Tables, task: str, scope: Scope) -> "Plan":
        chapters = whole_chapters(tables, scope.chapters)
        if task == SPANS:
            return cls(task, chapters, list(spans.questions(chapters, scope.components)))
        if task == SPEAKERS:
            return cls(task, chapters, _within(speakers.questions(tables, chapters), scope))
        return cls(task, chapters, list(counts.questions(chapters, task)))

    def stored(self, tables: Tables, outcomes: Sequence[Outcome], model: str) -> dict[str, pl.DataFrame]:
        """The book's tables with the answers added, but for any chapter or quotation with an unusable one."""
        pairs = list(zip(self.questions, outcomes, strict=True))
        broken = {question.unit for question, outcome in pairs if outcome.fault}
        pairs = [(question, outcome) for question, outcome in pairs if question.unit not in broken]
        if not pairs:
            return {}
        answers, sieve = [(question, outcome.answer or {}) for question, outcome in pairs], Sieve(tables)
        if self.task in counts.TASKS:
            made = counts.stored(tables, answers, sieve, self.task)
        else:
            made = (spans if self.task == SPANS else speakers).stored(tables, answers, sieve)
        runs = self._runs(pairs, sieve).with_columns(task=pl.lit(self.task), model=pl.lit(model))
        return made | {"llm_runs": pl.concat([tables["llm_runs"].join(runs, on=["task", "start"], how="anti"), runs])}

    def _runs(self, pairs: Sequence[tuple[PassageQuestion, Outcome]], sieve: Sieve) -> pl.DataFrame:
        costs: dict[int, Counter[str]] = {}
        for question, outcome in pairs:
            cost = {name: getattr(outcome, name) for name in ("input_tokens", "output_tokens", "seconds")}
            costs.setdefault(question.passage.chapter, Counter()).update(cost, requests=1)
        rows = (
            {"start": chapter.start, "end": chapter.end, "text_tokens": tokens_in(len(chapter.text()))}
            | costs[chapter.chapter]
            | {fate: sieve.fates[chapter.chapter, fate] for fate in FATES}
            for chapter in self.chapters
            if chapter.chapter in costs
        )
        return make("llm_runs", rows)


def _within(questions: Iterator[PassageQuestion], scope: Scope) -> list[PassageQuestion]:
    chosen = list(islice(questions, scope.quotations))
    costs = accumulate(ROOM * (question.request.tokens + question.request.expected) for question in chosen)
    return [q for q, cost in zip(chosen, costs, strict=True) if scope.budget is None or cost <= scope.budget]
