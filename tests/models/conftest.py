import pytest

from inquit import readers
from inquit.annotate import pipeline, speakers
from inquit.annotate.stage import Context
from inquit.corrections.resolve import resolve


@pytest.fixture(scope="session")
def analysed():
    """`analysed(text)` runs the stages as far as the speakers. Tables given by name stand in for a stage's."""

    def run(text, threads=1, **given):
        tables = readers.read_string(text).tables
        for stage in pipeline.STAGES[: pipeline.STAGES.index(speakers.STAGE) + 1]:
            tables = tables.replace(**stage.run(tables.only(*stage.needs), Context(threads)) | given)
        return resolve(tables)

    return run
