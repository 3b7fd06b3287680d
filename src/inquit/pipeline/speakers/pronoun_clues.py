"""Clues to whom "he" and "she" mean inside speech, which need the conversation to have been decoded.

Whoever speaks or listens is not meant, and talk keeps to its subject from one turn to the next.
"""

import numpy as np
import polars as pl

from inquit.pipeline.speakers.choices import FLOOR, Choices, Clues
from inquit.pipeline.speakers.profiles import gender_clash
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.talk import Talk
from inquit.runtime.linker import Links
from inquit.runtime.script import NAME, PRONOUN, UNNAMED

STEPS = {"two_turns_before": -2, "turn_before": -1, "turn_after": 1}
LENT = 0.2  # in finding a pronoun's candidates, the votes for others nearby count this much


def pronoun_clues(level: Level, links: Links, talk: Talk) -> tuple[pl.DataFrame, Choices, Clues]:
    """The items of the pronouns in speech, with the people whom each may mean and the clues to them."""
    pronouns = _spoken_pronouns(level, talk)
    votes = links.votes.select(pl.col("item").cast(pl.UInt32), "person", "who")
    votes = votes.join(pronouns, on="item", maintain_order="left")
    nearby = {name: _in_turn(pronouns, votes, step) for name, step in STEPS.items()}
    lent = [frame.with_columns(pl.col("who") * LENT) for frame in (*nearby.values(), _in_turn(pronouns, votes, 0))]
    candidates = pl.concat([votes.select("row", "person", "who"), *lent], how="vertical_relaxed")
    choices = Choices.best(candidates.group_by("row", "person").agg(standing=pl.col("who").sum()), len(pronouns))

    own, place, people = choices.total(votes), pronouns["place"].to_numpy(), level.script.people
    clues = {
        "linker": np.log(own + FLOOR),
        "linker_sure": own,
        "nobody": choices.nobody,
        "speaks": np.log(1.02 - choices.matched(talk.choices.people[place], talk.speaks[place])),
        "hears": np.log(1.02 - choices.matched(talk.choices.people[place], talk.hears[place])),
        "clashes": gender_clash(choices, people, pronouns["gender"].to_numpy()),
        "no_gender": choices.trait(1 - people[:, :2].sum(axis=1)),
        "unnamed": choices.trait(people[:, UNNAMED]),
        **{name: choices.total(frame) for name, frame in nearby.items()},
        "book_means": _habit(choices, votes, "gender"),
        "speaker_means": _habit(choices, votes, "gender", "speaker"),
        "pair_means": _habit(choices, votes, "gender", "speaker", "addressee"),
        **_naming(choices, pronouns, talk.meant),
    }
    return pronouns, choices, clues


def _spoken_pronouns(level: Level, talk: Talk) -> pl.DataFrame:
    """Each with its `row`, the `place` of its turn among the turns, and that turn's likeliest parties."""
    rows = np.arange(len(talk.turns))
    turns = talk.turns.select(
        "turn",
        place=rows,
        speaker=talk.choices.people[rows, talk.speaks.argmax(axis=1)],
        addressee=talk.choices.people[rows, talk.hears.argmax(axis=1)],
    )
    pronouns = level.items.with_row_index("item").filter("spoken", kind=PRONOUN)
    pronouns = pronouns.select("item", "start", "first", "turn", "gender")
    return pronouns.join(turns, on="turn", maintain_order="left").with_row_index("row")


def _in_turn(pronouns: pl.DataFrame, votes: pl.DataFrame, step: int) -> pl.DataFrame:
    """For each `row`, each person's share of the pronouns of its gender in the turn that is `step` turns on."""
    totals = votes.group_by("place", "gender", "person", maintain_order=True).agg(pl.col("who").sum())
    shares = totals.with_columns(pl.col("who") / (pl.col("who").sum().over("place", "gender") + 1))
    asking = pronouns.select("row", "gender", pl.col("place") + step)
    return asking.join(shares, on=["place", "gender"], maintain_order="left").select("row", "person", "who")


def _habit(choices: Choices, votes: pl.DataFrame, *keys: str) -> np.ndarray:
    """How often the pronouns of other turns that are alike in these keys mean each person."""

    def elsewhere(*alike: str) -> pl.Expr:
        return (pl.col("who").sum().over(*alike) - pl.col("who").sum().over(*alike, "place")).clip(0)

    return choices.total(votes.with_columns(who=elsewhere(*keys, "person") / (elsewhere(*keys) + 1))) ** 0.5


def _naming(choices: Choices, pronouns: pl.DataFrame, meant: pl.DataFrame) -> Clues:
    """How near and how often each person is named, in speech and in narration."""
    names, at = meant.filter(kind=NAME), pronouns["first"].to_numpy()
    spoken_of, narrated = names.filter("spoken", ~pl.col("vocative")), names.filter(~pl.col("spoken"))
    return {
        "last_spoken_of": choices.remoteness(at, spoken_of),
        "next_spoken_of": choices.remoteness(at, spoken_of, ahead=True),
        "last_narrated": choices.remoteness(at, narrated),
        "fame": choices.fame(names),
        "fame_in_speech": choices.fame(spoken_of),
    }
