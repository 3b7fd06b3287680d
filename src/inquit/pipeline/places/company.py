"""Who is in each scene, from the signs of them in it and in the scenes on each side."""

import polars as pl

from inquit.core.spans import containing
from inquit.pipeline.places.clues import Clues
from inquit.pipeline.places.linear import squashed

KEY = ["scene", "character"]
SHOWING = ("named", "meant", "tagged", "speaks", "hears", "called")
JUDGED = ("named", "meant", "hears")  # the signs that get a chance; the others are sure
FADING = 500  # characters from the edge of a scene at which a sign counts half for the scene beyond


def candidates(clues: Clues, scenes: pl.DataFrame) -> pl.DataFrame:
    """A row for each `scene` and each `character` of whom it has a sign. The other columns are features."""
    own = _in_own_scene(clues, scenes)
    beside = pl.col("share", "shows", "best_shows")
    last = own.select(pl.col("scene") + 1, "character", beside.name.prefix("last_"), last_edge="best_late")
    following = own.select(pl.col("scene") - 1, "character", beside.name.prefix("next_"), next_edge="best_early")
    found = own.join(last, on=KEY, how="left").join(following, on=KEY, how="left").fill_null(0).sort(KEY)
    facts = scenes.select(
        "link",
        pl.col("summary").clip(upper_bound=0.5),  # so that summary has its people, should it be given a setting
        next_link=pl.col("link").shift(-1, fill_value=0),
        length=pl.col("end") - pl.col("start"),
    )
    narrators = clues.reading.tables["narrators"]["character"]
    sureness = pl.col("best_shows") ** 2
    return found.hstack(facts[found["scene"]]).with_columns(
        carried=pl.col("last_edge") * pl.col("link"),
        carried_back=pl.col("next_edge") * pl.col("next_link"),
        narrates=pl.col("character").is_in(narrators.implode()),
        others=sureness.sum().over("scene") - sureness,
        rank=pl.col("shows").rank("min", descending=True).over("scene"),
        talk=(pl.col("tagged") + pl.col("speaks")).sum().over("scene"),
    )


def _signs(clues: Clues, scenes: pl.DataFrame) -> pl.DataFrame:
    return clues.signs.with_columns(scene=containing(scenes, clues.signs["start"])).filter(pl.col("scene") >= 0)


def _in_own_scene(clues: Clues, scenes: pl.DataFrame) -> pl.DataFrame:
    signs = _signs(clues, scenes)
    edges = scenes[signs["scene"]]
    weight, how = pl.col("weight"), pl.col("how")
    shows = weight * how.is_in(SHOWING)
    signs = signs.with_columns(
        **{name: weight * (how == name) for name in (*SHOWING, "spoken_of")},
        doubted=(1 - weight) * how.is_in(["named", "meant"]),
        shows=shows,
        early=shows / (1 + (pl.col("start") - edges["start"]) / FADING),
        late=shows / (1 + (edges["end"] - pl.col("start")) / FADING),
    )
    own = signs.group_by(KEY, maintain_order=True).agg(
        pl.col(*SHOWING, "spoken_of", "doubted", "shows").sum(),
        pl.col(*SHOWING, "shows", "early", "late").max().name.prefix("best_"),
    )
    own = own.filter(pl.col("shows") > 0)
    return own.with_columns(share=pl.col("shows") / (pl.col("shows").sum().over("scene") + 1))


def features(found: pl.DataFrame) -> pl.DataFrame:
    return squashed(found.drop(KEY))


def with_chances(clues: Clues, scenes: pl.DataFrame) -> pl.DataFrame:
    """Each `scene` and `character`, with their `share` of its signs and the `chance` that they are there."""
    found = candidates(clues, scenes)
    return found.select(*KEY, "share", chance=clues.models["company"].chances(features(found)))


def presence(clues: Clues, scenes: pl.DataFrame, company: pl.DataFrame) -> pl.DataFrame:
    """Rows of `presence`. The best sign of somebody in a scene has the chance that they are there, and others less."""
    signs = _signs(clues, scenes).filter(pl.col("how").is_in(JUDGED)).join(company, on=KEY, maintain_order="left")
    weight = pl.col("weight") + 1e-6
    signs = signs.with_columns(pl.col("chance") * weight / weight.max().over(KEY))
    return signs.group_by("start", maintain_order=True).agg(pl.col("end").first(), pl.col("chance").max())
