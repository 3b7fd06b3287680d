"""The chance that a logistic model gives to each row."""

import polars as pl


def chance(weights: dict[str, float]) -> pl.Expr:
    """`weights` has one for each column that is a feature."""
    log_odds = pl.sum_horizontal(pl.col(name) * weight for name, weight in weights.items())
    return 1 / (1 + (-log_odds).exp())
