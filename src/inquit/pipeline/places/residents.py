"""Whose home a dwelling is, where the text says."""

import polars as pl

from inquit.english import places as english
from inquit.pipeline.places.spotting import OWNED, SURE
from inquit.pipeline.places.words import SUBJECTS, rows_of

APPOSITION = 8  # words at most, from "Orme Hall" to "house" in "Orme Hall, the old house of Mr. Vane"


def residents(words: pl.DataFrame, people: pl.DataFrame, places: pl.DataFrame) -> pl.Series:
    """For each mention of a place, the start of a mention of somebody who is said to live there, or null."""
    people = people.filter(pl.col("confidence").fill_null(1) >= SURE)
    signs = [
        _subjects(words, people, places),
        _styled(words, people, places),
        _in_apposition(words, places),
        _after_abode(words, places),
    ]
    is_named_dwelling = pl.col("named") & pl.col("kind").is_in(OWNED)
    resident = pl.when(is_named_dwelling).then(pl.coalesce(signs)).otherwise("owner")
    return places.select(resident=resident).to_series()


def _subjects(words: pl.DataFrame, people: pl.DataFrame, places: pl.DataFrame) -> pl.Series:
    """ "Ruth lived at Orme Hall", and "Ruth was mistress of Orme Hall"."""
    place = words[places["row"]]
    verb = words[place["verb"]]
    dwells = verb["word"].is_in(english.DWELLS) & place["preposition"].is_in(english.INSIDE)
    keeps_house = verb["word"].is_in(english.HOUSEHOLDERS) & (place["preposition"] == "of")
    subjects = words[people["row"]].select("verb", "dep", people["start"]).filter(pl.col("dep").is_in(SUBJECTS))
    is_wished = words["word"].gather(verb["head"]).is_in(english.WISHES)
    is_so = ~verb["supposed"] & ~verb["negated"] & ~is_wished
    clauses = place.select(verb=pl.when((dwells | keeps_house) & is_so).then("clause"))
    return clauses.join(subjects.unique("verb", keep="first"), on="verb", how="left", maintain_order="left")["start"]


def _styled(words: pl.DataFrame, people: pl.DataFrame, places: pl.DataFrame) -> pl.Series:
    """ "Mr. Vane, of Orme Hall"."""
    names = people.filter(kind="name")
    names = names.select("start", last=rows_of(words, names)[1])
    before = (places["first"] - 1).clip(0)
    skips_comma = words["word"].gather((before - 1).clip(0)) == ","
    ends = pl.select(last=pl.when(words["word"].gather(before) == "of").then(before - 1 - skips_comma.cast(pl.Int64)))
    return ends.join(names.unique("last", keep="first"), on="last", how="left", maintain_order="left")["start"]


def _after_abode(words: pl.DataFrame, places: pl.DataFrame) -> pl.Series:
    """ "Ruth's home at Orme Hall"."""
    is_abode = pl.col("word").is_in(english.ABODES).shift() & (pl.col("first") - pl.col("row").shift() <= 3)
    is_at = words["preposition"].gather(places["row"]).is_in(english.INSIDE)
    return places.select(pl.when(is_abode, is_at).then(pl.col("owner").shift())).to_series()


def _in_apposition(words: pl.DataFrame, places: pl.DataFrame) -> pl.Series:
    """ "Orme Hall, Mr. Vane's house", and "Orme Hall was the home of Mr. Vane"."""
    after = words["word"].gather((places["row"] + 1).clip(upper_bound=words.height - 1))
    following = places.with_columns(words[places["row"]].select("sentence", "preposition")).select(
        pl.col("owner", "kind", "preposition").shift(-1),
        is_near=(pl.col("row").diff().shift(-1) <= APPOSITION) & (pl.col("sentence").diff().shift(-1) == 0),
    )
    explains = after.is_in([",", "is", "was"]) & following["preposition"].fill_null("of").eq("of")
    return following.select(pl.when(explains, "is_near", kind="dwelling").then("owner")).to_series()
