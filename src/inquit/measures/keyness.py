"""Which words mark one group of texts off from the rest."""

import polars as pl

PRIOR_WORDS = 500.0


def log_odds(counts: pl.DataFrame, group: str, prior: float = PRIOR_WORDS) -> pl.DataFrame:
    """Each word of each group against all the other groups: log-odds with an informative Dirichlet prior.

    `counts` has the columns `group`, `word` and `count`, with one row for each pair. The prior is worth
    `prior` words, shared out as in all the groups together. The result gains `elsewhere` (the word's count
    in the other groups), `log_odds` and `z`, and is sorted with the highest `z` first.
    """
    count = pl.col("count").cast(pl.Float64)
    of_word, of_group, total = count.sum().over("word"), count.sum().over(group), count.sum()
    pseudo = prior * of_word / total
    here, there = count + pseudo, of_word - count + pseudo
    difference = (here / (of_group + prior - here)).log() - (there / (total - of_group + prior - there)).log()
    comparable = (of_group < total) & (of_word < total)
    return (
        counts.with_columns(
            elsewhere=(of_word - count).cast(pl.Int64),
            log_odds=pl.when(comparable).then(difference).otherwise(0.0),
            z=(1 / here + 1 / there).sqrt(),
        )
        .with_columns(z=pl.col("log_odds") / pl.col("z"))
        .sort("z", "word", group, descending=[True, False, False])
    )
