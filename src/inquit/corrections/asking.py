"""What every question about the cast is made of."""

import json
from typing import Any

import polars as pl

from inquit.core import views
from inquit.core.spans import containing
from inquit.core.tables import Tables

MENTION = 0.2  # what a mention weighs, where a quotation weighs 1

Doubt = dict[str, Any]


def weighed(tables: Tables) -> pl.DataFrame:
    """The cast, with the `weight` of the results that hang on each."""
    return tables.derived(views.characters).select(
        "name", "named", "narrator", weight=pl.col("quotations") + MENTION * pl.col("mentions")
    )


def weights(tables: Tables) -> dict[str, float]:
    return dict(weighed(tables).select("name", "weight").iter_rows())


def cast_doubt(tables: Tables, key: str, question: str, impact: float, at: int, **details: Any) -> Doubt:
    """A row of the `doubts` table, which shows the sentence at an offset."""
    row = containing(tables["sentences"], [at])[0]
    start, end = tables["sentences"].row(row) if row >= 0 else (at, at)
    place = {"doubt": key, "kind": key.partition(":")[0], "question": question, "start": start, "end": end}
    return place | details | {"impact": impact, "arguments": json.dumps(details["arguments"], ensure_ascii=False)}
