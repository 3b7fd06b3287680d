"""The language-model engines beside the pipeline, with what each cost (Table 12 of Mian and others, 2026)."""

from dataclasses import replace

import polars as pl

from inquit.book import Book
from inquit.core.schemas import COMPONENTS
from inquit.errors import UsageError
from inquit.evaluate.significance import CountedNovel
from inquit.measures.selection import Chapters, select

RATIOS = ("input_ratio", "output_ratio", "time_ratio")
SYSTEM = "llm-{}"


def narrowed(novel: CountedNovel, book: Book, chapters: Chapters) -> CountedNovel:
    """The novel with only these chapters of its gold, so that every system is scored on the same text."""
    gold = select(book.tables, chapters).keep(novel.gold)
    if gold.is_empty():
        raise UsageError(f"The gold of {novel.name} has none of the chapters {chapters}.", "Choose others.")
    return replace(novel, gold=gold)


def engine_counts(novel: CountedNovel, answered: Book, task: str) -> pl.DataFrame:
    """Under the gold's names, the counts that one task gives by itself."""
    if task.startswith("counts"):
        return novel.as_gold(answered, answered.llm_counts(task))
    if task == "speakers":
        return novel.as_gold(answered.without_llm("spans"))
    own = answered.without_llm("speakers").evidence().filter(source="llm").group_by("chapter", "character")
    return novel.as_gold(answered, own.agg((pl.col("component") == name).sum().alias(name) for name in COMPONENTS))


def costs(answered: Book) -> pl.DataFrame:
    return answered.llm_runs().select(pl.format(SYSTEM, "task").alias("system"), *RATIOS)
