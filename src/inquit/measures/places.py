"""A book's places, who is said to be where, and how people move."""

import polars as pl

from inquit.core.spans import innermost, texts, with_chapter
from inquit.core.tables import Tables
from inquit.measures.space import presence, scenes

JOURNEYS = ("to", "from", "through")
PER_MENTIONS = 1000


def places(tables: Tables) -> pl.DataFrame:
    """The places with names first, and then by mentions. A place has the scenes that are set anywhere in it."""
    mentions = tables["place_mentions"]
    mentioned = mentions.group_by(name="place").agg(
        aliases=_commonest_first("alias"), mentions=pl.len().cast(pl.Int32), residents=_commonest_first("home_of")
    )
    set_in = scenes.usual(tables).unpivot(list(scenes.PLACES), index=["scene", "words"], value_name="name")
    staged = (
        set_in.unique(["scene", "name"]).group_by("name").agg(pl.col("words").sum(), scenes=pl.len().cast(pl.Int32))
    )
    rows = tables["places"].join(mentioned, on="name", how="left").join(staged, on="name", how="left")
    is_elsewhere = pl.col("mentions").is_null() & pl.col("scenes").is_null() & pl.col("mentioned")  # in another story
    rows = rows.filter(~is_elsewhere).select(
        "name",
        pl.col("aliases").fill_null([]),
        "kind",
        pl.col("mentions").fill_null(0),
        "named",
        pl.coalesce("home_of", "residents").fill_null([]),
        pl.col("scenes", "words").fill_null(0),
    )
    return rows.sort("named", "mentions", "name", descending=[True, True, False])


def _commonest_first(column: str) -> pl.Expr:
    values = pl.col(column).drop_nulls()
    return values.unique(maintain_order=True).sort_by(values.unique_counts(), descending=True, maintain_order=True)


def place_mentions(tables: Tables) -> pl.DataFrame:
    found = with_chapter(tables["place_mentions"], tables["chapters"])
    return found.select("chapter", "start", "end", texts(tables.text, found), "place", "kind", "home_of")


def whereabouts(tables: Tables) -> pl.DataFrame:
    """`spoken` is for what a character says, as opposed to the narration."""
    found = with_chapter(tables["whereabouts"], tables["chapters"])
    found = found.with_columns(
        texts(tables.text, found), spoken=innermost(tables["quotations"], found["start"]).is_not_null()
    )
    return found.select(
        "chapter", "start", "end", "character", "place", "relation", "earlier", "spoken", "confidence", "text"
    )


def occupants(tables: Tables) -> pl.DataFrame:
    """For each named place, who is in its scenes. The places with most words come first, and in each the people."""
    staged = scenes.placed(scenes.usual(tables)).select("words", place="named_place", character="characters")
    words = pl.col("words")
    there = staged.with_columns(in_place=words.sum().over("place")).explode("character")
    there = there.with_columns(anywhere=words.sum().over("character")).drop_nulls()
    found = there.group_by("place", "character").agg(
        pl.col("in_place", "anywhere").first(), words.sum(), scenes=pl.len().cast(pl.Int32)
    )
    found = found.sort("in_place", "place", "words", "character", descending=[True, False, True, False])
    return found.select(
        "place",
        "character",
        "scenes",
        "words",
        of_place=words / pl.col("in_place"),
        of_character=words / pl.col("anywhere"),
    )


def moves(tables: Tables) -> pl.DataFrame:
    """Each character's stays, in order. A stay is a run of scenes in one place, or of words that put them there.

    A scene counts for its named place if it has one. Words count only if they narrate an arrival in a named place.
    """
    staged = scenes.placed(scenes.usual(tables)).explode("characters")
    staged = staged.select("chapter", "start", "end", character="characters", place=pl.coalesce(scenes.PLACES[::-1]))
    named = tables["places"].filter("named")["name"]
    stated = tables.derived(whereabouts).filter(
        ~pl.col("spoken"), ~pl.col("earlier"), pl.col("place").is_in(named.implode()), relation="to"
    )
    rows = pl.concat([staged.with_columns(scenes=1), stated.select(staged.columns).with_columns(scenes=0)]).drop_nulls()
    stays = rows.sort("character", "start", "end", "place").group_by(
        pl.struct("character", "place").rle_id().alias("stay"), maintain_order=True
    )
    found = stays.agg(
        pl.col("character", "place", "chapter", "start").first(), pl.col("end").max(), pl.col("scenes").sum()
    )
    kinds = tables["places"].select("kind", "named", place="name")
    found = found.join(kinds, on="place", how="left").sort("start", "character", "stay")
    return found.select("chapter", "start", "end", "character", "place", "kind", "named", "scenes")


def mobility(tables: Tables, key: str = "character") -> pl.DataFrame:
    """For each `character` or `gender`, the narration's journeys for every thousand mentions in it."""
    narrated = tables.derived(presence.in_narration)
    told = tables.derived(whereabouts).filter(~pl.col("spoken"))
    rows = [
        narrated.select("character", mentions=1),
        told.select("character", "place", journeys=pl.col("relation").is_in(JOURNEYS)),
    ]
    cast = tables["characters"].select(character="name", gender=pl.col("gender").fill_null("unknown"))
    totals = (
        pl.concat(rows, how="diagonal")
        .join(cast, on="character")
        .group_by(key)
        .agg(
            pl.col("gender").first() if key == "character" else pl.col("character").n_unique().alias("characters"),
            pl.col("mentions", "journeys").sum().cast(pl.Int32),
            places=pl.col("place").drop_nulls().n_unique().cast(pl.Int32),
        )
    )
    rate = pl.when(pl.col("mentions") > 0).then(PER_MENTIONS * pl.col("journeys") / pl.col("mentions"))
    return totals.with_columns(mobility=rate).sort("mentions", key, descending=[True, False])
