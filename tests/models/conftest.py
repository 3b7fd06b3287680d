import pytest

from inquit import readers
from inquit.corrections.resolve import resolve
from inquit.pipeline import runner, speakers
from inquit.pipeline.stage import Context


@pytest.fixture(scope="session")
def analysed():
    """`analysed(text)` runs the stages as far as the speakers. Tables given by name stand in for a stage's."""

    def run(text, threads=1, **given):
        tables = readers.read_string(text).tables
        for stage in runner.STAGES[: runner.STAGES.index(speakers.STAGE) + 1]:
            tables = tables.replace(**stage.run(tables.only(*stage.needs), Context(threads)) | given)
        return resolve(tables)

    return run
