"""Arithmetic on frames that have `start` and `end` columns."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray


def containing(spans: pl.DataFrame, offsets: ArrayLike | pl.Series) -> NDArray[np.int64]:
    """For each offset, the row of the sorted, disjoint `spans` that holds it, or -1."""
    at = np.asarray(offsets)
    if spans.is_empty():
        return np.full(len(at), -1)
    row = np.searchsorted(spans["start"].to_numpy(), at, "right") - 1
    return np.where((row >= 0) & (at < spans["end"].to_numpy()[row]), row, -1)


def lookup(spans: pl.DataFrame, column: str, offsets: ArrayLike | pl.Series) -> pl.Series:
    """For each offset, `column` of the span that holds it, or null."""
    rows = containing(spans, offsets)
    return spans[column].gather(pl.Series(rows).scatter(np.flatnonzero(rows < 0), None))


def in_marks(stretches: pl.DataFrame, offsets: ArrayLike | pl.Series) -> NDArray[np.bool_]:
    """For each offset, whether it is in the quotation marks of one of the `stretches`, and not in its words."""
    outer = stretches.select(start="outer_start", end="outer_end")
    return (containing(outer, offsets) >= 0) & (containing(stretches, offsets) < 0)


def with_chapter(frame: pl.DataFrame, chapters: pl.DataFrame) -> pl.DataFrame:
    """`frame` with the number of the chapter in which each row starts."""
    return frame.with_columns(lookup(chapters, "chapter", frame["start"]))


def texts(text: str, spans: pl.DataFrame) -> pl.Series:
    """The text of each span, exactly."""
    pairs = zip(spans["start"].to_list(), spans["end"].to_list(), strict=True)
    return pl.Series("text", [text[start:end] for start, end in pairs], pl.String)


def merged(spans: pl.DataFrame) -> pl.DataFrame:
    """The fewest disjoint spans that cover the same text."""
    begins = pl.col("start") > pl.col("end").cum_max().shift(fill_value=-1)
    groups = spans.sort("start").group_by(run=begins.cum_sum(), maintain_order=True)
    return groups.agg(pl.col("start").min(), pl.col("end").max()).drop("run")


def parts(quotations: pl.DataFrame) -> pl.DataFrame:
    """A row for each part of each quotation, in order, with the part's own `start` and `end`."""
    rows = quotations.filter(pl.col("parts").list.len() > 0).explode("parts")
    spans = rows.with_columns(start=pl.col("parts").list.first(), end=pl.col("parts").list.last())
    return spans.drop("parts").sort("start", "depth", maintain_order=True)


def innermost(quotations: pl.DataFrame, offsets: ArrayLike | pl.Series) -> pl.Series:
    """For each offset, the id of the innermost quotation with a part that holds it, or null."""
    return deepest(parts(quotations.select("id", "depth", "parts")), offsets)


def deepest(pieces: pl.DataFrame, offsets: ArrayLike | pl.Series) -> pl.Series:
    """For each offset, the `id` of the piece that holds it at the greatest `depth`, or null."""
    found = pl.repeat(None, len(np.asarray(offsets)), dtype=pl.Int32, eager=True)
    for level in pieces.sort("depth", "start", maintain_order=True).partition_by("depth"):
        found = lookup(level, "id", offsets).fill_null(found)
    return found.alias("quotation")


def cut_to(spans: pl.DataFrame, blocks: pl.DataFrame) -> pl.DataFrame:
    """A row for each piece of each span that lies in one of the sorted, disjoint `blocks`."""
    reached = pl.int_ranges(
        pl.lit(blocks["end"].search_sorted(spans["start"], "right")),
        pl.lit(blocks["start"].search_sorted(spans["end"], "left")),
    )
    pieces = spans.with_columns(block=reached).filter(pl.col("block").list.len() > 0).explode("block")
    return pieces.with_columns(
        start=pl.max_horizontal("start", pl.lit(blocks["start"].gather(pieces["block"]))),
        end=pl.min_horizontal("end", pl.lit(blocks["end"].gather(pieces["block"]))),
    ).drop("block")


def starting_in(rows: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """The rows that start in one of the sorted, disjoint `spans`. A table that has no places is kept whole."""
    if "start" not in rows.columns:
        return rows
    return rows.filter(containing(spans, rows["start"]) >= 0)
