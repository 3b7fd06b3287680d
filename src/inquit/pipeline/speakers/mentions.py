"""Finding the words that may stand for a person: names, singular pronouns and person nouns."""

from itertools import pairwise

import polars as pl

from inquit.core.spans import containing
from inquit.core.tables import Tables
from inquit.core.tokens import token_texts
from inquit.english.address import ENDEARMENTS, FORMS_OF_ADDRESS, asks_name, is_vocative
from inquit.english.names import NOUN_GENDER, PRONOUN_GENDER, TITLES
from inquit.english.pronouns import FIRST_PERSON, NOBODY_IN_PARTICULAR, SECOND_PERSON
from inquit.pipeline.cues import find_cues
from inquit.pipeline.speakers.dialect import standard_words
from inquit.pipeline.speakers.singular_they import singular_they

PROMPTLY = 400  # characters between a question and its answer


def with_words(tables: Tables) -> pl.DataFrame:
    """The tokens with their text, as `written` and as a lower-case `word`."""
    tokens = tables["tokens"]
    written = token_texts(tables).str.replace_all("’", "'", literal=True)
    return tokens.with_columns(written=written, word=written.str.to_lowercase()).with_row_index("token")


def find_mentions(tables: Tables) -> pl.DataFrame:
    """The columns of `mentions` that need no model, and what the linker is told of each mention.

    `grammar` is 1 for "I" and 2 for "you". `token` is the row of its last word, and `tags` the turn whose speech
    tag it is the subject of. `share` says how sure a singular "they" is. `own_name` marks the answer to
    "What is your name?", which calls nobody.
    """
    tokens, cues, names = tables.derived(with_words), tables.derived(find_cues), tables["names"]
    tokens = tokens.with_columns(standard_words(tokens, tables["quoted"]))
    named = names.select("start", "end", "kind", "alias", "character")
    last = tokens["start"].search_sorted(names["end"]).cast(pl.Int64) - 1
    they = singular_they(tables, tokens, cues).with_columns(kind=pl.lit("pronoun"))
    kinds = [named.with_columns(token=last.clip(0)), they, _common(tokens, names, cues)]
    found = pl.concat(kinds, how="diagonal_relaxed").unique("start", keep="first")
    found = found.sort("start").with_columns(pl.col("grammar").fill_null(0))
    subjects = cues.select(tags="turn", row=containing(found, cues["subject_head"])).unique("row", keep="first")
    spans = found.select("start", "end", "kind").iter_rows()
    vocative = [kind != "pronoun" and is_vocative(tables.text, start, end) for start, end, kind in spans]
    own_name = (pl.col("kind") == "name") & pl.col("start").is_in(_answers_with_a_name(tables))
    return (
        found.with_columns(row=pl.int_range(pl.len()), vocative=pl.Series(vocative, dtype=pl.Boolean))
        .with_columns(own_name=own_name, vocative=pl.col("vocative") & ~own_name)
        .join(subjects, on="row", how="left", maintain_order="left")
        .drop("row")
    )


def _answers_with_a_name(tables: Tables) -> list[int]:
    """Where each turn begins that follows a question about the speaker's name."""
    stretches = tables["quoted"].sort("depth", "start").select("start", "end", "turn").iter_rows()
    return [
        start
        for (_, asked, asking_turn), (start, _, turn) in pairwise(stretches)
        if turn != asking_turn and 0 < start - asked < PROMPTLY and asks_name(tables.text, asked)
    ]


def _common(tokens: pl.DataFrame, names: pl.DataFrame, cues: pl.DataFrame) -> pl.DataFrame:
    word, xpos = pl.col("word"), pl.col("xpos")
    first = word.is_in(FIRST_PERSON) & ~pl.col("upos").is_in(["NOUN", "NUM", "PROPN"])
    second = word.is_in(SECOND_PERSON)
    pronoun = first | second | word.is_in(list(PRONOUN_GENDER))
    heads_phrase = ~pl.col("dep").is_in(["compound", "flat", "amod"]) & xpos.is_in(["NN", "NNP"])
    person = (pl.col("sense").str.ends_with("noun.person") | word.is_in(list(NOUN_GENDER))) & (
        pl.col("entity").str.ends_with("PER-NOM") | word.is_in(list(NOUN_GENDER))
    )
    speaks = pl.col("start").is_in(cues["subject_head"].implode()) & (xpos != "NNS")
    modifies = pl.col("upos").shift(-1).is_in(["NOUN", "PROPN", "ADJ"]).fill_null(False)
    addresses = word.is_in(FORMS_OF_ADDRESS) & ~modifies
    addresses |= word.is_in(ENDEARMENTS) & (word.shift() == "my") & (pl.col("upos").shift(-1) == "PUNCT")
    is_office = (
        word.is_in(list(TITLES)) & (word.shift() == "the") & ~modifies
    )  # "the general" may pass for an adjective
    noun = (heads_phrase & person) | speaks | addresses | is_office
    wanted = pronoun | (noun & ~word.str.contains(NOBODY_IN_PARTICULAR))
    return tokens.filter(wanted, containing(names, tokens["start"]) < 0).select(
        "start",
        "end",
        "token",
        kind=pl.when(pronoun | (word == "it")).then(pl.lit("pronoun")).otherwise(pl.lit("noun")),
        grammar=pl.when(first).then(1).when(second).then(2).otherwise(0),
        gender=word.replace_strict(NOUN_GENDER | PRONOUN_GENDER, default=None, return_dtype=pl.String),
    )
