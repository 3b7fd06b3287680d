"""Labelling an unlabelled novel with the linker's own sure answers.

The student then sees the same text with tags removed, so it learns to do without the evidence that its teacher had.
"""

from typing import Any

import numpy as np
import polars as pl

from inquit.core.tables import Tables
from inquit.pipeline.speakers.scripting import write_script
from inquit.pipeline.speakers.talk import follow_talk
from inquit.runtime import linker
from inquit.runtime.script import NOUN, PRONOUN, QUOTATION
from training.linker.examples import MOST_ADDRESSEES, UNLABELLED, Example, finished

SURE = 0.8
MENTION_WEIGHT = 0.5


def from_unlabelled(network: Any, tables: Tables) -> Example:
    level = write_script(tables)
    items, count = level.script.items, len(level.items)
    links = linker.link(network, level.script)
    talk = follow_talk(tables, level, links)

    def sure(believed: np.ndarray) -> np.ndarray:
        """For each item, the person in this role in the turn that it is a part or the tag of."""
        best = talk.turns.choices.people[np.arange(len(believed)), believed.argmax(1)]
        by_turn = dict(
            zip(
                talk.turns.table["turn"],
                np.where((believed.max(1) > SURE) & (best >= 0), best, UNLABELLED),
                strict=True,
            )
        )
        own = np.where(items["kind"] == QUOTATION, items["turn"], items["tags"])
        return np.array([by_turn.get(turn, UNLABELLED) for turn in own.tolist()])

    addressees = np.full((count, MOST_ADDRESSEES), UNLABELLED)
    addressees[:, 0] = np.where(items["kind"] == QUOTATION, sure(talk.hears), UNLABELLED)
    answers = {
        "who": sure(talk.speaks),
        "addressees": addressees,
        "weight": np.ones(count, np.float32),
        "speech": np.full(count, UNLABELLED),
    }
    mentions = links.votes.filter(pl.col("who") > SURE)
    rows, people = mentions["item"].to_numpy(), mentions["person"].to_numpy()
    own = np.isin(items["kind"][rows], [PRONOUN, NOUN]) & (items["tag"][rows] == 0)
    answers["who"][rows[own]], answers["weight"][rows[own]] = people[own], MENTION_WEIGHT
    return finished(level, answers, np.arange(len(level.script.people)))
