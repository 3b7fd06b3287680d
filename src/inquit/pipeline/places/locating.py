"""Which of the places that are mentioned in a scene, or shortly before it, is the one where it is set."""

import polars as pl

from inquit.core.spans import lookup
from inquit.english import places as english
from inquit.pipeline.places.linear import Linear, Models
from inquit.pipeline.places.reading import Reading

LOOK_BACK = 12_000  # characters before a scene in which its place may have been given
FADING = 600  # characters over which the weight of a mention falls, from the scene's start in either direction
OPEN = ("outdoors", "street", "vehicle")  # a scene at home is in none of these, though it may have a street for address
KEY = ["scene", "place", "owned_by"]
USES = ("inside", "inwards", "outwards", "stated", "acts", "part", "remote", "indefinite", "plural")


def candidates(reading: Reading, scenes: pl.DataFrame) -> pl.DataFrame:
    """A row for each `scene` and each place that it could be in, with the `place_mention` nearest to its start.

    `scenes` has the chance that each is `domestic`. The columns from `kind` on are features.
    """
    uses = _uses(reading)
    story_start = lookup(reading.tables["stories"], "start", scenes["start"])
    earliest = pl.select(pl.max_horizontal(scenes["start"] - LOOK_BACK, story_start)).to_series()
    reach = scenes.select(
        "domestic",
        scene=pl.int_range(pl.len()),
        scene_start="start",
        scene_end="end",
        use=pl.int_ranges(
            pl.lit(uses["start"].search_sorted(earliest)), pl.lit(uses["start"].search_sorted(scenes["end"]))
        ),
    )
    pairs = reach.explode("use").drop_nulls("use")
    pairs = pairs.hstack(uses[pairs["use"]]).with_columns(offset=pl.col("start") - pl.col("scene_start"))

    offset, told = pl.col("offset"), ~pl.col("quoted")
    nearness = 1 / (1 + offset.abs() / FADING)
    within, before = told & (offset >= 0), told & (offset < 0)
    counts = {
        "told": within,
        "spoken": ~told & (offset >= 0),
        "early": within * nearness,
        "late": within / (1 + (pl.col("scene_end") - pl.col("start")) / FADING),
        "told_before": before * nearness,
        "spoken_before": (~told & (offset < 0)) * nearness,
        **{name: within & pl.col(name) for name in USES},
        **{f"early_{name}": (within & pl.col(name)) * nearness for name in USES[:4]},
        **{f"before_{name}": (before & pl.col(name)) * nearness for name in USES[:4]},
    }
    pairs = pairs.with_columns(**{name: count.cast(pl.Float64) for name, count in counts.items()})
    found = (
        pairs.sort("scene", offset < 0, offset.abs())
        .group_by(KEY, maintain_order=True)
        .agg(
            pl.col("start").first().alias("place_mention"),
            pl.col("kind", "named", "owned", "listed", "frequency", "domestic").first(),
            pl.col(list(counts)).sum(),
        )
    )
    at_home = 2 * pl.col("domestic") - 1
    is_homely = pl.col("kind").is_in(["room", "dwelling"])
    return found.with_columns(
        pl.col(list(counts)).sqrt(),
        homely_fit=pl.when(is_homely).then(at_home).otherwise(0),
        other_fit=pl.when(is_homely | (pl.col("kind") == "town")).then(0).otherwise(at_home),
        is_told=pl.col("told") > 0,
        rivals=(pl.col("told") > 0).sum().over("scene").log1p(),
    )


def candidate_features(found: pl.DataFrame) -> pl.DataFrame:
    return found.drop(*KEY, "place_mention")


def _uses(reading: Reading) -> pl.DataFrame:
    """The mentions that say which place is meant, with how each is used."""
    words, places = reading.words, reading.places
    place = words[places["row"]]
    verb = words[place["verb"]]
    governor = place["preposition"].fill_null(verb["word"])
    is_there = reading.statements.filter(pl.col("relation").is_in(["in", "to", "through"]))
    owners = reading.people.select(owner="start", owned_by="character")
    uses = places.with_columns(
        quoted=place["quoted"],
        inside=governor.is_in(english.INSIDE),
        inwards=governor.is_in(english.INWARDS),
        outwards=governor.is_in(english.OUTWARDS),
        stated=pl.col("start").is_in(is_there["place_mention"].implode()),
        acts=verb["event"],
        part=place["dep"] == "compound",
        remote=verb["perfect"] | verb["supposed"] | verb["negated"],
        indefinite=words["word"].gather((places["first"] - 1).clip(0)).is_in(english.INDEFINITE),
        listed=place["word"].is_in(list(english.KIND_OF_NOUN)),
        plural=place["xpos"] == "NNS",
        frequency=pl.len().over("place").log(),
    ).join(owners, on="owner", how="left", maintain_order="left")
    uses = uses.with_columns(owned=pl.col("owned_by").is_not_null())
    return uses.filter(pl.col("owned") | ~pl.col("place").is_in(english.UNSPECIFIC))


def with_places(reading: Reading, scenes: pl.DataFrame, models: Models) -> pl.DataFrame:
    """The scenes, each with a mention of its place and of a named place that holds it, where one is likely enough."""
    found = candidates(reading, scenes)
    is_in_the_open = pl.col("kind").is_in(OPEN) & ~(pl.col("named") & (pl.col("kind") == "street"))
    found = found.filter((pl.col("domestic") <= 0.5) | ~is_in_the_open)
    chosen = {
        "place_mention": _likeliest(found, models["place"], scenes.height),
        "named_mention": _likeliest(found.filter("named"), models["named_place"], scenes.height),
    }
    has_setting = pl.col("setting") != "summary"
    return scenes.with_columns(**{name: pl.when(has_setting).then(mention) for name, mention in chosen.items()})


def _likeliest(found: pl.DataFrame, model: Linear, scenes: int) -> pl.Series:
    scored = found.with_columns(score=model.scores(candidate_features(found))[:, 0]).filter(pl.col("score") > 0)
    best = scored.sort("score", descending=True, maintain_order=True).unique("scene", keep="first")
    return pl.repeat(None, scenes, dtype=pl.Int32, eager=True).scatter(best["scene"], best["place_mention"])
