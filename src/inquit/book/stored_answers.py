"""A language model's answers in an analysis. They cost money, so only removal or a new text takes them out."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from inquit.core.llm_tables import LLM_STAGE, LLM_TABLES, in_labelled
from inquit.core.tables import Tables
from inquit.store.folder import Analysis, digest
from inquit.store.salvage import Salvage

# Each kind of answer with its tables. All have rows in `llm_runs` too, under a `task` that starts with the kind.
KINDS = {"spans": ("llm_spans", "llm_labelled"), "speakers": ("llm_quotations",), "counts": ("llm_counts",)}
ASKED, REMOVED = "asked", "removed"
TEXT_CHANGED = "The text has changed, so the language model's answers were removed. Ask it again to replace them."


def has_answers(analysis: Analysis) -> bool:
    return any(name in analysis.tables for name in LLM_TABLES)


def with_asked(analysis: Analysis, task: str, changed: Mapping[str, pl.DataFrame]) -> Analysis:
    """The analysis with the tables that a task's answers have changed."""
    kind = next(kind for kind in KINDS if task.startswith(kind))
    unsaved = {kind: ASKED} | analysis.unsaved_answers
    return replace(_with_tables(analysis, changed), unsaved_answers=unsaved)


def with_removed(analysis: Analysis, *kinds: str) -> Analysis:
    """The analysis without these kinds of answer. Saving it takes them out of the stored book too."""
    unsaved = analysis.unsaved_answers | dict.fromkeys(kinds, REMOVED)
    return replace(_without(analysis, *kinds), unsaved_answers=unsaved)


def carried_over(stored: Salvage | None, analysis: Analysis) -> Analysis:
    """An analysis with the stored answers that it lacks. Their offsets hold only if the text is the same."""
    if stored is None:
        return analysis
    removed = [kind for kind, change in analysis.unsaved_answers.items() if change == REMOVED]
    damaged = [kind for kind, names in KINDS.items() if stored.lost.intersection(names)]
    earlier = _without(stored.analysis, *removed, *damaged)
    for kind in damaged:
        if kind not in removed and analysis.tables[KINDS[kind][-1]].is_empty():
            analysis = _warned(analysis, f"The language model's {kind} were damaged. Ask it again to replace them.")
    if not has_answers(earlier):
        return analysis
    if earlier.tables.text != analysis.tables.text:
        return _warned(analysis, TEXT_CHANGED)
    return _with_tables(analysis, _joined(analysis.tables, earlier.tables))


def brought_up_to_date(stored: Analysis, older: Analysis) -> Analysis:
    """A stored analysis of the same text, with only the answers that an older one has asked for or removed."""
    untouched = [kind for kind in KINDS if kind not in older.unsaved_answers]
    removed = [kind for kind, change in older.unsaved_answers.items() if change == REMOVED]
    answers = _joined(_without(older, *untouched).tables, _without(stored, *removed).tables)
    return _with_tables(stored, answers)


def _joined(first: Tables, second: Tables) -> dict[str, pl.DataFrame]:
    """The answers of both. Where both have answered a question, the first's stand."""
    others = {name: second[name].filter(~in_labelled(second[name], first["llm_labelled"])) for name in KINDS["spans"]}
    questions = {"llm_quotations": ["start"], "llm_counts": ["task", "start"], "llm_runs": ["task", "start"]}
    for name, key in questions.items():
        others[name] = second[name].join(first[name], on=key, how="anti", maintain_order="left")
    return {name: _with_rows(first[name], rows) for name, rows in others.items()}


def _with_rows(table: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    if table.is_empty() or rows.is_empty():
        return rows if table.is_empty() else table
    return pl.concat([table, rows], how="diagonal_relaxed").sort("start", maintain_order=True)


def _without(analysis: Analysis, *kinds: str) -> Analysis:
    tables = analysis.tables
    changed = {name: tables[name].clear() for kind in kinds for name in KINDS[kind]}
    runs = tables["llm_runs"]
    for kind in kinds:
        runs = runs.filter(~pl.col("task").str.starts_with(kind))
    return _with_tables(analysis, changed | {"llm_runs": runs})


def _with_tables(analysis: Analysis, changed: Mapping[str, pl.DataFrame]) -> Analysis:
    """An empty table of answers is not kept, and the answers' fingerprint stands among the stages'."""
    tables = analysis.tables.replace(**changed)
    held = {name: tables[name] for name in LLM_TABLES if not tables[name].is_empty()}
    tables = tables.only(*(name for name in tables if name in held or name not in LLM_TABLES))
    stages = {name: code for name, code in analysis.stages.items() if name != LLM_STAGE}
    if held:
        stages[LLM_STAGE] = digest("".join(frame.write_json() for frame in held.values()).encode())
    return replace(analysis, tables=tables, stages=stages)


def _warned(analysis: Analysis, warning: str) -> Analysis:
    return analysis if warning in analysis.warnings else replace(analysis, warnings=(*analysis.warnings, warning))
