"""The wording of each pronoun and noun that the linker reads: its determiner, its owner and its kind of word."""

import polars as pl

from inquit.core.tables import Tables
from inquit.english.kin import MEANINGS, SAME_TERM
from inquit.english.pronouns import DETERMINERS
from inquit.pipeline.speakers.mentions import with_words
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.talk import Talk
from inquit.runtime.script import NOBODY, NOUN, PRONOUN

OTHERS = "others"  # the determiner in "her aunt" and "Ruth's aunt"


def phrases(tables: Tables, level: Level, talk: Talk) -> pl.DataFrame:
    """The items of the pronouns and nouns, with the `Talk.parties` of their turns and some more columns.

    `term` is the word, with "mamma" as "mother", and `relation` what it means if it is a noun of kinship.
    `determiner` is a key of DETERMINERS, OTHERS or null. `owner` is the person whose mother or friend it is.
    """
    tokens = tables.derived(with_words)
    items = level.items.with_row_index("item").filter(pl.col("kind").is_in([PRONOUN, NOUN])).drop("person")
    found = (
        items.hstack(tokens.select("word", "dep")[items["token"]])
        .join(_determiners(tokens, level, talk.turns.meant), on="token", how="left", maintain_order="left")
        .join(talk.parties, on="turn", how="left", maintain_order="left")
    )
    determiner, term = pl.col("determiner"), pl.col("word").replace(SAME_TERM)
    owner = (
        pl.when(pl.col("kind") == PRONOUN).then(NOBODY)
        .when(pl.col("spoken") & (determiner.is_null() | (determiner == "mine"))).then("speaker")
        .when(pl.col("spoken") & (determiner == "yours")).then("addressee")
        .otherwise("owner")
    )  # fmt: skip
    relations = {word: relation for word, (relation, _) in MEANINGS.items()}
    return found.with_columns(
        term=term,
        relation=term.replace_strict(relations, default=None, return_dtype=pl.String),
        owner=owner.fill_null(NOBODY).cast(pl.Int64),
    )


def _determiners(tokens: pl.DataFrame, level: Level, meant: pl.DataFrame) -> pl.DataFrame:
    """For each `token` that has one, its `determiner`, and the `owner` whom that means."""
    likely, token_type = meant.filter(pl.col("who") > 0.5), level.items["token"].dtype
    owners = likely.select(token=level.items["token"].gather(likely["item"]), owner="person")
    kinds = {word: kind for kind, words in DETERMINERS.items() for word in words}
    found = tokens.filter(pl.col("dep").is_in(["det", "nmod:poss"])).cast({"token": token_type, "head": token_type})
    found = found.join(owners, on="token", how="left", maintain_order="left").unique("head", keep="last")
    determiner = pl.col("word").replace_strict(kinds, default=OTHERS, return_dtype=pl.String)
    return found.select("owner", token="head", determiner=determiner)
