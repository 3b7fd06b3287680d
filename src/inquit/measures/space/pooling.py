"""From the summed evidence of a passage's sentences to its probabilities."""

import polars as pl


def probabilities(sums: pl.DataFrame) -> pl.DataFrame:
    """`sums` has the columns of the `space` table, added up over each passage."""
    odds = (pl.col("trash", "domestic") / pl.col("pieces").clip(1) / 2).tanh()
    return sums.select((odds + 1) / 2)
