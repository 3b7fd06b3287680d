"""A language model's answers as they are stored: apart from the pipeline's predictions, which they never change.

A person in an answer is stored by the place of one of their names, or of their narration, so that the answer
follows merges, splits and renamings, and still fits after the text is analysed again.
"""

import numpy as np
import polars as pl

from inquit.core.spans import containing, lookup, merged
from inquit.core.tables import Tables

LLM_TABLES = ("llm_spans", "llm_labelled", "llm_counts", "llm_quotations", "llm_runs")
LLM_STAGE = "llm"


def anchored(rows: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """`rows` with a `person` for each `character`, held by the name that is nearest to the row's `start`."""
    places = {"named_at": tables["names"], "narrates_at": tables["narrators"]}
    rows = rows.with_row_index("row").with_columns(pl.col("start").cast(pl.Int32)).sort("start")
    for column, spans in places.items():
        own = spans.select("character", pl.col("start").alias(column))
        rows = rows.join_asof(
            own, left_on="start", right_on=column, by="character", strategy="nearest", check_sortedness=False
        )
    person = pl.struct(pl.col("character").alias("name"), *places)
    return rows.sort("row").with_columns(person=person).drop("row", *places)


def followed(people: pl.Series, cast: Tables) -> pl.Series:
    """The character whom each stored person now is, or null. `cast` has `characters`, `names` and `narrators`."""
    stored = people.struct.unnest()
    listed = pl.when(pl.col("name").is_in(cast["characters"]["name"].implode())).then("name")
    named = lookup(cast["names"], "character", stored["named_at"].fill_null(-1))
    narrating = lookup(cast["narrators"], "character", stored["narrates_at"].fill_null(-1))
    return stored.select(character=pl.coalesce(named, listed, narrating)).to_series()


def in_labelled(spans: pl.DataFrame, labelled: pl.DataFrame) -> pl.Series:
    """Whether each span starts in a passage that was labelled for its `component`."""
    inside = np.zeros(spans.height, bool)
    for (component,), passages in labelled.group_by("component"):
        inside |= (spans["component"] == component).to_numpy() & (containing(merged(passages), spans["start"]) >= 0)
    return pl.Series(inside)
