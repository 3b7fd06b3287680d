"""Scoring passages that come from a sheet and not from a book."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import polars as pl

from inquit.core.spans import texts
from inquit.measures.space.passages import pooled
from inquit.pipeline.space import evidence
from inquit.pipeline.stage import Context
from inquit.pipeline.tagging import encode_passages
from inquit.readers.passages import tidy

BATCH = 500  # passages at a time, which bounds memory

# From sentences (`encodings` with their `text`) and runs of them (rows `first` to `stop`), a row of scores a run.
Scorer = Callable[[pl.DataFrame, pl.DataFrame], pl.DataFrame]


def domestic_scores(sentences: pl.DataFrame, runs: pl.DataFrame) -> pl.DataFrame:
    return pooled(evidence(sentences["text"], sentences), runs)


def score_passages(
    passages: Sequence[str | None], context: Context | None = None, scorer: Scorer = domestic_scores
) -> pl.DataFrame:
    """`trash` and `domestic` for each passage, read whole. A passage with no text has nulls."""
    return pl.concat(
        scorer(sentences, runs).select(pl.when(runs["stop"] > runs["first"]).then(pl.all()).name.keep())
        for sentences, runs in encoded_batches(passages, context)
    )


def encoded_batches(
    passages: Sequence[str | None], context: Context | None = None
) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """What a `Scorer` takes, for some of the passages at a time."""
    whole = context or Context()
    for first in range(0, len(passages), BATCH):
        batch = [tidy(passage) for passage in passages[first : first + BATCH]]

        def report(share: float, before: int = first, count: int = len(batch)) -> None:
            whole.progress((before + share * count) / len(passages))

        encoded = encode_passages(batch, replace(whole, progress=report))
        sentences = pl.concat(rows.with_columns(texts(text, rows)) for text, rows in zip(batch, encoded, strict=True))
        counts = pl.Series([rows.height for rows in encoded])
        yield sentences, pl.DataFrame({"first": counts.cum_sum() - counts, "stop": counts.cum_sum()})
