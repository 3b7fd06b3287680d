"""Whose mind a section is in, where its pronouns have drifted to somebody who is only thought about."""

import polars as pl

from inquit.core.sections import section_spans
from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.pipeline.reported.narration import upos, word

LIKELY = 0.5  # the least share of an heir
STRAY_TURNS = 2  # that the same drift may give to somebody who is absent
LEAST_DRIFT = 1000  # characters of thought in a section; with fewer, the pronouns are more often right
WHO = ("section", "character")

length = pl.col("end") - pl.col("start")


def with_minds(tables: Tables, words: pl.DataFrame, stretches: pl.DataFrame) -> pl.DataFrame:
    """The stretches, with the thought of anybody who is absent from its section given to the likeliest thinker."""
    sections = section_spans(tables)
    absent = _absent(tables, words, stretches, sections)
    genders = tables["characters"].select("gender", character="name")
    rows = stretches.with_columns(section=containing(sections, stretches["start"]))
    rows = rows.join(genders, on="character", how="left", maintain_order="left")
    rows = rows.join(absent.with_columns(is_absent=True), on=WHO, how="left", maintain_order="left")

    is_pronoun = lookup(tables["mentions"], "kind", rows["mention"].fill_null(-1)) == "pronoun"
    is_thought = pl.col("mode") == "thought"
    is_astray = (pl.col("is_absent") & is_thought & ((pl.col("form") == "free") | is_pronoun)).fill_null(False)
    rows = rows.with_columns(is_astray=is_astray)
    heirs = _heirs(rows.filter("is_astray"), rows.filter(is_thought, ~pl.col("is_astray")), absent)
    rows = rows.join(heirs, on=["section", "gender"], how="left", maintain_order="left")
    moves = (pl.col("is_astray") & (pl.col("share") >= LIKELY)).fill_null(False)
    return rows.with_columns(
        character=pl.when(moves).then("heir").otherwise("character"),
        character_confidence=pl.when(moves).then("share").otherwise("character_confidence"),
        mention=pl.when(~moves).then("mention"),
    ).select(stretches.columns)


def _absent(tables: Tables, words: pl.DataFrame, stretches: pl.DataFrame, sections: pl.DataFrame) -> pl.DataFrame:
    """Each `section` and `character` who hardly speaks there, and is named only in thought or in a memory."""
    remembered = words.filter(word == "had")["clause"].implode()
    names = words.filter(upos == "PROPN", pl.col("character").is_not_null())
    names = names.with_columns(in_thought=lookup(stretches, "mode", names["start"]).eq_missing("thought"))
    shown = names.filter(~pl.col("in_thought"), ~pl.col("clause").is_in(remembered)).select("start", "character")
    turns = tables["quotations"].filter(depth=0, medium="speech").select("start", character="speaker")

    def by_section(rows: pl.DataFrame) -> pl.DataFrame:
        return rows.select("character", section=containing(sections, rows["start"])).group_by(WHO).len()

    named = by_section(names.filter("in_thought"))
    present = pl.concat([by_section(shown), by_section(turns).filter(pl.col("len") > STRAY_TURNS)])
    return named.join(present, on=WHO, how="anti").select(WHO)


def _heirs(astray: pl.DataFrame, thoughts: pl.DataFrame, absent: pl.DataFrame) -> pl.DataFrame:
    """For each `section` and `gender`, the `heir`, and their `share` of the thought there and in the book."""
    in_book = thoughts.drop_nulls("character").group_by("character", "gender").agg(in_book=length.sum())
    here = thoughts.group_by(WHO).agg(here=length.sum())
    places = astray.group_by("section", "gender").agg(astray=length.sum()).filter(pl.col("astray") >= LEAST_DRIFT)
    rivals = places.join(in_book, on="gender").join(absent, on=WHO, how="anti").join(here, on=WHO, how="left")
    among = ("section", "gender")
    weight = pl.col("here").fill_null(0) + pl.col("astray") * pl.col("in_book") / pl.col("in_book").sum().over(among)
    rivals = rivals.with_columns(weight=weight).with_columns(
        share=pl.col("weight") / pl.col("weight").sum().over(among)
    )
    return rivals.sort("share", "character").unique(among, keep="last").select(*among, "share", heir="character")
