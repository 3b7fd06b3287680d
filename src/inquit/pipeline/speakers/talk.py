"""Who speaks and who hears each turn of a script: the decoder's answer, weighed again with further clues."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from inquit.core.tables import Tables
from inquit.pipeline.speakers import conversation
from inquit.pipeline.speakers.choices import Choices, Clues, Floats, fitted_weights
from inquit.pipeline.speakers.conversation import TurnEvidence
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.turn_clues import turn_clues
from inquit.pipeline.speakers.turns import gather
from inquit.runtime.linker import Links
from inquit.runtime.script import NOBODY, QUOTATION

LEAST = 1e-4  # added to the decoder's probabilities, so that the clues can overrule it


@dataclass(frozen=True)
class Talk:
    """`turns` has each `turn` in order, its first `item`, and the probability that it is `speech`.

    `speaks` and `hears` are probabilities for the `choices`, and `clues` is what they were worked out from. `meant`
    has each mention's item with each `person` whom it may mean, or NOBODY, and the probability of that, `who`.
    """

    turns: pl.DataFrame
    evidence: TurnEvidence
    choices: Choices
    clues: Clues
    speaks: Floats
    hears: Floats
    meant: pl.DataFrame


def follow_talk(tables: Tables, level: Level, links: Links) -> Talk:
    turns, evidence = gather(tables, level, links)
    choices, meant = Choices(evidence.people), _people_meant(level, links)
    pairs = conversation.decode(evidence, conversation.fitted())
    speaks, hears = pairs.sum(axis=2), pairs.sum(axis=1)
    clues = {"decoder_speaks": np.log(speaks + LEAST), "decoder_hears": np.log(hears + LEAST)}
    clues |= turn_clues(tables, level, meant, evidence, speaks)
    speaks, hears = (choices.chances(clues, fitted_weights(role)) for role in ("speaker", "addressee"))
    return Talk(turns, evidence, choices, clues, speaks, hears, meant)


def _people_meant(level: Level, links: Links) -> pl.DataFrame:
    """A name means its bearer. For any other mention, and for a description, the linker votes."""
    mentions = level.items.with_row_index("item").filter(pl.col("kind") != QUOTATION)
    mentions = mentions.select(
        *("item", "kind", "first", "paragraph", "turn", "tags", "person", "spoken", "vocative", "subject", "tag"),
        settled=(pl.col("person") != NOBODY) & ~pl.col("described").fill_null(False),
    )
    votes = links.votes.select(pl.col("item").cast(pl.UInt32), "person", "who")
    voted = mentions.filter(~pl.col("settled")).drop("person").join(votes, on="item", maintain_order="left")
    return pl.concat([mentions.filter("settled").with_columns(who=1.0), voted], how="diagonal_relaxed")
