"""The reported stage: speech and thought that stand in the narration without quotation marks, and whose they are."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.schemas import make
from inquit.core.tables import Tables
from inquit.pipeline.reported import voice
from inquit.pipeline.reported.features import clause_features
from inquit.pipeline.reported.narration import narrated_words
from inquit.pipeline.reported.owners import candidates
from inquit.pipeline.reported.stretches import join_clauses, smoothed
from inquit.pipeline.stage import Context, Stage
from inquit.runtime.classifier import Classifier

Model = Callable[[Mapping[str, NDArray]], NDArray[np.float64]]

CLAUSE_FILE, OWNER_FILE = "reported-clauses.onnx", "reported-owners.onnx"
REPORTED_FROM = 0.38  # the chance from which a clause is reported
UNKNOWN_BELOW = 0.15  # with no candidate as likely as this, the stretch is nobody's

_load = cache(Classifier)


def find_reported(tables: Tables, context: Context) -> dict[str, pl.DataFrame]:
    words = narrated_words(tables)
    if words.is_empty():
        return {"reported": make("reported")}
    clauses = clause_features(tables, words, voice.fitted())
    chance = smoothed(clauses.with_columns(chance=_load(CLAUSE_FILE)(as_arrays(clauses))))
    stretches = join_clauses(words, clauses.with_columns(chance, reported=chance >= REPORTED_FROM))
    owned = with_owners(tables, words, stretches, _load(OWNER_FILE))
    return {"reported": make("reported", owned.with_columns(source=pl.lit("model")))}


def with_owners(tables: Tables, words: pl.DataFrame, stretches: pl.DataFrame, model: Model) -> pl.DataFrame:
    """The stretches, each with its likeliest `character`, their `mention`, and the `character_confidence`."""
    pairs = candidates(tables, words, stretches)
    chance = pl.col("chance")
    scored = pairs.select("stretch", "character", "mention", chance=model(as_arrays(pairs)))
    scored = scored.with_columns(character_confidence=chance / chance.sum().over("stretch").clip(lower_bound=1))
    best = scored.filter(chance >= UNKNOWN_BELOW).sort("chance", maintain_order=True).unique("stretch", keep="last")
    return stretches.with_row_index("stretch").join(best, on="stretch", how="left", maintain_order="left")


def as_arrays(features: pl.DataFrame) -> dict[str, NDArray[np.float32]]:
    """The columns that are numbers or truth values. What is missing is NaN."""
    numbers = features.select(pl.exclude(pl.String).cast(pl.Float32))
    return {column.name: column.to_numpy() for column in numbers}


STAGE = Stage(
    name="reported",
    label="Finding reported speech and thought",
    version=2,
    needs=(
        *("chapters", "paragraphs", "sentences", "italics", "tokens", "encodings"),
        *("characters", "narrators", "mentions", "quotations"),
    ),
    makes=("reported",),
    run=find_reported,
    models=(voice.FILE, CLAUSE_FILE, OWNER_FILE),
    cost=1.5,
)
