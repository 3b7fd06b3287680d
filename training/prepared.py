"""Novels analysed as far as the stage that is being trained."""

import pickle
from collections.abc import Callable
from pathlib import Path

from inquit import readers
from inquit.core.tables import Tables
from inquit.pipeline import runner
from inquit.pipeline.stage import Context, Stage
from inquit.store.files import write_file


def kept_before(stage: Stage, novel: Path, work: Path, context: Context) -> Tables:
    """The tables that the stages before this one make of a novel's file. They are kept in the folder `work`."""

    def prepared() -> Tables:
        tables = readers.read(novel).tables
        for earlier in runner.STAGES[: runner.STAGES.index(stage)]:
            tables = tables.replace(**earlier.run(tables, context))
        return tables

    return kept_in(work / f"{novel.stem}-before-{stage.name}.pickle", prepared)


def kept_in(file: Path, make: Callable[[], Tables]) -> Tables:
    """The tables in a file, which are made and written there first if it is missing."""
    if not file.exists():
        tables = make()
        file.parent.mkdir(parents=True, exist_ok=True)
        write_file(file, pickle.dumps(tables))
    return pickle.loads(file.read_bytes())
