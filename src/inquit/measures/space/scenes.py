"""Scenes: stretches of one place, time and company, each with one setting."""

import numpy as np
import polars as pl

from inquit.core.schemas import PERSISTENCE
from inquit.core.sections import section_starts
from inquit.core.spans import containing, lookup, texts, with_chapter
from inquit.core.tables import Tables
from inquit.core.views import word_count
from inquit.errors import UsageError
from inquit.measures.space import presence
from inquit.measures.space.passages import SIZE, Thresholds, passages

PLACED = ("domestic", "other")  # the settings of scenes that happen somewhere
SETTINGS = (*PLACED, "summary", "trash")
PLACES = ("place", "named_place")
OPENING_WORDS = 12
COLUMNS = (
    *("scene", "chapter", "start", "end", "setting", *PLACES),
    *("domestic", "passages", "words", "opening", "characters"),
)


def scenes(tables: Tables, persistence: float = PERSISTENCE, size: int = SIZE) -> pl.DataFrame:
    """A row for each scene. Trash, and a passage whose label differs from its scene's setting, stand apart."""
    if not 0.5 <= persistence < 1:
        raise UsageError(f"The persistence is {persistence}.", "Give a number from 0.5 (short scenes) to below 1.")
    sentences = _with_settings(_sentences(tables, persistence, size))
    number = pl.struct("cut", "setting").rle_id().cast(pl.Int32) + 1
    found = sentences.group_by(scene=number, maintain_order=True).agg(
        pl.col("chapter", "start", "setting", *PLACES).first(),
        pl.col("end").last(),
        pl.col("domestic").mean(),
        edit=pl.col("edit").first(),
        passages=((pl.len() + size - 1) // size).cast(pl.Int32),
    )
    found = _with_holders(tables, found)
    text = pl.lit(texts(tables.text, found))
    opening = text.str.slice(0, 30 * OPENING_WORDS).str.extract_all(r"\S+").list.head(OPENING_WORDS).list.join(" ")
    corrected = pl.lit(tables["scene_edits"]["characters"].gather(found["edit"]))
    characters = corrected.fill_null(pl.lit(presence.characters(tables, found)))
    return found.with_columns(words=word_count(text), opening=opening, characters=characters).select(COLUMNS)


def usual(tables: Tables, size: int = SIZE) -> pl.DataFrame:
    """The scenes at the usual persistence, worked out once."""
    return tables.derived(scenes, PERSISTENCE, size)


def placed(found: pl.DataFrame) -> pl.DataFrame:
    """The scenes that are neither summary nor trash."""
    return found.filter(pl.col("setting").is_in(PLACED))


def beginnings(tables: Tables, persistence: float = PERSISTENCE) -> pl.Series:
    """For each sentence, whether a scene begins with it. A corrected scene keeps its extent."""
    starts, edits, breaks = tables["sentences"]["start"].to_numpy(), tables["scene_edits"], tables["scene_breaks"]
    begins = np.zeros(len(starts) + 1, bool)
    begins[starts.searchsorted(section_starts(tables))] = True
    begins[starts.searchsorted(tables["scene_cuts"].filter(pl.col("score") > persistence)["start"])] = True
    begins[:-1] &= containing(edits, starts) < 0
    begins[starts.searchsorted(pl.concat([edits["start"], edits["end"]]))] = True
    begins[starts.searchsorted(breaks["start"])] = breaks["begins"].to_numpy()
    begins[starts.searchsorted(tables["chapters"]["start"])] = True
    return pl.Series(begins[:-1])


def _sentences(tables: Tables, persistence: float, size: int) -> pl.DataFrame:
    """The scored sentences, each with the number of its `cut`, and what the model, a label and an `edit` say of it."""
    sentences = with_chapter(tables["sentences"], tables["chapters"])
    starts, found = sentences["start"], passages(tables, Thresholds(), size)
    rubbish = pl.when(lookup(found, "setting", starts) == "trash").then(pl.lit("trash"))
    sentences = sentences.with_columns(
        *(lookup(tables["settings"], name, starts) for name in ("setting", *PLACES)),
        *(lookup(tables["scene_edits"], name, starts).alias(f"own_{name}") for name in ("setting", "place")),
        cut=beginnings(tables, persistence).cum_sum(),
        domestic=lookup(found, "domestic", starts),
        label=lookup(tables["passage_labels"], "label", starts).fill_null(pl.select(rubbish).to_series()),
        predicted=containing(tables["settings"], starts),
        edit=pl.Series(containing(tables["scene_edits"], starts)).replace(-1, None),
    )
    return sentences.filter(pl.col("domestic").is_not_null() | pl.col("label").is_not_null())


def _with_settings(sentences: pl.DataFrame) -> pl.DataFrame:
    """Each cut takes the answers of the predicted scene that it has most of, or else of its first corrected part."""
    sentences = sentences.with_columns(part_size=pl.len().over("cut", "predicted"), row=pl.int_range(pl.len()))
    chief_row = pl.col("row").get(pl.col("part_size").arg_max()).over("cut")
    sentences = sentences.with_columns(
        pl.col("setting", *PLACES).gather(chief_row),
        pl.col("^own_.*$", "edit").drop_nulls().first().over("cut"),
    )
    by_passages = (
        pl.when(pl.col("domestic").mean().over("cut") > 0.5).then(pl.lit("domestic")).otherwise(pl.lit("other"))
    )
    agrees = (pl.col("label") == "other") & (pl.col("setting") == "summary")  # the paper's "other" takes in summary
    label = pl.when(~agrees.fill_null(False)).then("label")
    sentences = sentences.with_columns(setting=pl.coalesce("own_setting", label, "setting", by_passages))
    return sentences.with_columns(place=pl.coalesce("own_place", "place"))


def _with_holders(tables: Tables, found: pl.DataFrame) -> pl.DataFrame:
    """A corrected named place takes over from any other. Summary and trash have no place at all."""
    holder = pl.lit(lookup(tables["scene_holders"], "named_place", (found["start"] + found["end"]) // 2))
    place, names = pl.col("place"), tables["places"].filter("named")["name"]
    gives_way = holder.is_not_null() & (place.fill_null("").is_in(["", *names]))
    found = found.with_columns(
        place=pl.when(gives_way).then(holder).otherwise(place), named_place=holder.fill_null(pl.col("named_place"))
    )
    return found.with_columns(pl.when(pl.col("setting").is_in(PLACED)).then(pl.col(PLACES).replace("", None)))
