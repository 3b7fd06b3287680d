"""The text around the labelled runs, analysed as far as the stage that is being trained."""

import pickle
from pathlib import Path

import polars as pl

from inquit import readers
from inquit.core.spans import merged, starting_in
from inquit.core.tables import Tables
from inquit.pipeline import reported, runner
from inquit.pipeline.stage import Context
from inquit.store.files import write_file
from training.reported.labels import placed

BEFORE, AFTER = 6_000, 2_000  # characters around a run, which its features look at and its people are known from


def kept_excerpts(novel: Path, runs: list[dict], work: Path) -> Tables:
    """The novel's tables, with no paragraphs but those near the runs. They are kept in the folder `work`."""
    kept = work / f"{novel.stem}-excerpts.pickle"
    if not kept.exists():
        work.mkdir(parents=True, exist_ok=True)
        write_file(kept, pickle.dumps(_analysed(near_runs(readers.read(novel).tables, runs))))
    return pickle.loads(kept.read_bytes())


def near_runs(tables: Tables, runs: list[dict]) -> Tables:
    """The runs that were chosen where a model was unsure lie within the excerpts of the others."""
    spans = placed([run for run in runs if run["chosen"] != "unsure"], tables).runs
    around = merged(spans.select(start=pl.col("start") - BEFORE, end=pl.col("end") + AFTER))
    return tables.replace(paragraphs=starting_in(tables["paragraphs"], around))


def _analysed(tables: Tables) -> Tables:
    for stage in runner.STAGES[: runner.STAGES.index(reported.STAGE)]:
        if not stage.completes:
            tables = tables.replace(**stage.run(tables, Context()))
    return tables
