"""Entities, supersenses and quotes as ranges of tokens, whose ends are inclusive."""

import numpy as np
import polars as pl

from inquit.core import views
from inquit.core.marks import with_marks
from inquit.core.spans import innermost, parts
from inquit.core.tables import Tables
from inquit.readers.annotated.booknlp import NARRATOR

LONGEST_PHRASE = 12  # tokens
MODIFIERS = frozenset({"det", "predet", "poss", "amod", "compound", "nummod", "nmod", "advmod"})
LINKS = frozenset({"case", "punct", "cc", "conj"})  # as in "Ruth's", and "kind, old"
PROPS = {"name": "PROP", "pronoun": "PRON"}


def character_ids(tables: Tables) -> dict[str, int]:
    """0 is the narrator who tells most, as in BookNLP. The others follow, most mentioned first."""
    told = tables["narrators"].drop_nulls().group_by("character").agg(length=(pl.col("end") - pl.col("start")).sum())
    ids = dict.fromkeys(told.sort("length", "character")["character"].tail(1), NARRATOR)
    others = [name for name in tables.derived(views.characters)["name"] if name not in ids]
    return ids | {name: number for number, name in enumerate(others, NARRATOR + 1)}


def supersenses(tokens: pl.DataFrame) -> pl.DataFrame:
    return _with_words(_runs(tokens["sense"]), tokens)


def entities(tables: Tables, tokens: pl.DataFrame, ids: dict[str, int]) -> pl.DataFrame:
    """The book's mentions, and whatever else the tagger found. Outside the cast, only equal names share an id."""
    people = _ranges(tables["mentions"], tokens).select(
        "first",
        "last",
        id=pl.col("character").replace_strict(ids, default=None, return_dtype=pl.Int64),
        prop=pl.col("kind").replace_strict(PROPS, default="NOM"),
        cat=pl.lit("PER"),
    )
    label = pl.col("label").str.split("-")
    tagged = _runs(tokens["entity"]).select("first", "last", prop=label.list.last(), cat=label.list.first())
    people = _with_modifiers(people, tokens)
    begun = np.searchsorted(people["first"].sort(), tagged["last"], "right")
    covered = begun > np.searchsorted(people["last"].sort(), tagged["first"])
    is_thing_described = (pl.col("cat") != "PER") & (pl.col("prop") == "NOM")
    others = tagged.filter(~pl.Series(covered) | is_thing_described)
    people = people.filter(pl.col("id").is_not_null() | (pl.col("prop") != "PROP"))  # a name that is nobody's
    found = pl.concat([people, others], how="diagonal_relaxed").unique(["first", "last"], keep="first")
    found = _with_words(found.sort("first", "last"), tokens)
    key = (
        pl.when(pl.col("prop") == "PROP")
        .then(pl.concat_str("cat", "text"))
        .otherwise(pl.format("{}-{}", "first", "last"))
    )
    unnumbered = pl.when(pl.col("id").is_null()).then(key)
    new_id = unnumbered.rank("dense") + len(ids)
    return found.with_columns(pl.col("id").fill_null(new_id))


def _with_modifiers(people: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """Our mention is a noun alone, and BookNLP's is its phrase: "her father", "the old miller"."""
    heads, relations = tokens["head"].to_list(), tokens["dep"].to_list()

    def phrase_start(first: int, last: int) -> int:
        for row in range(first - 1, max(first - LONGEST_PHRASE, -1), -1):
            hangs_inside = row < heads[row] <= last and relations[row] in MODIFIERS
            is_inside = relations[row] in LINKS and first - row <= 2  # It counts if a modifier comes before it.
            if hangs_inside:
                first = row
            elif not is_inside:
                break
        return first

    rows = people.select("first", "last", "prop").iter_rows()
    starts = [phrase_start(first, last) if prop == "NOM" else first for first, last, prop in rows]
    return people.with_columns(first=pl.Series(starts, dtype=people["first"].dtype))


def quotes(tables: Tables, tokens: pl.DataFrame, found: pl.DataFrame, ids: dict[str, int]) -> pl.DataFrame:
    """Each part of each outermost quotation, with its marks and the speaker's mention nearest to its tag."""
    outermost = tables["quotations"].filter(pl.col("depth") == 0)
    spoken = with_marks(tables.text, parts(outermost.select("speaker", "cue_start", "cue_end", "depth", "parts")))
    spoken = _ranges(spoken.with_columns(start="outer_start", end="outer_end"), tokens).with_columns(
        id=pl.col("speaker").replace_strict(ids, default=None, return_dtype=pl.Int64),
        at=((pl.col("cue_start") + pl.col("cue_end")) // 2).fill_null(pl.col("start")).cast(pl.Int64),
    )
    middle = (tokens["start"].gather(found["first"]) + tokens["end"].gather(found["last"])) // 2
    mentions = found.select("id", at=middle.cast(pl.Int64), mention_first="first", mention_last="last", phrase="text")
    mentions = mentions.with_columns(spoken=innermost(outermost, middle).is_not_null())
    usable = mentions.filter(~pl.col("spoken") | pl.col("spoken").all().over("id")).sort("at")
    linked = spoken.sort("at").join_asof(usable, on="at", by="id", strategy="nearest", check_sortedness=False)
    return _with_words(linked.sort("first"), tokens)


def _ranges(spans: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """The spans that touch a token, with the `first` and `last` that they touch."""
    first = np.searchsorted(tokens["end"], spans["start"], "right")
    last = np.searchsorted(tokens["start"], spans["end"]) - 1
    return spans.with_columns(first=first, last=last).filter(pl.col("first") <= pl.col("last"))


def _runs(labels: pl.Series) -> pl.DataFrame:
    """The spans that BIO labels mark. One goes on where only its form changes, as from PER-NOM to PER-PROP."""
    label = pl.col("tag").str.slice(2)
    category = label.str.split("-").list.first()
    begins = pl.col("tag").str.starts_with("B") | category.ne_missing(category.shift())
    rows = labels.to_frame("tag").with_columns(row=pl.int_range(pl.len()), label=label, run=begins.cum_sum())
    runs = rows.filter(pl.col("tag") != "O").group_by("run", maintain_order=True)
    return runs.agg(pl.col("label").last(), first=pl.col("row").min(), last=pl.col("row").max()).drop("run")


def _with_words(ranges: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    words = tokens["word"].to_list()
    joined = [" ".join(words[first : last + 1]) for first, last in ranges["first", "last"].iter_rows()]
    return ranges.with_columns(text=pl.Series(joined, dtype=pl.String))
