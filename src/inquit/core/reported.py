"""Speech and thought that stand in the narration, as people read them."""

import polars as pl

from inquit.core import views
from inquit.core.schemas import IS_THOUGHT
from inquit.core.spans import parts
from inquit.core.tables import Tables
from inquit.errors import UsageError

COLUMNS = (
    *("chapter", "start", "end", "text", "character", "mode", "form", "confidence"),
    *("character_confidence", "words", "source"),
)


def check_has_reported(tables: Tables) -> None:
    if "reported" not in tables:
        cause = "This book was analysed by a release that did not look for reported speech and thought."
        raise UsageError(cause, "Run `inquit analyze` on its folder; your corrections are kept.")


def reported(tables: Tables) -> pl.DataFrame:
    check_has_reported(tables)
    rows = views.with_text(tables, tables["reported"])
    return rows.with_columns(words=views.word_count(pl.col("text"))).select(COLUMNS)


def thoughts(tables: Tables) -> pl.DataFrame:
    """All that anybody thinks, with or without quotation marks: `chapter`, `start`, `end`, `character` and `words`."""
    check_has_reported(tables)
    quoted = parts(tables["quotations"].filter(IS_THOUGHT, depth=0).select("depth", "parts", character="speaker"))
    columns = ("start", "end", "character")
    spans = pl.concat([tables["reported"].filter(mode="thought").select(columns), quoted.select(columns)])
    rows = views.with_text(tables, spans.sort("start"))
    return rows.select("chapter", *columns, words=views.word_count(pl.col("text")))
