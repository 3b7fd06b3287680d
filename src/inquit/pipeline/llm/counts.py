"""Chapter counts: the model gives the numbers directly, with no spans behind them."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import polars as pl

from inquit.core.llm_tables import anchored
from inquit.core.schemas import COMPONENTS, make
from inquit.core.tables import Tables
from inquit.llm import prompts
from inquit.pipeline.llm.passages import Passage
from inquit.pipeline.llm.questions import KEPT, OTHERWISE, Answers, PassageQuestion, Sieve

# A task's name says how its questions are divided: `counts-chunk-character` asks of each chunk and each character.
TASKS = tuple("counts" + "".join(parts) for parts in product(("", "-chunk"), ("", "-character"), ("", "-component")))
FOUND = {"chapter": pl.Int32, "character": pl.String} | dict.fromkeys(COMPONENTS, pl.Int32)


def questions(chapters: Sequence[Passage], task: str) -> Iterator[PassageQuestion]:
    divided = task.split("-")
    for chapter in chapters:
        people: Sequence[str | None] = list(chapter.cast) if "character" in divided else [None]
        components: Sequence[str | None] = COMPONENTS if "component" in divided else [None]
        for passage in chapter.chunks() if "chunk" in divided else [chapter]:
            text, narrator = passage.text(), passage.narrator
            for component, character in product(components, people):
                request = prompts.counts(
                    [component] if component else COMPONENTS, passage.cast, narrator, text, character
                )
                yield PassageQuestion(request, passage, component, character)


def stored(tables: Tables, answers: Answers, sieve: Sieve, task: str) -> dict[str, pl.DataFrame]:
    """The book's counts, with these in place of the task's earlier ones for the same chapters."""
    found = pl.DataFrame([row for question, answer in answers for row in _rows(question, answer, sieve)], FOUND)
    totals = (
        found.group_by("chapter", "character")
        .sum()
        .join(tables["chapters"].select("chapter", "start", "end"), on="chapter")
    )
    new = make("llm_counts", anchored(totals.sort("chapter", "character"), tables).with_columns(task=pl.lit(task)))
    asked = tables["chapters"].filter(pl.col("chapter").is_in([question.passage.chapter for question, _ in answers]))
    earlier = tables["llm_counts"].filter((pl.col("task") != task) | ~pl.col("start").is_in(asked["start"].implode()))
    return {"llm_counts": pl.concat([earlier, new])}


def _rows(question: PassageQuestion, answer: dict[str, Any], sieve: Sieve) -> Iterator[dict[str, Any]]:
    """A character who is given twice in one answer counts the first time."""
    asked, seen = [question.component] if question.component else COMPONENTS, set()
    for entry in [answer | {"character": question.character}] if question.character else answer["characters"]:
        if character := sieve.person(question, entry["character"]):
            sieve.count(question, OTHERWISE if character in seen else KEPT)
            if character not in seen:
                yield {"chapter": question.passage.chapter, "character": character} | {c: entry[c] for c in asked}
            seen.add(character)
