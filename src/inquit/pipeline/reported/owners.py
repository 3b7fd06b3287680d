"""Choosing whose speech or thought each stretch is."""

from collections.abc import Callable, Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.tables import Tables
from inquit.pipeline.reported.candidates import WHO, candidates

Model = Callable[[Mapping[str, NDArray]], NDArray[np.float64]]

FILE = "reported-owners.onnx"
UNKNOWN_BELOW = 0.15  # with no candidate as likely as this, the stretch is nobody's
LEANING = {"free": 0.5, "indirect": 0.2}


def with_owners(tables: Tables, words: pl.DataFrame, stretches: pl.DataFrame, model: Model) -> pl.DataFrame:
    """The stretches, each with its likeliest `character`, their `mention`, and the `character_confidence`."""
    pairs = candidates(tables, words, stretches)
    scored = pairs.select(*WHO, chance=model(as_arrays(pairs)))
    numbered, chance = stretches.with_row_index("stretch"), pl.col("character_confidence")
    best = _along_paragraph(scored, numbered).filter(chance >= UNKNOWN_BELOW)
    best = best.sort(chance, maintain_order=True).unique("stretch", keep="last")
    return numbered.join(best, on="stretch", how="left", maintain_order="left")


def _along_paragraph(scored: pl.DataFrame, stretches: pl.DataFrame) -> pl.DataFrame:
    """A paragraph's thought is mostly one person's, and so is its speech, so each chance leans towards their mean."""
    size = (pl.col("end") - pl.col("start")).sqrt()
    lean = pl.col("form").replace_strict(LEANING, return_dtype=pl.Float64)
    weights = stretches.select(
        "stretch", "paragraph", "mode", lean=lean, weight=size / size.sum().over("paragraph", "mode")
    )
    own = pl.col("chance") / pl.col("chance").sum().over("stretch").clip(lower_bound=1)
    scored = scored.with_columns(chance=own).join(weights, on="stretch", maintain_order="left")
    mean = (pl.col("chance") * pl.col("weight")).sum().over("paragraph", "mode", "character")
    return scored.select(*WHO, character_confidence=pl.col("chance") + pl.col("lean") * (mean - pl.col("chance")))


def as_arrays(features: pl.DataFrame) -> dict[str, NDArray[np.float32]]:
    """The columns that are numbers or truth values. What is missing is NaN."""
    numbers = features.select(pl.exclude(pl.String).cast(pl.Float32))
    return {column.name: column.to_numpy() for column in numbers}
