"""From a decoded conversation to the rows of `quotations`."""

import numpy as np
import polars as pl

from inquit.core.tables import Tables
from inquit.pipeline.cues import find_cues
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.talk import Talk
from inquit.runtime.script import NOBODY, QUOTATION

UNKNOWN_BELOW = 0.1  # with no candidate as likely as this, the honest answer is that nobody knows
WORTH_LISTING = 0.01
ALSO_HEARS = 0.5
SURELY_NOT_SPEECH = 0.05


def answers(tables: Tables, talk: Talk) -> pl.DataFrame:
    """For each turn: its speaker, addressees, confidence and alternatives; and how surely the first is `heard`."""
    turns, speaks, hears = talk.turns.evidence, talk.speaks, talk.hears.copy()
    rows = np.arange(len(turns))
    speaker = speaks[:, 1:].argmax(axis=1) + 1
    known = speaks[rows, speaker] >= UNKNOWN_BELOW
    hears[rows[known], speaker[known]] = 0
    hears /= hears.sum(axis=1, keepdims=True)
    chief = hears[:, 1:].argmax(axis=1) + 1
    heard = hears[rows, chief] >= UNKNOWN_BELOW
    addressed = (turns.hears > ALSO_HEARS) & (turns.speaker < 0.2) & (hears > 0)
    addressed &= (turns.called > 0) | (turns.called[rows, chief] == 0)[:, None]  # a name singles its bearer out
    addressed[rows, chief] = True

    columns = speaks.shape[1]
    choices = pl.DataFrame(
        {
            "row": rows.repeat(columns),
            "person": turns.people.ravel(),
            "probability": speaks.ravel(),
            "hears": hears.ravel(),
            "addressed": (addressed & heard[:, None]).ravel(),
        }
    ).filter(pl.col("person") != NOBODY)
    choices = choices.with_columns(character=tables["characters"]["name"].gather(choices["person"]))
    listed = pl.struct("character", "probability").sort_by("probability", descending=True, maintain_order=True)
    found = choices.group_by("row").agg(
        alternatives=listed.head((pl.col("probability") >= WORTH_LISTING).sum()),
        addressees=pl.col("character")
        .filter("addressed")
        .sort_by(pl.col("hears").filter("addressed"), descending=True),
    )
    table = pl.DataFrame(
        {"row": rows, "known": known, "confidence": speaks[rows, speaker], "heard": hears[rows, chief]}
    )
    return table.join(found, on="row", how="left", maintain_order="left").select(
        "confidence",
        "heard",
        pl.col("addressees", "alternatives").fill_null([]),
        speaker=pl.when("known").then(pl.col("alternatives").list.first().struct.field("character")),
    )


def assemble(tables: Tables, level: Level, turns: pl.DataFrame, depth: int) -> pl.DataFrame:
    """The answered `turns` with their parts, cues and types. What is surely not speech is left out."""
    parts = (
        level.items.filter(pl.col("kind") == QUOTATION)
        .group_by("turn")
        .agg(pl.col("start").min(), pl.col("end").max(), parts=pl.concat_list("start", "end"))
    )
    media = tables["quoted"].select("turn", "medium").unique("turn", keep="first")
    cues = tables.derived(find_cues).select("turn", cue_start="start", cue_end="end")
    found = turns.join(parts, on="turn", maintain_order="left").join(cues, on="turn", how="left", maintain_order="left")
    found = found.join(media, on="turn", how="left", maintain_order="left")
    by_name = level.items.filter("tag", pl.col("alias").is_not_null())["tags"]
    tagged = pl.col("cue_start").is_not_null()
    return found.filter(tagged | (pl.col("medium") != "speech") | (pl.col("speech") > SURELY_NOT_SPEECH)).with_columns(
        depth=depth,
        source=pl.lit("model"),
        type=pl.when(pl.col("turn").is_in(by_name.implode())).then(pl.lit("explicit"))
        .when(tagged).then(pl.lit("pronominal"))
        .otherwise(pl.lit("implicit")),
    )  # fmt: skip
