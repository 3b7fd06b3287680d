"""Who is there: whoever speaks, is spoken to, or acts or is placed there in the narration's present."""

import polars as pl

from inquit.core.spans import containing, innermost, lookup, parts
from inquit.core.tables import Tables

LIKELY = 0.45  # the chance above which a sign puts somebody in its scene
GUESSED = 0.2  # the chance of a guessed addressee that the model of scenes has not judged


def in_narration(tables: Tables) -> pl.DataFrame:
    """The mentions that are in no quotation."""
    mentions = tables["mentions"]
    return mentions.filter(innermost(tables["quotations"], mentions["start"]).is_null())


def signs(tables: Tables) -> pl.DataFrame:
    """Each span that may show a `character` to be there, `how` it does, and the `chance` that it does.

    Letters and messages show nobody, nor does speech that is only repeated inside another's. A mention that
    the model has not judged is one that somebody has added, and counts.
    """
    chances = tables["presence"].select("start", "chance")
    narrated = tables.derived(in_narration).join(chances, on="start", how="left")
    speech = (
        tables["quotations"]
        .filter(medium="speech", depth=0)
        .join(chances, on="start", how="left", maintain_order="left")
    )
    found = [
        narrated.select("start", "end", "character", pl.col("chance").fill_null(1), how=pl.lit("narrated")),
        parts(speech.select("depth", "parts", "speaker")).select(
            "start", "end", character="speaker", chance=1, how=pl.lit("speaks")
        ),
        _spoken_to(speech, tables["mentions"].filter(kind="name")),
    ]
    return pl.concat(found, how="diagonal_relaxed").drop_nulls("character").sort("start", "character")


def _spoken_to(speech: pl.DataFrame, names: pl.DataFrame) -> pl.DataFrame:
    """An addressee is sure if the speech names them or somebody has given them."""
    heard = speech.select("id", "start", "end", "source", "chance", character="addressees").explode("character")
    named = names.select("character", id=lookup(speech, "id", names["start"]), is_named=True).unique()
    is_sure = pl.col("is_named").fill_null(False) | (pl.col("source") != "model")
    chance = pl.when(is_sure).then(1).otherwise(pl.col("chance").fill_null(GUESSED))
    return heard.join(named, on=["id", "character"], how="left").select(
        "start", "end", "character", chance=chance, how=pl.lit("spoken to")
    )


def characters(tables: Tables, scenes: pl.DataFrame) -> pl.Series:
    """For each scene, those of whom it has a likely sign, the most present first.

    Summary happens nowhere, so it has only those who speak or are spoken to.
    """
    found = tables.derived(signs)
    found = found.with_columns(scene=containing(scenes, found["start"])).filter(pl.col("scene") >= 0)
    setting = scenes["setting"].gather(found["scene"])
    found = found.filter(setting != "trash", (setting != "summary") | (pl.col("how") != "narrated"))
    people = found.group_by("scene", "character").agg(best=pl.col("chance").max(), weight=pl.col("chance").sum())
    people = people.filter(pl.col("best") > LIKELY).sort("weight", "character", descending=[True, False])
    lists = people.group_by("scene").agg(characters="character")
    rows = pl.select(scene=pl.int_range(scenes.height)).join(lists, on="scene", how="left", maintain_order="left")
    return rows["characters"].fill_null([])
