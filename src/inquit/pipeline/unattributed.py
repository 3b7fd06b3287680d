"""The stage that finds speakers for the imported quotations that another program gave to nobody in its cast."""

import polars as pl

from inquit.core.schemas import UNATTRIBUTED
from inquit.core.tables import Tables
from inquit.pipeline import speakers
from inquit.pipeline.stage import Context, Stage

ANSWERS = ("speaker", "addressees", "confidence", "alternatives")
IS_OPEN = pl.col("source") == UNATTRIBUTED


def attribute(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    """The given quotations, with the model's answers in the rows that wait for them."""
    given = tables["quotations"]
    found = speakers.find_speakers(tables, context)["quotations"].select("start", "depth", *ANSWERS)
    answers = given.filter(IS_OPEN).select("id", "start", "depth").join(found, on=["start", "depth"])
    completed = given.update(answers.select("id", *ANSWERS), on="id")
    return {"quotations": completed.with_columns(source=pl.when(IS_OPEN).then(pl.lit("model")).otherwise("source"))}


STAGE = Stage(
    name="unattributed",
    label="Finding the speakers that the file lacks",
    version=speakers.STAGE.version,
    needs=(*speakers.STAGE.needs, "quotations"),
    makes=("quotations",),
    run=attribute,
    models=speakers.STAGE.models,
    cost=speakers.STAGE.cost,
    completes=lambda given: not given["quotations"].filter(IS_OPEN).is_empty(),
)
