"""Novels analysed as far as the stage that is being trained."""

import pickle
from pathlib import Path

from inquit import readers
from inquit.core.tables import Tables
from inquit.pipeline import runner
from inquit.pipeline.stage import Context, Stage
from inquit.store.files import write_file


def kept_before(stage: Stage, novel: Path, work: Path, context: Context) -> Tables:
    """The tables that the stages before this one make of a novel's file. They are kept in the folder `work`."""
    kept = work / f"{novel.stem}-before-{stage.name}.pickle"
    if not kept.exists():
        tables = readers.read(novel).tables
        for earlier in runner.STAGES[: runner.STAGES.index(stage)]:
            tables = tables.replace(**earlier.run(tables, context))
        work.mkdir(parents=True, exist_ok=True)
        write_file(kept, pickle.dumps(tables))
    return pickle.loads(kept.read_bytes())
