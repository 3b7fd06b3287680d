"""Who is present, and who speaks, at home."""

import numpy as np
import polars as pl

from inquit.core.spans import containing, innermost, parts, texts
from inquit.core.tables import Tables
from inquit.core.views import word_count
from inquit.measures.space.passages import legible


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


def presence(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """A row for each `passage` and `character` who speaks in it, is spoken to, or is referred to by the narration."""
    mentions, spoken = tables["mentions"], speech(tables, found)
    narrated = mentions.with_columns(passage=containing(found, mentions["start"])).filter(
        innermost(tables["quotations"], mentions["start"]).is_null(), pl.col("passage") >= 0
    )
    rows = [
        narrated.select(pl.col("passage").cast(pl.UInt32), "character"),
        spoken.select("passage", character="speaker"),
        spoken.select("passage", character="addressees").explode("character"),
    ]
    return pl.concat(rows).drop_nulls().unique().sort("passage", "character")


def with_character(tables: Tables, found: pl.DataFrame, name: str) -> pl.DataFrame:
    """The passages in which a character is present. They may overlap."""
    sentences = tables["sentences"]
    starts = sentences["start"].gather(presence(tables, sentences).filter(character=name)["passage"]).to_numpy()
    return found.filter(np.searchsorted(starts, found["start"]) < np.searchsorted(starts, found["end"]))


def at_home(tables: Tables, found: pl.DataFrame, key: str = "character") -> pl.DataFrame:
    """Presence and speech in domestic passages, for each `character` or each `gender`.

    `presence_at_home` is the share of their own presence that is at home, and `of_home_presence` their share
    of everybody's presence at home. The same two are given for speech, in words.
    """
    found = legible(found)
    home = found.with_row_index("passage").select("passage", home=pl.col("setting") == "domestic")
    present = presence(tables, found).with_columns(passages=1, words=0)
    spoken = speech(tables, found).select("passage", character="speaker", passages=0, words="words")
    cast = tables["characters"].select(character="name", gender=pl.col("gender").fill_null("unknown"))
    rows = pl.concat([present, spoken]).join(home, on="passage").join(cast, on="character")
    amounts = pl.col("passages", "words")
    about = pl.col("gender").first() if key == "character" else pl.col("character").n_unique().alias("characters")
    totals = rows.group_by(key).agg(about, amounts.sum(), amounts.filter("home").sum().name.suffix("_at_home"))
    return home_shares(totals).sort("passages", key, descending=[True, False])


def home_shares(totals: pl.DataFrame) -> pl.DataFrame:
    """The shares that follow from `passages`, `words` and how many of each are at home."""
    shares: dict[str, pl.Expr] = {}
    for name, amount in (("presence", "passages"), ("speech", "words")):
        home = pl.col(f"{amount}_at_home")
        shares |= {f"{name}_at_home": home / pl.col(amount), f"of_home_{name}": home / home.sum()}
    return totals.with_columns(**{name: share.fill_nan(None) for name, share in shares.items()})
