"""Fitting the weights that tell indirect speech in quotation marks from direct speech."""

from collections.abc import Sequence

import polars as pl

from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.pipeline.reported.in_marks import quotation_features
from training.logistic import fit_logistic
from training.reported.labels import Labels

PENALTY = 0.5
DECIMALS = 3


def labelled_quotations(tables: Tables, labels: Labels) -> pl.DataFrame:
    """The features of each labelled quotation, and whether it is `shifted`."""
    quotations = tables["quotations"].select("id", "start")
    read = quotations.filter(containing(labels.runs, quotations["start"]) >= 0)
    answers = read.select("id", shifted=containing(labels.stretches, read["start"]) >= 0)
    return quotation_features(tables).join(answers, on="id").sort("id").drop("id")


def fit_in_marks(parts: Sequence[pl.DataFrame]) -> dict[str, float]:
    examples = pl.concat(parts)
    features = examples.drop("shifted")
    weights = fit_logistic(features.to_numpy(), examples["shifted"].cast(pl.Float64).to_numpy(), 1.0, PENALTY)
    return dict(zip(features.columns, weights.round(DECIMALS).tolist(), strict=True))
