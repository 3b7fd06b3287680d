"""The context of each word: whose name is near it, who says it to whom, and which turns echo it."""

import polars as pl

from inquit.english.names import PRONOUN_GENDER
from inquit.runtime.script import NAME, NOBODY, QUOTATION

NEAR = 25  # words
LEAST_USES = 3
CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
ECHOES = (-1, -2, 1)  # the turns, before and after a word's own, in which it is looked for


def word_context(words: pl.DataFrame, items: pl.DataFrame, is_name: pl.Series) -> pl.DataFrame:
    """For each word: its `term`, its `echo`, and a person or NOBODY for each of `associations.VIEWS`."""
    names = items.filter(pl.col("kind") == NAME, pl.col("person") >= 0)
    others = names.filter(~pl.col("vocative")).select("turn", row="first", near="person")
    word = pl.col("word")
    says_something = ~is_name & ~word.is_in(list(PRONOUN_GENDER)) & (pl.len().over("word") >= LEAST_USES)
    found = (
        words.select(
            "word", "upos", pl.col("turn").fill_null(-1), row=pl.int_range(pl.len()), number=word.rank("dense")
        )
        .with_columns(term=pl.when(says_something).then("number").rank("dense"))
        .join_asof(others, on="row", by="turn", strategy="nearest", tolerance=NEAR, check_sortedness=False)
        .join(_parties(items, names), on="turn", how="left", maintain_order="left")
    )
    return found.select(
        pl.col("term").fill_null(0), pl.col("near", "speaker", "hearer").fill_null(NOBODY), echo=_echoes(found)
    ).cast(pl.Int32)


def _parties(items: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """Each `turn`, with its `order`, and its `speaker` and `hearer` as far as names show them."""
    turns = items.filter(pl.col("kind") == QUOTATION).unique("turn", keep="first", maintain_order=True)
    tagged = names.filter("tag").select(turn="tags", speaker="person").unique("turn", keep="first")
    called = names.filter("vocative").select("turn", called="person").unique("turn", keep="first")
    speaker, paragraph = pl.col("speaker"), pl.col("paragraph")
    repliers = (
        pl.when((paragraph.shift(step) - paragraph).abs() == 1, speaker.shift(step).ne_missing(speaker)).then(
            speaker.shift(step)
        )
        for step in (-1, 1)
    )
    return (
        turns.select("turn", "paragraph")
        .join(tagged, on="turn", how="left", maintain_order="left")
        .join(called, on="turn", how="left", maintain_order="left")
        .select("turn", "speaker", hearer=pl.coalesce("called", *repliers), order=pl.int_range(pl.len()))
    )


def _echoes(words: pl.DataFrame) -> pl.Expr:
    """A bit for each of ECHOES."""
    use = pl.when(pl.col("upos").is_in(CONTENT)).then(
        pl.col("number").cast(pl.Int64) * (len(words) + 4) + pl.col("order")
    )
    return pl.sum_horizontal((use + step).is_in(use.implode()) * 2**bit for bit, step in enumerate(ECHOES))
