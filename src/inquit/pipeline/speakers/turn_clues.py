"""Clues to who speaks and hears each turn, taken from the turn itself and from the narration round it.

None rests on the linker's opinion of this turn. They can therefore be weighed on the novels that it learnt from, and
give a second opinion beside its own.
"""

import numpy as np
import polars as pl

from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.english.speech import ANSWER, CHORUS, DESCRIPTION, STRANGER, THING
from inquit.pipeline.cues import find_cues
from inquit.pipeline.speakers.choices import Choices, Clues, Floats, for_every_choice, scaled, shares
from inquit.pipeline.speakers.conversation import TurnEvidence
from inquit.pipeline.speakers.exchange_clues import exchange_clues
from inquit.pipeline.speakers.profiles import gender_clash, trait_clues
from inquit.pipeline.speakers.scripting import NOUN_TAG, PRONOUN_TAG, UNTAGGED, Level
from inquit.pipeline.speakers.speaker_style import style_clues
from inquit.pipeline.speakers.trails import Trail, against_nearest
from inquit.runtime.script import NAME, NOBODY, QUOTATION, UNNAMED

NARRATING = 1500  # words on each side in which somebody's "I" shows that they tell this part


def turn_clues(tables: Tables, level: Level, meant: pl.DataFrame, turns: TurnEvidence) -> Clues:
    """`meant` is as in `Talk`."""
    parts = level.items.filter(kind=QUOTATION)
    choices, places = Choices(turns.people), _places(parts)
    parts = parts.select("start", "end", "turn").join(places.select("turn", "row"), on="turn", maintain_order="left")
    spoken_of = meant.filter(~pl.col("vocative"), pl.col("person") != NOBODY).join(
        places.select("turn", "row"), on="turn"
    )
    clues = {
        "nobody": choices.nobody,
        "called": turns.called.clip(max=1),
        "spoken_of": choices.total(spoken_of).clip(max=1),
        **trait_clues(choices, level.script.people),
        **style_clues(tables, parts, turns),
        **_setting(tables.text, places),
        **_tag(tables, level, choices, places, turns),
        **_actions(level, choices, places, meant),
    }
    is_free = choices.somebody & (clues["tag_clashes"] == 0)
    clues |= _narration(choices, places, meant, is_free) | _presence(choices, places, meant, is_free)
    return clues | exchange_clues(choices, places, clues, turns.speaker)


def _places(parts: pl.DataFrame) -> pl.DataFrame:
    """For each turn: its `row`, its span, its kind of `cue`, and its first and last words and paragraphs."""
    paragraph = pl.col("paragraph")
    turns = parts.group_by("turn", maintain_order=True).agg(
        pl.col("start", "first").min(),
        pl.col("end", "last").max(),
        pl.col("cue").fill_null(UNTAGGED).first(),
        opens=paragraph.min(),
        closes=paragraph.max(),
    )
    return turns.with_row_index("row")


def _setting(text: str, places: pl.DataFrame) -> Clues:
    """How the turn is set on the page, and whether it asks or answers."""
    first, last, opens, closes, cue = (pl.col(name) for name in ("first", "last", "opens", "closes", "cue"))
    row, asks = pl.col("row").cast(pl.Int64), pl.col("text").str.ends_with("?")
    tagged_row = pl.when(cue != UNTAGGED).then(row)
    columns = places.with_columns(texts(text, places)).select(
        untagged=cue == UNTAGGED,
        pronoun_tag=cue == PRONOUN_TAG,
        noun_tag=cue == NOUN_TAG,
        follows_on=opens - closes.shift() == 1,
        is_followed=opens.shift(-1) - closes == 1,
        same_paragraph=opens == closes.shift(),
        asks=asks,
        was_asked=asks.shift(),
        answers=pl.col("text").str.contains(ANSWER),
        length=scaled(last - first),
        narration_before=scaled((first - last.shift()).clip(0)),
        narration_after=scaled((first.shift(-1) - last).clip(0)),
        since_tag=scaled(row - tagged_row.forward_fill()),
        until_tag=scaled(tagged_row.backward_fill() - row),
    )
    return for_every_choice(columns)


def _tag(tables: Tables, level: Level, choices: Choices, places: pl.DataFrame, turns: TurnEvidence) -> Clues:
    """What the subject of the speech tag shows."""
    cues = tables.derived(find_cues)
    subjects = cues.select(texts(tables.text, cues.select(start="subject_start", end="subject_end")), tags="turn")
    genders = level.items.filter("tag").select("tags", "gender")
    tags = places.select(tags="turn").join(subjects, on="tags", how="left", maintain_order="left")
    tags = tags.join(genders, on="tags", how="left", maintain_order="left")

    def subject_is(pattern: str) -> Floats:
        return tags["text"].str.contains(pattern).fill_null(False).to_numpy()[:, None]

    return {
        "tagged": turns.tagged.clip(max=1),
        "tagged_by_description": turns.tagged * subject_is(DESCRIPTION),
        "tag_clashes": gender_clash(choices, level.script.people, tags["gender"].fill_null(0).to_numpy()),
        "noun_tag_nobody": choices.nobody * (places["cue"] == NOUN_TAG).to_numpy()[:, None],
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


def _narration(choices: Choices, places: pl.DataFrame, meant: pl.DataFrame, is_free: np.ndarray) -> Clues:
    """Whom the narration has just been about. A choice `is_free` if its gender fits the tag."""
    at = places["first"].to_numpy()
    narration = meant.filter(~pl.col("spoken"), ~pl.col("tag"), pl.col("who") > 0.5)
    narrated, teller = Trail(narration, choices, at), Trail(meant.filter(grammar=1), choices, at)
    distances = {
        "last_subject": Trail(narration.filter("subject"), choices, at).since(),
        "last_object": Trail(narration.filter(~pl.col("subject")), choices, at).since(),
        "last_named": Trail(narration.filter(kind=NAME), choices, at).since(),
    }
    return against_nearest(distances, is_free) | {
        "narrated_just_now": shares(narrated.before(40)),
        "narrated_lately": shares(narrated.before(400)),
        "narrated_soon": shares(narrated.after(200)),
        "narrates": teller.around(NARRATING) > 0,
    }


def _presence(choices: Choices, places: pl.DataFrame, meant: pl.DataFrame, is_free: np.ndarray) -> Clues:
    """How far off the person last did something, spoke or was called; and if the whole book only speaks of them."""
    names, at = meant.filter(pl.col("who") > 0.5, kind=NAME), places["first"].to_numpy()
    appearances = names.filter((pl.col("subject") & ~pl.col("spoken")) | pl.col("vocative"))
    by_paragraph = Trail(appearances, choices, places["opens"].to_numpy() + 0.5, by="paragraph")
    tagged, called = Trail(names.filter("tag"), choices, at), Trail(names.filter("vocative"), choices, at)
    spoken_of = Trail(names.filter("spoken", ~pl.col("vocative")), choices, at)
    return against_nearest({"last_tagged": tagged.since()}, is_free) | {
        "next_tagged": tagged.until(),
        "paragraphs_away": np.minimum(by_paragraph.since(), by_paragraph.until()),
        "nearest_call": np.minimum(called.since(), called.until()),
        "tagged_near": shares(tagged.around(150)),
        "tagged_in_scene": shares(tagged.around(600)),
        "called_in_scene": shares(called.around(600)),
        "talked_about": scaled(spoken_of.around(150)),
        "never_talks": (tagged.fame() + called.fame() == 0) & choices.somebody,
        "fame_in_tags": tagged.fame(),
        "fame_in_speech": spoken_of.fame(),
    }
