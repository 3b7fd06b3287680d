"""Clues to who speaks and hears each turn, which are weighed after the conversation has been decoded.

The linker has seen most of them, but only within its window, and it is too sure of some.
"""

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english.speech import CHORUS, STRANGER, THING
from inquit.pipeline.cues import find_cues
from inquit.pipeline.speakers.choices import FLOOR, Choices, Clues, Floats
from inquit.pipeline.speakers.conversation import TurnEvidence
from inquit.pipeline.speakers.profiles import gender_clash
from inquit.pipeline.speakers.scripting import NOUN_TAG, PRONOUN_TAG, UNTAGGED, Level
from inquit.runtime.script import NAME, NOBODY, QUOTATION, UNNAMED

SCENE = 10  # turns on each side
NEXT = 2  # of those, so many are near enough for the decoder to have weighed
LENGTH_PRIOR = 2.0  # turns of the scene's usual length that everybody is taken to have spoken


def turn_clues(tables: Tables, level: Level, meant: pl.DataFrame, turns: TurnEvidence, speaks: Floats) -> Clues:
    """`meant` is as in `Talk`, and `speaks` has the decoder's probabilities for the speaker."""
    choices, places = Choices(turns.people), _places(level)
    return {
        "nobody": choices.nobody,
        "linker_speaks": np.log(turns.speaker + turns.tagged + FLOOR),
        "linker_sure": turns.speaker,
        "linker_hears": np.log(turns.addressee + turns.called + FLOOR),
        "also_hears": turns.hears,
        "style": turns.style,
        "calls_so": turns.calls_so,
        **_inside(choices, places, meant, turns),
        **_tag(tables, level, choices, places, meant, turns),
        **_actions(level, choices, places, meant),
        **_presence(choices, places, meant),
        **_scene(choices, places, speaks),
    }


def _places(level: Level) -> pl.DataFrame:
    """For each turn: its `row`, its kind of `cue`, and its first and last words and paragraphs."""
    turns = level.items.filter(kind=QUOTATION).group_by("turn", maintain_order=True)
    paragraph = pl.col("paragraph")
    return turns.agg(
        pl.col("first").min(),
        pl.col("last").max(),
        pl.col("cue").fill_null(UNTAGGED).first(),
        opens=paragraph.min(),
        closes=paragraph.max(),
    ).with_row_index("row")


def _inside(choices: Choices, places: pl.DataFrame, meant: pl.DataFrame, turns: TurnEvidence) -> Clues:
    """Who is spoken of or called, in the turn and in those beside it."""
    mentioned = meant.filter(~pl.col("vocative"), pl.col("person") != NOBODY).join(
        places.select("turn", "row"), on="turn"
    )
    spoken_of, called = choices.total(mentioned).clip(max=1), turns.called.clip(max=1)
    return {
        "spoken_of": spoken_of,
        "spoken_of_before": choices.beside(spoken_of, -1),
        "spoken_of_after": choices.beside(spoken_of, 1),
        "called": called,
        "called_before": choices.beside(called, -1),
        "called_after": choices.beside(called, 1),
    }


def _tag(
    tables: Tables, level: Level, choices: Choices, places: pl.DataFrame, meant: pl.DataFrame, turns: TurnEvidence
) -> Clues:
    """What the subject of the speech tag shows."""
    rows = places.select("row", tags="turn")
    cues = tables.derived(find_cues)
    subjects = cues.select(texts(tables.text, cues.select(start="subject_start", end="subject_end")), tags="turn")
    genders = level.items.filter("tag").select("tags", "gender")
    tags = rows.join(subjects, on="tags", how="left", maintain_order="left")
    tags = tags.join(genders, on="tags", how="left", maintain_order="left")

    def subject_is(pattern: str) -> Floats:
        return tags["text"].str.contains(pattern).fill_null(False).to_numpy()[:, None]

    is_nameless = places["cue"].is_in([PRONOUN_TAG, NOUN_TAG]).to_numpy()[:, None]
    votes = choices.total(meant.join(rows, on="tags"))
    return {
        "tagged": turns.tagged,
        "tag_means": np.log(votes + 0.01) * is_nameless * (1 - choices.nobody),
        "tag_means_nobody": votes * choices.nobody,
        "noun_tag": choices.nobody * (places["cue"] == NOUN_TAG).to_numpy()[:, None],
        "tag_clashes": gender_clash(choices, level.script.people, tags["gender"].fill_null(0).to_numpy()),
        "stranger": subject_is(STRANGER) * choices.nobody,
        "chorus": subject_is(CHORUS) * choices.nobody,
        "it_said": subject_is(THING) * choices.trait(level.script.people[:, :2].sum(axis=1)),
        "unnamed": choices.trait(level.script.people[:, UNNAMED]) * (turns.tagged == 0),
    }


def _actions(level: Level, choices: Choices, places: pl.DataFrame, meant: pl.DataFrame) -> Clues:
    """Who acts in the narration on each side of an untagged turn: in its own paragraph, or in one with no speech."""
    subjects = level.items.with_row_index("item").filter("subject", ~pl.col("spoken"), ~pl.col("tag"))
    actors = subjects.unique("sentence", keep="first", maintain_order=True)
    actors = actors.select("item", "paragraph", "gender", at="first")
    untagged = places.with_columns(
        last_word=pl.col("last").shift(fill_value=-1),
        last_closed=pl.col("closes").shift(fill_value=-1),
        next_opens=pl.col("opens").shift(-1, fill_value=-1),
    ).filter(cue=UNTAGGED)
    before = untagged.join_asof(actors, left_on="first", right_on="at").filter(pl.col("at") > pl.col("last_word"))
    after = untagged.join_asof(actors, left_on="first", right_on="at", strategy="forward")
    paragraph = pl.col("paragraph")
    found = {
        "acts_before": before.filter(paragraph == pl.col("opens")),
        "acts_after": after.filter(paragraph <= pl.col("closes")),
        "acts_above": before.filter(paragraph == pl.col("opens") - 1, paragraph != pl.col("last_closed")),
        "acts_below": after.filter(paragraph == pl.col("closes") + 1, paragraph != pl.col("next_opens")),
    }
    clues = {name: choices.total(acts.select("row", "item").join(meant, on="item")) for name, acts in found.items()}
    genders = np.zeros(len(places), int)
    for acts in (found["acts_after"], found["acts_before"]):
        genders[acts["row"]] = acts["gender"]
    return clues | {"actor_clashes": gender_clash(choices, level.script.people, genders)}


def _presence(choices: Choices, places: pl.DataFrame, meant: pl.DataFrame) -> Clues:
    """How far off the person last did something, spoke or was called; and if the whole book only speaks of them."""
    names, at = meant.filter(pl.col("who") > 0.5, kind=NAME), places["first"].to_numpy()
    present = names.filter((pl.col("subject") & ~pl.col("spoken")) | pl.col("vocative"))
    talking = names.filter(pl.col("tag") | pl.col("vocative"))
    last_seen, next_seen = choices.remoteness(at, present), choices.remoteness(at, present, ahead=True)
    paragraphs = present.with_columns(first="paragraph")
    opens = places["opens"].to_numpy()
    apart = np.minimum(choices.remoteness(opens + 1, paragraphs), choices.remoteness(opens - 1, paragraphs, ahead=True))
    last_named = choices.remoteness(at, names.filter(~pl.col("spoken"), ~pl.col("tag")))
    nearest = np.where(choices.people == NOBODY, np.inf, last_named).min(axis=1, keepdims=True)
    return {
        "last_named": last_named,
        "named_latest": (last_named == nearest) * 1.0,
        "last_present": last_seen,
        "next_present": next_seen,
        "paragraphs_away": apart,
        "nearest_talk": np.minimum(choices.remoteness(at, talking), choices.remoteness(at, talking, ahead=True)),
        "never_talks": (choices.fame(talking) == 0) * (1 - choices.nobody),
        "fame": choices.fame(names),
    }


def _scene(choices: Choices, places: pl.DataFrame, speaks: Floats) -> Clues:
    """Who speaks the turns round about, and whether this one is as long as theirs."""
    length = np.log((places["last"] - places["first"]).to_numpy() + 2.0)[:, None]
    steps = [step for step in range(-SCENE, SCENE + 1) if step]
    spoke = {step: choices.beside(speaks, step) for step in steps}
    around = {step: (np.arange(len(places)) + step).clip(0, len(places) - 1) for step in steps}
    lengths = {step: length[around[step]] for step in steps}
    usual = np.mean(list(lengths.values()), axis=0)
    turns_taken = np.sum(list(spoke.values()), axis=0)
    wordiness = np.sum([spoke[step] * (lengths[step] - usual) for step in steps], axis=0) / (turns_taken + LENGTH_PRIOR)
    further_off = np.sum([spoke[step] for step in steps if abs(step) > NEXT], axis=0)
    strangers = np.sum([speaks[around[step], :1] for step in steps], axis=0)
    gap = (places["opens"] - places["closes"].shift(fill_value=-1)).to_numpy()[:, None]
    next_gap = gap[around[1]]
    return {
        "spoke_last": spoke[-1],
        "spoke_before_that": spoke[-2],
        "speaks_next": spoke[1],
        "speaks_after_that": spoke[2],
        "strangers_talk": np.log(strangers + 0.1) * choices.nobody,
        "shares_paragraph": spoke[-1] * (gap == 0) + spoke[1] * (next_gap == 0),
        "in_next_paragraph": spoke[-1] * (gap == 1) + spoke[1] * (next_gap == 1),
        "in_the_talk": np.log(further_off + 0.1) / 2 * (1 - choices.nobody),
        "length_fits": wordiness * (length - usual) - wordiness**2 / 2,
    }
