"""The words that mark domestic passages, and those that mark the others."""

import polars as pl

from inquit.core.spans import lookup
from inquit.core.tables import Tables
from inquit.english.function_words import FUNCTION_WORDS
from inquit.english.speech import SPEECH_VERBS
from inquit.measures.keyness import log_odds
from inquit.measures.words import body_words

SIDES = ("domestic", "other")


def word_counts(tables: Tables, found: pl.DataFrame, names: bool = False) -> pl.DataFrame:
    """`setting`, `word` and `count` over the confident passages. Characters' names are left out unless asked for.

    People talk more at home, so speech, its verbs and the small words of grammar, which would mark only that, go too.
    """
    is_small = pl.col("word").str.replace("['’].*", "").is_in(FUNCTION_WORDS | SPEECH_VERBS) | pl.col(
        "word"
    ).str.contains("n['’]t$")
    words = tables.derived(body_words).filter(pl.col("quotation").is_null(), ~is_small)
    words = words if names else words.filter(~pl.col("name"))
    placed = words.select("word", lookup(found, "setting", words["start"])).filter(pl.col("setting").is_in(SIDES))
    return placed.group_by("setting", "word").len("count")


def markers(counts: pl.DataFrame, top: int) -> pl.DataFrame:
    """The `top` words of each setting against the other, by the z-score of their log-odds."""
    ranked = log_odds(counts, "setting").filter(pl.col("z") > 0).sort("setting", maintain_order=True)
    return ranked.filter(pl.int_range(pl.len()).over("setting") < top)
