"""Who is present, and who speaks, at home."""

import numpy as np
import polars as pl

from inquit.core.spans import containing, cut_to, innermost, lookup, parts, texts
from inquit.core.tables import Tables
from inquit.core.views import word_count
from inquit.measures.space import presence, scenes


def speech(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """Speech cut at the edges of the disjoint passages: `passage`, `speaker`, `addressees` and `words`."""
    quotations = tables["quotations"]
    edges = [spans.select("start", "end").to_numpy().ravel() for spans in (parts(quotations), found)]
    cuts = np.unique(np.concatenate(edges))
    pieces = pl.DataFrame({"start": cuts[:-1], "end": cuts[1:]})
    pieces = pieces.with_columns(id=innermost(quotations, pieces["start"]), passage=containing(found, pieces["start"]))
    spoken = pieces.filter(pl.col("passage") >= 0).join(
        quotations.filter(medium="speech").select("id", "speaker", "addressees"), on="id"
    )
    spoken = spoken.with_columns(texts(tables.text, spoken)).with_columns(words=word_count(pl.col("text")))
    return spoken.filter(pl.col("words") > 0).select(
        pl.col("passage").cast(pl.UInt32), "speaker", "addressees", "words"
    )


def sightings(tables: Tables) -> pl.DataFrame:
    """The signs of presence, without those of anybody whom their scene does not have."""
    found, cut = tables.derived(presence.signs), scenes.usual(tables)
    if cut.is_empty():
        return found
    present = cut.select("scene", character="characters").explode("character")
    in_scenes = found.with_columns(lookup(cut, "scene", found["start"]))
    return in_scenes.join(present, on=["scene", "character"], how="semi", maintain_order="left")


def with_present(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """The passages, which may overlap, each with the `characters` who are seen to be there."""
    seen = tables.derived(sightings).select("start", "end", "character")
    seen = cut_to(seen, tables["sentences"]).sort("start")
    bounds = [pl.lit(seen["start"].search_sorted(found[edge])) for edge in ("start", "end")]
    rows = found.with_columns(characters=pl.int_ranges(*bounds)).with_row_index("passage")
    pairs = rows.select("passage", "characters").explode("characters").drop_nulls()
    lists = (
        pairs.with_columns(characters=seen["character"].gather(pairs["characters"])).unique().group_by("passage").all()
    )
    joined = rows.drop("characters").join(lists, on="passage", how="left", maintain_order="left")
    return joined.drop("passage").with_columns(pl.col("characters").fill_null([]))


def at_home(tables: Tables, units: pl.DataFrame, key: str = "character") -> pl.DataFrame:
    """Presence and speech at home, for each `character` or each `gender`.

    The `units` are scenes or passages, each with its `setting`, its `characters` and its length in `passages`.
    `presence_at_home` is the share of their own presence that is at home, and `of_home_presence` their share
    of everybody's presence at home. The same two are given for speech, in words.
    """
    numbered = units.with_row_index("passage")
    present = numbered.select("passage", "passages", character="characters", words=0).explode("character")
    spoken = speech(tables, units).select("passage", character="speaker", passages=0, words="words")
    cast = tables["characters"].select(character="name", gender=pl.col("gender").fill_null("unknown"))
    rows = pl.concat([present, spoken], how="diagonal_relaxed").join(cast, on="character")
    rows = rows.join(numbered.select("passage", "setting"), on="passage")
    amounts, setting = pl.col("passages", "words"), pl.col("setting")
    totals = rows.group_by(key).agg(
        pl.col("gender").first() if key == "character" else pl.col("character").n_unique().alias("characters"),
        amounts.sum(),
        amounts.filter(setting == "domestic").sum().name.suffix("_at_home"),
        undecided=(pl.col("passages").filter(setting == "ambiguous").sum() / pl.col("passages").sum()).fill_nan(None),
    )
    ordered = home_shares(totals).select(pl.exclude("undecided"), "undecided")
    return ordered.sort("passages", key, descending=[True, False])


def home_shares(totals: pl.DataFrame) -> pl.DataFrame:
    """The shares that follow from `passages`, `words` and how many of each are at home."""
    shares: dict[str, pl.Expr] = {}
    for name, amount in (("presence", "passages"), ("speech", "words")):
        home = pl.col(f"{amount}_at_home")
        shares |= {f"{name}_at_home": home / pl.col(amount), f"of_home_{name}": home / home.sum()}
    return totals.with_columns(**{name: share.fill_nan(None) for name, share in shares.items()})
