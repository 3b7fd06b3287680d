"""Fitting the weights that find indirect speech and hearsay in quotation marks."""

from collections.abc import Sequence

import polars as pl

from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.pipeline.reported import hearsay
from inquit.pipeline.reported.in_marks import quotation_features
from training.logistic import fit_logistic
from training.reported.labels import Labels

PENALTY = 0.5
DECIMALS = 3


def labelled_quotations(tables: Tables, labels: Labels) -> pl.DataFrame:
    """The features of each labelled quotation, and whether it is `reported`."""
    quotations = tables["quotations"].select("id", "start")
    read = quotations.filter(containing(labels.runs, quotations["start"]) >= 0)
    answers = read.select("id", reported=containing(labels.stretches, read["start"]) >= 0)
    return quotation_features(tables).join(answers, on="id").sort("id").drop("id")


def labelled_hearsay(tables: Tables, labels: Labels) -> pl.DataFrame:
    """The features of each labelled report within a speech, and whether anything is `reported` by it."""
    found = hearsay.reports(tables)
    found = found.with_columns(verb=tables["tokens"]["start"].gather(found["cue"]))
    read = found.join(labels.runs.select(verb="start", until="end"), on="verb", maintain_order="left")
    return read.select(
        pl.exclude(*hearsay.WHERE, "verb", "until"), reported=pl.col("until").is_in(labels.stretches["end"].implode())
    )


def fit_weights(parts: Sequence[pl.DataFrame]) -> dict[str, float]:
    examples = pl.concat(parts)
    features = examples.drop("reported")
    weights = fit_logistic(features.to_numpy(), examples["reported"].cast(pl.Float64).to_numpy(), 1.0, PENALTY)
    return dict(zip(features.columns, weights.round(DECIMALS).tolist(), strict=True))
