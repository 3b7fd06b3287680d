"""The six components of a character's significance, as counts over the evidence table."""

import numpy as np
import polars as pl

from inquit.core.schemas import COMPONENTS
from inquit.core.spans import parts, texts
from inquit.core.tables import Tables
from inquit.core.views import word_count
from inquit.measures.evidence import evidence
from inquit.measures.selection import WHOLE, Selection

COMPONENT_NAMES = {
    "N": "name",
    "C": "communication",
    "I": "interiority",
    "A": "action",
    "DC": "discussion by others",
    "DN": "description by the narrator",
}
UNITS = ("turns", "sentences", "words")
SCORES = (*COMPONENTS, "total")


def significance(tables: Tables, by: str = "chapter", unit: str = "turns", part: Selection = WHOLE) -> pl.DataFrame:
    """The counts by chapter or by book, highest total first. `share` is of everybody's total there."""
    rows = part.keep(tables.derived(evidence))
    place = ["chapter"] if by == "chapter" else []
    counts = _counts(_with_amounts(tables, rows, unit), [*place, "character"])
    total = pl.col("total")
    cast = tables["characters"].select("kind", character="name")
    return (
        counts.with_columns(share=total / (total.sum().over(place) if place else total.sum()))
        .join(cast, on="character", how="left")
        .sort([*place, "total", "character"], descending=[False] * len(place) + [True, False])
    )


def prominence(tables: Tables, score: str = "total", unit: str = "turns", part: Selection = WHOLE) -> pl.DataFrame:
    """Every character in every chapter: the score, its share of the chapter's, its rank there, and its running sum."""
    counts = significance(tables, "chapter", unit, part).select("chapter", "character", score=score)
    order = counts.group_by("character").agg(pl.col("score").sum()).filter(pl.col("score") > 0)
    people = order.sort("score", "character", descending=[True, False]).select("character")
    value = pl.col("score")
    return (
        people.join(Selection(part.chapters).keep(tables["chapters"]).select("chapter"), how="cross")
        .join(counts, on=["character", "chapter"], how="left", maintain_order="left")
        .with_columns(value.fill_null(0))
        .with_columns(
            share=(value / value.sum().over("chapter")).fill_nan(None),
            rank=pl.when(value > 0).then(value.rank("min", descending=True).over("chapter")).cast(pl.Int32),
            cumulative=value.cum_sum().over("character"),
        )
    )


def _counts(rows: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    amounts = {name: pl.when(pl.col("component") == name).then("amount").otherwise(0) for name in COMPONENTS}
    columns = rows.select(*keys, **amounts)
    return columns.group_by(keys).sum().with_columns(total=pl.sum_horizontal(COMPONENTS))


def _with_amounts(tables: Tables, rows: pl.DataFrame, unit: str) -> pl.DataFrame:
    """What each row adds to its component: 1, but for communication that is counted in sentences or words."""
    if unit == "turns":
        return rows.with_columns(amount=pl.lit(1, pl.Int32))
    said = pl.col("component") == "C"
    spans = rows.filter(said).select("start", "end").unique()
    turns = spans.join(tables["quotations"].select("start", "end", "parts"), on=["start", "end"], how="left")
    turns = turns.unique(["start", "end"]).with_row_index("turn")
    whole_turns = [[[start, end]] for start, end in turns.select("start", "end").iter_rows()]
    own = pl.Series("own", whole_turns, turns.schema["parts"])
    pieces = parts(turns.select("turn", depth=pl.lit(0), parts=pl.col("parts").fill_null(own)))
    sizes = (_words if unit == "words" else _sentences)(tables, pieces)
    amounts = turns.join(sizes, on="turn").select("start", "end", pl.col("amount").cast(pl.Int32))
    joined = rows.join(amounts, on=["start", "end"], how="left")
    return joined.with_columns(amount=pl.when(said).then(pl.col("amount").fill_null(0)).otherwise(1))


def _words(tables: Tables, pieces: pl.DataFrame) -> pl.DataFrame:
    return pieces.with_columns(texts(tables.text, pieces)).group_by("turn").agg(amount=word_count(pl.col("text")).sum())


def _sentences(tables: Tables, pieces: pl.DataFrame) -> pl.DataFrame:
    """A sentence that a speech tag interrupts is still one sentence."""
    first = np.searchsorted(tables["sentences"]["end"].to_numpy(), pieces["start"].to_numpy(), "right")
    after = np.searchsorted(tables["sentences"]["start"].to_numpy(), pieces["end"].to_numpy())
    bounds = pieces.with_columns(first=first, after=after)
    fresh = pl.max_horizontal("first", pl.col("after").shift().over("turn"))
    return bounds.with_columns(amount=pl.col("after") - fresh).group_by("turn").agg(pl.col("amount").sum())
