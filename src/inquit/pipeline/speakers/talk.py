"""Who speaks and who hears each turn of a script.

The linker and the clues of the text each give an opinion. The decoder makes one conversation of the two, and a last
scorer says how far to trust it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from inquit.core.tables import Tables
from inquit.pipeline.speakers import conversation
from inquit.pipeline.speakers.choices import FLOOR, Choices, Clues, Floats
from inquit.pipeline.speakers.conversation import TurnEvidence
from inquit.pipeline.speakers.scripting import Level
from inquit.pipeline.speakers.turn_clues import turn_clues
from inquit.pipeline.speakers.turns import gather
from inquit.pipeline.speakers.weighing import scorer
from inquit.runtime.linker import Links
from inquit.runtime.script import NOBODY, QUOTATION

ROLES = ("speaker", "addressee")
LEAST = 1e-4  # added to the decoder's probabilities, so that the last scorer can overrule it
# The clues of the text that the last scorer sees again, since they show where an opinion is not to be trusted.
WARNINGS = (
    *("nobody", "tagged", "tagged_by_description", "tag_clashes", "called", "spoken_of", "untagged", "narrates"),
    *("stranger", "chorus", "noun_tag_nobody", "unnamed", "never_talks", "fame_in_tags", "paragraphs_away"),
    *("in_the_talk", "tagged_in_scene", "style", "style_by_turns", "calls_so", "calls_so_by_turns", "length_fits"),
    "tagged_as_often",
)


@dataclass(frozen=True)
class Turns:
    """`table` has each `turn` in order, its first `item`, and the probability that it is `speech`.

    `meant` has each mention's item with each `person` whom it may mean, or NOBODY, and the probability of that, `who`.
    """

    table: pl.DataFrame
    evidence: TurnEvidence
    clues: Clues
    meant: pl.DataFrame

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.evidence.people)


@dataclass(frozen=True)
class Talk:
    """`speaks` and `hears` are probabilities for the choices of the `turns`."""

    turns: Turns
    speaks: Floats
    hears: Floats

    @cached_property
    def parties(self) -> pl.DataFrame:
        """Each `turn` with its `place` among the turns, and its likeliest `speaker` and `addressee`."""
        rows, people = np.arange(len(self.speaks)), self.turns.choices.people
        speaker, addressee = (people[rows, role.argmax(axis=1)] for role in (self.speaks, self.hears))
        return self.turns.table.select("turn", place=rows, speaker=speaker, addressee=addressee)


def follow_talk(tables: Tables, level: Level, links: Links) -> Talk:
    return decide(read_turns(tables, level, links))


def read_turns(tables: Tables, level: Level, links: Links) -> Turns:
    table, evidence = gather(tables, level, links)
    meant = _people_meant(level, links)
    return Turns(table, evidence, turn_clues(tables, level, meant, evidence), meant)


def decide(turns: Turns) -> Talk:
    opinions = opinion_clues(turns)
    return Talk(turns, *(scorer(role).chances(turns.choices, opinions) for role in ROLES))


def text_opinion(turns: Turns) -> Floats:
    """[ROLES, turns, choices]: the probabilities by the clues of the text."""
    return np.array([scorer(f"{role} by the text").chances(turns.choices, turns.clues) for role in ROLES])


def opinion_clues(turns: Turns) -> Clues:
    """What the decoder, the linker and the text say of each turn, and the decoder of those beside it."""
    choices, linker, text = turns.choices, turns.evidence, text_opinion(turns)
    pairs = conversation.decode(linker, text, conversation.fitted())
    speaks, hears = pairs.sum(axis=2), pairs.sum(axis=1)
    tag_votes = turns.meant.join(turns.table.select(tags="turn").with_row_index("row"), on="tags")
    return {
        "decoder_speaker": np.log(speaks + LEAST),
        "decoder_addressee": np.log(hears + LEAST),
        "linker_speaker": np.log(linker.speaker + linker.tagged + FLOOR),
        "linker_addressee": np.log(linker.addressee + linker.called + FLOOR),
        "text_speaker": np.log(text[0] + FLOOR),
        "text_addressee": np.log(text[1] + FLOOR),
        "linker_sure": linker.speaker,
        "also_hears": linker.hears,
        "tag_means": choices.total(tag_votes),
        "speaks_in_the_next_paragraph": _beside_at(turns, speaks, gap=1),
        "speaks_in_the_same_paragraph": _beside_at(turns, speaks, gap=0),
        "has_just_asked": choices.beside(speaks, -1) * turns.clues["was_asked"] * turns.clues["follows_on"],
        "heard-1": choices.beside(hears, -1),
        "heard+1": choices.beside(hears, 1),
        **{f"spoke{step:+}": choices.beside(speaks, step) for step in (-2, -1, 1, 2)},
        **{name: turns.clues[name] for name in WARNINGS},
    }


def _beside_at(turns: Turns, speaks: Floats, gap: int) -> Floats:
    """Whether each choice speaks the turn before or after this one, where so many paragraphs part the two."""
    follows = (turns.evidence.gaps == gap)[:, None]
    return turns.choices.beside(speaks, -1) * follows + turns.choices.beside(speaks * follows, 1)


def _people_meant(level: Level, links: Links) -> pl.DataFrame:
    """A name means its bearer. For any other mention, and for a description, the linker votes."""
    mentions = level.items.with_row_index("item").filter(pl.col("kind") != QUOTATION)
    mentions = mentions.select(
        *("item", "kind", "first", "governor", "sentence", "paragraph", "turn", "tags", "person"),
        *("spoken", "vocative", "subject", "tag", "grammar"),
        settled=(pl.col("person") != NOBODY) & ~pl.col("described").fill_null(False),
    )
    votes = links.votes.select(pl.col("item").cast(pl.UInt32), "person", "who")
    voted = mentions.filter(~pl.col("settled")).drop("person").join(votes, on="item", maintain_order="left")
    return pl.concat([mentions.filter("settled").with_columns(who=1.0), voted], how="diagonal_relaxed")
