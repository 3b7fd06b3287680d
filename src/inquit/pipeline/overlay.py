"""The stage that lays a file's own mentions over the model's."""

import numpy as np
import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, innermost
from inquit.core.tables import Tables
from inquit.pipeline.stage import Context, Stage


def overlay(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    """A given mention takes the place of those that it overlaps, and the kind of the last of them.

    It stays a role only where it means the first addressee, so that it follows a correction to the quotation.
    """
    found = tables["mentions"]
    given = tables["given_mentions"].filter(pl.col("character").is_in(tables["characters"]["name"].implode()))
    given = given.filter(pl.col("start") < pl.col("end"), containing(tables["paragraphs"], given["start"]) >= 0)
    given = given.sort("start", "end", descending=[False, True])
    given = given.filter(pl.col("start") >= pl.col("end").cum_max().shift(fill_value=0))
    row = np.maximum(containing(given, found["start"]), containing(given, found["end"] - 1))
    inner = pl.Series(containing(found, given["start"]))
    covered = (row >= 0) | np.isin(np.arange(len(found)), inner)
    heads = found.with_columns(row=row).unique("row", keep="last").select("row", "kind", "alias", "role")
    heard = tables["quotations"].select(quotation="id", addressee=pl.col("addressees").list.first())
    laid = (
        given.with_columns(innermost(tables["quotations"], given["start"]), row=pl.int_range(pl.len()))
        .join(heads, on="row", how="left")
        .join(heard, on="quotation", how="left")
        .with_columns(
            pl.col("kind").fill_null("noun"),
            role=pl.when((pl.col("role") == "addressee") & (pl.col("character") == pl.col("addressee"))).then("role"),
            confidence=1.0,
        )
    )
    return {"mentions": pl.concat([found.filter(~covered), make("mentions", laid)]).sort("start")}


STAGE = Stage(
    name="overlay",
    label="Adding the file's own mentions",
    version=1,
    needs=("paragraphs", "characters", "mentions", "quotations", "given_mentions"),
    makes=("mentions",),
    run=overlay,
    cost=0.01,
)
