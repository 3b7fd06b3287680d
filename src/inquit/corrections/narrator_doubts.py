"""The questions about who tells: a nameless "I", and a stretch whose narrator is unsure."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from inquit.core.people import UNSURE_NARRATOR
from inquit.core.spans import containing, innermost
from inquit.core.stories import is_collection, story_at
from inquit.core.tables import Tables
from inquit.core.tellings import tellings
from inquit.corrections.answered import Question
from inquit.corrections.asking import Doubt, cast_doubt, weights
from inquit.english.address import is_vocative
from inquit.measures.chapter_labels import as_title

MOST_CANDIDATES = 5
LEAST_CHANCE = 0.1
FEW_CALLS = 5  # so many halve the chance: one may be an oath, or a call to somebody else


def narrator_doubts(tables: Tables) -> Iterator[Doubt]:
    told = tables.derived(tellings).drop_nulls("character").with_columns(length=pl.col("end") - pl.col("start"))
    told = told.with_columns(share=pl.col("length") / pl.col("length").sum().over("character"))
    has_names = pl.col("name").is_in(tables["names"]["character"].drop_nulls().implode())
    nameless = tables["characters"].filter(~pl.col("named"), ~has_names)["name"].to_list()
    for (name,), own in told.filter(pl.col("character").is_in(nameless)).group_by("character", maintain_order=True):
        yield _nameless(tables, str(name), own)
    narrators = told.group_by("character").agg(pl.col("length").sum()).sort("length", "character", descending=True)
    for row in told.filter(pl.col("confidence") < UNSURE_NARRATOR, ~pl.col("character").is_in(nameless)).to_dicts():
        yield _unsure(tables, row, narrators["character"].to_list())


def _nameless(tables: Tables, name: str, own: pl.DataFrame) -> Doubt:
    """A narrator is called by name in other people's speech, and hardly ever in the narration."""
    groups = tables["characters"].filter(kind="group")["name"]
    names = tables["names"].drop_nulls("character").filter(~pl.col("character").is_in(groups.implode()))
    told = names.filter(containing(own, names["start"]) >= 0)
    is_set_off = [is_vocative(tables.text, start, end) for start, end in told.select("start", "end").iter_rows()]
    told = told.with_columns(
        spoken=innermost(tables["quotations"], told["start"]).is_not_null(),
        set_off=pl.Series(is_set_off, dtype=pl.Boolean),
    )
    calls = (pl.col("spoken") & pl.col("set_off")).sum()
    by_calls = 0.5 * pl.col("spoken").mean() ** 4 * calls / (calls + FEW_CALLS)
    ranked = told.group_by("character").agg(calls=calls, chance=by_calls)
    ranked = ranked.filter(pl.col("chance") >= LEAST_CHANCE).sort(pl.col("calls") * pl.col("chance"), "character")
    likeliest = ranked.reverse().head(MOST_CANDIDATES)
    candidates = likeliest["character"].to_list()
    chance = likeliest["chance"][0] if candidates else LEAST_CHANCE
    narrator = _the_narrator(tables, own["start"][0])
    return cast_doubt(
        tables,
        Question("narrator", [name]).key,
        f"Is {narrator} {candidates[0]}?" if candidates else f"Who is {narrator}?",
        chance * tables.derived(weights)[name],
        _first_i(tables, *own.select("start", "end").row(0)),
        character=name,
        candidates=candidates,
        operation="merge" if candidates else "rename",
        arguments={"name": name, "into": candidates[0]} if candidates else {"name": name, "to": name},
    )


def _the_narrator(tables: Tables, start: int) -> str:
    """A collection may have several nameless narrators, who are told apart by their stories."""
    if not is_collection(tables):
        return "the narrator"
    number = story_at(tables, [start]).item()
    title = tables["stories"].filter(story=number)["title"].item()
    return f"the narrator of “{as_title(title)}”" if title else f"the narrator of story {number}"


def _unsure(tables: Tables, stretch: dict[str, Any], narrators: list[str]) -> Doubt:
    name, start, end = stretch["character"], stretch["start"], stretch["end"]
    words = len(tables.text[start:end].split())
    return cast_doubt(
        tables,
        Question("narrator", [name], str(start)).key,
        f"Is it {name} who tells these {words:,} words?",
        (1 - stretch["confidence"]) * stretch["share"] * tables.derived(weights)[name],
        _first_i(tables, start, end),
        character=name,
        candidates=list(dict.fromkeys([name, *narrators]))[:MOST_CANDIDATES],
        operation="set_narrator",
        arguments={"name": name, "start": start, "end": end},
    )


def _first_i(tables: Tables, start: int, end: int) -> int:
    """Where the narrator of a stretch first says "I", or else where its first sentence starts."""
    inside = pl.col("start").is_between(start, end, closed="left")
    places = [*tables["mentions"].filter(inside, role="narrator")["start"][:1]]
    return next(iter([*places, *tables["sentences"].filter(inside)["start"][:1]]), start)
