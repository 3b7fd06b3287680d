"""Cutting a book into passages, and scoring them from the evidence that is stored for each sentence."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import merged, parts, texts, with_chapter
from inquit.core.tables import Tables
from inquit.core.views import word_count
from inquit.errors import UsageError
from inquit.measures.space.pooling import probabilities

SIZE = 6
THRESHOLD = 0.7
TRASH_THRESHOLD = 0.5
SETTINGS = ("domestic", "ambiguous", "other")
LABELS = ("domestic", "other", "trash")


@dataclass(frozen=True)
class Thresholds:
    """A passage is domestic above `high` and other below `low`, which is `1 - high` unless it is given."""

    high: float = THRESHOLD
    low: float | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.high <= 1:
            raise UsageError(f"The threshold is {self.high}.", "Give a probability from 0 to 1, such as 0.7.")
        if self.low is not None and not 0 <= self.low <= self.high:
            raise UsageError(f"The low threshold is {self.low}.", f"Give a probability from 0 to {self.high}.")

    @property
    def floor(self) -> float:
        return min(self.high, round(1 - self.high, 12)) if self.low is None else self.low

    def setting(self) -> pl.Expr:
        tests = {
            "trash": pl.col("trash") > TRASH_THRESHOLD,
            "domestic": (pl.col("domestic") > self.high) | (pl.col("domestic") == 1),
            "other": (pl.col("domestic") < self.floor) | (pl.col("domestic") == 0),
            "ambiguous": pl.col("domestic").is_not_null(),
        }
        return pl.coalesce(pl.when(test).then(pl.lit(name)) for name, test in tests.items()).alias("setting")


def windows(tables: Tables, size: int = SIZE, stride: int | None = None) -> pl.DataFrame:
    """Runs of `size` sentences, from row `first` up to row `stop`. A chapter's last run may be shorter."""
    stride = size if stride is None else stride
    for name, value in (("size", size), ("stride", stride)):
        if not isinstance(value, int | np.integer) or value < 1:
            raise UsageError(f"The {name} of a passage is {value}.", "Give a whole number of sentences, 1 or more.")
    sentences = with_chapter(tables["sentences"], tables["chapters"])
    size, stride = (min(int(value), sentences.height + 1) for value in (size, stride))
    at = pl.int_range(pl.len(), dtype=pl.Int64)
    place, length = at.over("chapter"), pl.len().over("chapter").cast(pl.Int64)
    adds_a_sentence = (place == 0) | (place - stride + size < length)
    runs = sentences.with_columns(first=at, stop=at + pl.min_horizontal(size, length - place)).filter(
        (place % stride == 0) & adds_a_sentence
    )
    return runs.with_columns(sentences["end"].gather(runs["stop"] - 1))


def window_sums(values: NDArray, runs: pl.DataFrame) -> NDArray[np.float64]:
    """The sum of each run's rows of `values`, which has a row for each sentence."""
    running = np.cumsum(values, axis=0, dtype=np.float64)
    running = np.insert(running, 0, 0, axis=0)
    return running[runs["stop"].to_numpy()] - running[runs["first"].to_numpy()]


def scored(tables: Tables, size: int = SIZE, stride: int | None = None) -> pl.DataFrame:
    """Each passage with its probabilities. The part of a passage that a person has labelled counts as certain."""
    runs = windows(tables, size, stride)
    labelled = tables["passage_labels"]
    shares = {label: _covered(tables, runs, labelled.filter(label=label)) for label in LABELS}
    speech = parts(tables["quotations"].filter(medium="speech").select("depth", "parts"))
    domestic, other, trash = (pl.lit(pl.Series(shares[label])) for label in LABELS)
    return (
        runs.hstack(_predicted(tables, runs))
        .with_columns(texts(tables.text, runs))
        .select(
            "chapter",
            "start",
            "end",
            "text",
            trash=_blend(pl.col("trash"), trash, domestic + other),
            domestic=_blend(pl.col("domestic"), domestic, other),
            dialogue=pl.Series(_covered(tables, runs, speech) > 0),
            words=word_count(pl.col("text")),
            label=pl.coalesce(pl.when(pl.Series(share > 0.5)).then(pl.lit(label)) for label, share in shares.items()),
        )
    )


def passages(tables: Tables, thresholds: Thresholds, size: int = SIZE, stride: int | None = None) -> pl.DataFrame:
    """The scored passages, each with its `setting`: domestic, ambiguous, other or trash."""
    found = tables.derived(scored, size, stride).with_columns(thresholds.setting())
    return found.select(pl.exclude("dialogue", "words", "label"), "dialogue", "words", "label")


def legible(found: pl.DataFrame) -> pl.DataFrame:
    """The passages that have a score and are not trash."""
    return found.filter(pl.col("setting").is_in(SETTINGS))


def domestic_spans(found: pl.DataFrame) -> pl.DataFrame:
    return merged(found.filter(setting="domestic").select("start", "end"))


def pooled(evidence: pl.DataFrame, runs: pl.DataFrame) -> pl.DataFrame:
    """`trash` and `domestic` for each run of the rows of a `space` table."""
    values = evidence.drop("start", "end")
    return probabilities(pl.DataFrame(window_sums(values.to_numpy(), runs), values.columns, orient="row"))


def _predicted(tables: Tables, runs: pl.DataFrame) -> pl.DataFrame:
    if tables["space"].height != tables["sentences"].height:
        return pl.DataFrame(schema=dict.fromkeys(("trash", "domestic"), pl.Float64)).clear(runs.height)
    return pooled(tables["space"], runs)


def _blend(predicted: pl.Expr, yes: pl.Expr, no: pl.Expr) -> pl.Expr:
    unlabelled = 1 - yes - no
    return yes + pl.when(unlabelled > 1e-9).then(unlabelled * predicted).otherwise(0.0)


def _covered(tables: Tables, runs: pl.DataFrame, spans: pl.DataFrame) -> NDArray[np.float64]:
    """The share of each run's sentences, by length, that lies inside the spans."""
    if spans.is_empty():
        return np.zeros(runs.height)
    edges = merged(spans).to_numpy()
    lengths = edges[:, 1] - edges[:, 0]
    before = np.column_stack([lengths.cumsum() - lengths, lengths.cumsum()])
    sentences = tables["sentences"].select("start", "end").to_numpy()
    inside = np.diff(np.interp(sentences, edges.ravel(), before.ravel()))[:, 0]
    return window_sums(inside, runs) / np.maximum(window_sums(np.diff(sentences)[:, 0], runs), 1)
