"""Scenes: runs of passages in one setting."""

import math

import polars as pl

from inquit.errors import UsageError

PERSISTENCE = 0.8
OPENING_WORDS = 12
CERTAIN = 1e-12


def scenes(found: pl.DataFrame, present: pl.DataFrame, persistence: float = PERSISTENCE) -> pl.DataFrame:
    """Merge consecutive passages. A scene never crosses a chapter or a stretch of trash.

    `persistence` is the chance that a passage keeps the setting of the one before it, so a single doubtful
    passage does not end a scene. `present` has a row for each `passage` and `character` in it.
    """
    if not 0.5 <= persistence < 1:
        raise UsageError(f"The persistence is {persistence}.", "Give a probability from 0.5 (no smoothing) to below 1.")
    rows = found.with_row_index("passage").drop_nulls("setting").with_columns(is_trash=pl.col("setting") == "trash")
    change = math.log(persistence / (1 - persistence))
    stretches = rows.with_columns(stretch=pl.struct("chapter", "is_trash").rle_id()).partition_by("stretch")
    at_home = [state for stretch in stretches for state in _likeliest_path(stretch["domestic"].to_list(), change)]
    setting = pl.Series(["domestic" if state else "other" for state in at_home], dtype=pl.String)
    rows = rows.with_columns(setting=pl.when("is_trash").then("setting").otherwise(setting))
    rows = rows.with_columns(scene=pl.struct("chapter", "setting").rle_id().cast(pl.Int32) + 1)
    summary = rows.group_by("scene", maintain_order=True).agg(
        pl.col("chapter", "start").first(),
        pl.col("end").last(),
        pl.col("setting").first(),
        pl.col("domestic").mean(),
        pl.len().cast(pl.Int32).alias("passages"),
        pl.col("words").sum(),
        opening=pl.col("text").first().str.extract_all(r"\S+").list.head(OPENING_WORDS).list.join(" "),
    )
    people = _people(present.join(rows.select("passage", "scene"), on="passage"))
    summary = summary.join(people, on="scene", how="left", maintain_order="left")
    return summary.with_columns(pl.col("characters").fill_null([]))


def _people(present: pl.DataFrame) -> pl.DataFrame:
    counts = present.group_by("scene", "character").len().sort("len", "character", descending=[True, False])
    return counts.group_by("scene").agg(characters="character")


def _likeliest_path(probabilities: list[float | None], change: float) -> list[bool]:
    """Viterbi's path over two states, where each change of state costs `change` in log-odds."""
    leads, lead = [], 0.0
    for probability in probabilities:
        p = 0.5 if probability is None else min(max(probability, CERTAIN), 1 - CERTAIN)
        lead = min(max(lead, -change), change) + math.log(p / (1 - p))
        leads.append(lead)
    path = [leads[-1] > 0]
    for lead in reversed(leads[:-1]):
        path.append(lead > 0 if abs(lead) >= change else path[-1])
    return path[::-1]
