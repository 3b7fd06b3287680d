"""Which place a scene is set in: one that it mentions, one that it carries on, or one where its company often is."""

import polars as pl

from inquit.core.schemas import PLACE_KINDS
from inquit.core.spans import containing, lookup
from inquit.english import places as english
from inquit.pipeline.places import tracking
from inquit.pipeline.places.clues import Clues
from inquit.pipeline.places.linear import squashed

KEY = ["scene", "key"]
NEAR, FAR = 3, 25  # scenes on each side from which any place may be taken, and from which a home or a name may
FADING = 600  # characters from an edge of its scene at which a mention counts half
HALF_LIFE = 15_000  # characters between two scenes at which one counts half for the other
FAINT = 0.1  # a noun with less chance of being here says nothing of a distant scene
CLOSE = 6_000  # the same, for the scenes that are around one another
LEAST, LEAST_NAMED = 0.12, 0.15  # the chances below which a scene has no place, and no named place
EVIDENT = 0.25  # the chance of being here at which a mention may make a name its scene's place by itself


def candidates(clues: Clues, scenes: pl.DataFrame, company: pl.DataFrame, holders: pl.DataFrame) -> pl.DataFrame:
    """A row for each `scene` and the `key` of each place that it could be in, with a `place_mention` of that.

    The other columns, but for `kind`, are features. `scenes` has its settings, `company` is as `company.with_chances`
    gives it, and `holders` as `tracking.holders` does.
    """
    mentions = _mentions(clues, scenes)
    neighbours = _neighbours(clues, scenes, company)
    found = _gathered(_in_own_scene(mentions, scenes), neighbours)
    found = found.join(_facts(mentions), on="key", maintain_order="left")
    found = found.join(_residents_there(mentions, company, neighbours), on=KEY, how="left", maintain_order="left")
    found = found.join(holders.select(*KEY, holds="chance"), on=KEY, how="left", maintain_order="left").fill_null(0)
    found = found.hstack(scenes.select("domestic", "link")[found["scene"]])

    is_homely = pl.col("is_room") | pl.col("is_dwelling")
    fit = pl.when(is_homely).then("domestic").otherwise(1 - pl.col("domestic"))
    evidence = pl.sum_horizontal(pl.col("own_told").sqrt(), "own_best", "carried", "last_heading", pl.col("alike") / 2)
    found = found.with_columns(
        fit=fit, overall=fit * evidence, holding_house=pl.col("holds") * pl.col("is_dwelling") * fit
    )
    contested = pl.col("own_best", "own_early", "carried", "recent", "alike", "overall")
    shared = pl.col("overall", "alike_often")
    return found.with_columns(
        (contested - contested.max().over("scene")).name.suffix("_lag"),
        (shared / (shared.sum().over("scene", "named", "is_dwelling") + 0.1)).name.suffix("_share"),
    )


def _mentions(clues: Clues, scenes: pl.DataFrame) -> pl.DataFrame:
    """The mentions that say which place is meant, each with its `scene`."""
    found = clues.places.filter("specific")
    return found.with_columns(scene=containing(scenes, found["start"])).filter(pl.col("scene") >= 0)


def _in_own_scene(mentions: pl.DataFrame, scenes: pl.DataFrame) -> pl.DataFrame:
    """For each scene and each place that it mentions, how it does."""
    here, quoted, edges = pl.col("here"), pl.col("quoted"), scenes[mentions["scene"]]
    near_end = 1 / (1 + (edges["end"] - pl.col("start")) / FADING)
    weighed = mentions.with_columns(
        early=here / (1 + (pl.col("start") - edges["start"]) / FADING),
        late=here * near_end,
        heading=pl.col("next") * near_end,
        told=here * ~quoted,
        said=here * quoted,
        staying=(here + pl.col("next")) * ~quoted,
        lasting=pl.col("named")
        | ((pl.col("owned_by").is_not_null() | (pl.col("kind") == "dwelling")) & (here > FAINT)),
    )
    return weighed.group_by(KEY, maintain_order=True).agg(
        pl.col("early", "late", "heading", "lasting").max(),
        pl.col("told", "said", "staying").sum(),
        best=here.max(),
        spoken=quoted.sum(),
        count=pl.len(),
        place_mention=pl.col("start").first(),
    )


def _neighbours(clues: Clues, scenes: pl.DataFrame, company: pl.DataFrame) -> pl.DataFrame:
    """Each `scene` with each `other` of its story that is a few steps away.

    `chain` is the chance that nothing between them moved the scene, and `likeness` is of their company and setting.
    """
    facts = scenes.select(
        "start",
        "domestic",
        scene=pl.int_range(pl.len()),
        moves=-pl.col("link").clip(0.01).log().cum_sum(),
        story=lookup(clues.reading.tables["stories"], "story", scenes["start"]).fill_null(0),
    )
    pairs = facts.join(pl.select(step=pl.int_range(-FAR, FAR + 1)), how="cross")
    pairs = pairs.with_columns(other=pl.col("scene") + pl.col("step"))
    pairs = pairs.join(facts.rename({"scene": "other"}), on=["other", "story"], suffix="_other")
    pairs = pairs.join(_shared_company(pairs, company), on=["scene", "other"], how="left")

    def gap(name: str) -> pl.Expr:
        return (pl.col(name) - pl.col(f"{name}_other")).abs()

    return pairs.select(
        "scene",
        "other",
        "step",
        chain=(-gap("moves")).exp(),
        closeness=1 / (1 + (gap("start") / CLOSE) ** 2),
        recency=1 / (1 + gap("start") / HALF_LIFE),
        likeness=pl.col("shared").fill_null(0) ** 2 * (1 - gap("domestic")),
    )


def _shared_company(pairs: pl.DataFrame, company: pl.DataFrame) -> pl.DataFrame:
    """For each `scene` and `other`, the cosine of their companies."""
    chance = pl.col("chance")
    there = company.filter(chance > 0.3).select("scene", "character", chance / (chance**2).sum().over("scene").sqrt())
    both = pairs.select("scene", "other").join(there, on="scene")
    both = both.join(there.rename({"scene": "other", "chance": "chance_other"}), on=["other", "character"])
    return both.group_by("scene", "other").agg(shared=(chance * pl.col("chance_other")).sum())


def _gathered(own: pl.DataFrame, neighbours: pl.DataFrame) -> pl.DataFrame:
    """For each scene and each place, what the scene and its neighbours say of the place."""
    step, best = pl.col("step"), pl.col("best")
    reached = neighbours.join(own.rename({"scene": "other"}), on="other")
    reached = reached.filter((step.abs() <= NEAR) | pl.col("lasting"))
    in_own = pl.col("best", "told", "early", "late", "heading", "spoken", "said", "count")
    evidence = reached.sort("scene", step.abs(), "step", "place_mention").select(
        *KEY,
        "place_mention",
        (in_own * (step == 0)).name.prefix("own_"),
        (pl.col("best", "late", "heading") * (step == -1)).name.prefix("last_"),
        next_best=best * (step == 1),
        carried=best * pl.col("chain") * (step < 0),
        carried_back=best * pl.col("chain") * (step > 0),
        recent=best * pl.col("recency") * (step < 0),
        coming=best * pl.col("recency") * (step > 0),
        alike=best * pl.col("likeness") * pl.col("recency") * (step != 0),
        around=pl.col("staying") * pl.col("closeness"),
        spoken_around=pl.col("spoken") * pl.col("closeness"),
        familiar=pl.col("staying") * pl.col("likeness") * pl.col("recency"),
        alike_often=pl.col("told").sqrt() * pl.col("likeness") * (step != 0),
    )
    totals = pl.exclude(*KEY, "place_mention").sum()
    return evidence.group_by(KEY, maintain_order=True).agg(pl.col("place_mention").first(), totals)


def _facts(mentions: pl.DataFrame) -> pl.DataFrame:
    """What holds of each place in the whole book."""
    facts = mentions.group_by("key").agg(pl.col("named", "kind", "word", "owned_by").first(), pl.col("here").mean())
    return facts.select(
        "key",
        "kind",
        "named",
        usually_here="here",
        owned=pl.col("owned_by").is_not_null(),
        listed=pl.col("word").is_in(list(english.KIND_OF_NOUN)),
        **{f"is_{kind}": pl.col("kind") == kind for kind in PLACE_KINDS},
    )


def _residents_there(mentions: pl.DataFrame, company: pl.DataFrame, neighbours: pl.DataFrame) -> pl.DataFrame:
    """For each scene and each place, how much of the scene, and of those around it, is of people who live there."""
    homes = mentions.select("key", character="home_of").drop_nulls().unique()
    there = homes.join(company, on="character").group_by(KEY)
    own = there.agg(resident=pl.col("chance").max(), resident_share=pl.col("share").sum())
    weights = neighbours.select("scene", "other", pl.col("closeness") / pl.col("closeness").sum().over("scene"))
    near = weights.filter(pl.col("closeness") > 0.01).join(own.rename({"scene": "other"}), on="other")
    around = near.group_by(KEY).agg(resident_around=(pl.col("resident_share") * pl.col("closeness")).sum())
    return around.join(own, on=KEY, how="left")


def features(found: pl.DataFrame) -> pl.DataFrame:
    return squashed(found.drop(*KEY, "kind", "place_mention"))


def with_places(clues: Clues, scenes: pl.DataFrame, company: pl.DataFrame) -> pl.DataFrame:
    """The scenes, each with a mention of its place and of a named place that holds it, where one is likely enough."""
    named = tracking.holders(clues, scenes, company)
    found = candidates(clues, scenes, company, named)
    found = found.with_columns(chance=clues.models["place"].chances(features(found)))
    holders = _likeliest(named, LEAST_NAMED, scenes)
    is_holder = pl.col("key").eq_missing(holders["key"].gather(found["scene"]))
    is_shown = ~pl.col("named") | (pl.col("own_best") > EVIDENT) | is_holder
    places = _likeliest(found.filter(is_shown), LEAST, scenes)
    return scenes.with_columns(place_mention=places["place_mention"], named_mention=holders["place_mention"])


def _likeliest(found: pl.DataFrame, least: float, scenes: pl.DataFrame) -> pl.DataFrame:
    """For each scene, the `key` and `place_mention` of its best candidate.

    A home is not in the open, but may have an address.
    """
    kind = pl.col("kind")
    is_open = kind.is_in(["outdoors", "vehicle"]) | ((kind == "street") & ~pl.col("named"))
    is_possible = pl.when(setting="domestic").then(~is_open).otherwise(pl.col("setting") != "summary")
    found = found.with_columns(scenes["setting"].gather(found["scene"]))
    likely = found.filter(is_possible, pl.col("chance") > least)
    best = likely.sort("chance", descending=True, maintain_order=True).unique("scene", keep="first")
    every = pl.select(scene=pl.int_range(scenes.height))
    return every.join(best.select(*KEY, "place_mention"), on="scene", how="left", maintain_order="left")
