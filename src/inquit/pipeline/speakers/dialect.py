"""Pronouns and forms of address as dialect spells them."""

import polars as pl

from inquit.english.dialect import CLIPPED, STANDARD


def standard_words(tokens: pl.DataFrame, quoted: pl.DataFrame) -> pl.Series:
    """Each token's `word`, in the standard spelling if it is one of these. A mark that opens speech clips nothing."""
    word, start = pl.col("word"), pl.col("start")
    touches = start == pl.col("end").shift()
    is_apostrophe = word.is_in(["'", "‘"]) & ~touches & ~start.is_in(quoted["outer_start"].implode())
    hyphenated = (word == "-") & touches
    standard = (
        pl.when(hyphenated.shift(-1) | hyphenated.shift()).then(word)  # "yo-heave-ho"
        .when(is_apostrophe.shift() & touches).then(word.replace(STANDARD | CLIPPED))
        .otherwise(word.replace(STANDARD))
    )  # fmt: skip
    return tokens.select(standard.alias("word")).to_series()
