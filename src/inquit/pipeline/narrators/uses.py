"""What each use of a name says about whether its bearer is the "I"."""

import re
from bisect import bisect_left

import polars as pl

from inquit.core.schemas import make
from inquit.core.spans import containing, lookup, texts
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.english.address import is_vocative
from inquit.english.letters import SAYS_YOU
from inquit.english.pronouns import FIRST_PERSON, FIRST_PERSON_PLURAL
from inquit.english.telling import I_AM, MY_NAME_IS
from inquit.pipeline.cues import find_cues

PAUSE = 400  # characters of narration that end a conversation
SCENE = 3000  # characters on each side of a call
NEAR_YOU = 60  # characters between a name in narration and a "you" that shows it to be an address
LOOK_BACK = 30  # characters before a name

# The kinds of use. Each use has one.
CLAIMS = ("my_name_is", "i_am")
ANSWERED = ("called_and_i_reply", "called_after_i_speak")
UNANSWERED = ("called_near_my_turn", "called_alone", "called")
CALLS = (*ANSWERED, *UNANSWERED)
IN_NARRATION = ("acts", "narrated", "addressed_in_narration")
KINDS = (*CLAIMS, *CALLS, *IN_NARRATION, "called_by_me", "spoken_of_by_me", "spoken_of")


def as_quoted(tales: pl.DataFrame, depth: int) -> pl.DataFrame:
    """The parts of tales as rows of `quoted`."""
    return make("quoted", tales.with_columns(depth=depth, medium=pl.lit("speech")))


def speech_tags(tables: Tables) -> pl.DataFrame:
    """For each `turn` of speech or of a tale that has a tag: its `subject` in lower case, and the `speaker` named."""
    stretches = pl.concat([tables["quoted"], as_quoted(tables["tales"], depth=-1)])
    cues = find_cues(tables.replace(quoted=stretches))
    subjects = texts(tables.text, cues.select(start="subject_start", end="subject_end"))
    return cues.select(
        "turn",
        "subject_head",
        subject=subjects.str.to_lowercase(),
        speaker=lookup(tables["names"], "character", cues["subject_head"]),
    )


def turns(tables: Tables) -> pl.DataFrame:
    """The outermost turns in order, with their tags. `mine` says that the tag is "I said", or follows from one."""
    spoken = tables["quoted"].filter(pl.col("depth") == 0, pl.col("medium") != "term")
    found = spoken.group_by("turn", maintain_order=True).agg(pl.col("start").min(), pl.col("end").max())
    found = found.join(tables.derived(speech_tags), on="turn", how="left", maintain_order="left")
    found = found.with_columns(
        first=containing(tables["paragraphs"], found["start"]),
        last=containing(tables["paragraphs"], found["end"] - 1),
        says_i=pl.col("subject").eq_missing("i"),
    )
    says_i, untagged = pl.col("says_i"), pl.col("subject").is_null()
    is_near = pl.col("start") - pl.col("end").shift() < PAUSE
    found = found.with_columns(
        replies=(is_near & (pl.col("first") > pl.col("last").shift())).fill_null(False),
        goes_on=(pl.col("first") == pl.col("last").shift()).fill_null(False),
    )
    replies, goes_on = pl.col("replies"), pl.col("goes_on")
    beside_mine = (goes_on & says_i.shift()) | (goes_on.shift(-1) & says_i.shift(-1))
    two_after_mine = replies & replies.shift() & says_i.shift(2) & ~says_i.shift()
    found = found.with_columns(mine=says_i | (untagged & (beside_mine | two_after_mine)).fill_null(False))
    return found.with_columns(
        i_reply=(replies.shift(-1) & says_i.shift(-1)).fill_null(False),
        after_mine=(replies & says_i.shift()).fill_null(False),
        near_mine=((replies & pl.col("mine").shift()) | (replies & pl.col("mine")).shift(-1)).fill_null(False),
    )


def name_uses(tables: Tables, paratext: list[Span]) -> pl.DataFrame:
    """The `start`, `character` and `kind` of each name outside the `paratext`, and the `turn` that it is in."""
    names, text = tables["names"].drop_nulls("character"), tables.text
    skipped = pl.DataFrame(sorted(paratext), {"start": pl.Int64, "end": pl.Int64}, orient="row")
    names = names.filter(containing(skipped, names["start"]) < 0)
    spoken = tables["quoted"].filter(depth=0)
    names = names.with_columns(lookup(spoken, "turn", names["start"]), lookup(spoken, "medium", names["start"]))
    names = names.filter(pl.col("medium").ne_missing("term"))
    spans = names.select("start", "end").rows()
    roles = [lookup(tables["tokens"], "dep", offsets).fill_null("") for offsets in (names["start"], names["end"] - 1)]
    names = names.with_columns(
        vocative=_flags([is_vocative(text, start, end) for start, end in spans]),
        my_name_is=_flags([_follows(MY_NAME_IS, text, span) for span in spans]),
        i_am=_flags([_follows(I_AM, text, span) for span in spans]),
        subject=roles[0].str.starts_with("nsubj") | roles[1].str.starts_with("nsubj"),
        is_tag=pl.int_range(pl.len()).is_in(containing(names, tables.derived(speech_tags)["subject_head"])),
        parsed_as_vocative=(roles[0] == "vocative") | (roles[1] == "vocative"),
        near_you=_flags([bool(SAYS_YOU.search(text, max(at - NEAR_YOU, 0), at + NEAR_YOU)) for at, _ in spans]),
    )
    around = tables.derived(turns).select(
        "turn", "speaker", "mine", "i_reply", "after_mine", "near_mine", turn_start="start", turn_end="end"
    )
    names = names.join(around, on="turn", how="left", maintain_order="left").with_columns(kind=_kind())
    alone = pl.when(_is_alone_with_speaker(tables, names)).then(pl.lit("called_alone"))
    return names.select("start", "character", "turn", kind=alone.otherwise("kind"))


def _is_alone_with_speaker(tables: Tables, names: pl.DataFrame) -> pl.Series:
    """Which names are called by a named speaker where nobody else acts, so that only the "I" is left to hear."""
    acts = names.filter(containing(tables["tales"], names["start"]) < 0, kind="acts")
    offsets, actors = acts["start"].to_list(), acts["character"].to_list()
    alone = []
    for start, kind, speaker in names.select("start", "kind", "speaker").iter_rows():
        is_call = kind == "called" and speaker is not None
        about = actors[bisect_left(offsets, start - SCENE) : bisect_left(offsets, start + SCENE)] if is_call else []
        alone.append(set(about) == {speaker})
    return _flags(alone)


def _kind() -> pl.Expr:
    narrated, mine = pl.col("turn").is_null(), pl.col("mine")
    # A turn that is only a name, with no more than a full stop, mostly answers a question: "Who?" "Father Orme."
    is_whole_turn = (pl.col("start") == pl.col("turn_start")) & (pl.col("turn_end") - pl.col("end") <= 1)
    calls = pl.col("vocative") & ~is_whole_turn & (pl.col("medium") == "speech")
    addressed = pl.col("vocative") & (pl.col("parsed_as_vocative") | pl.col("near_you"))
    by_first_match = {
        "my_name_is": pl.col("my_name_is") & (narrated | mine),
        "i_am": pl.col("i_am") & (narrated | mine),
        "acts": narrated & ((pl.col("subject") & ~addressed) | pl.col("is_tag")),
        "addressed_in_narration": narrated & addressed,
        "narrated": narrated,
        "called_by_me": calls & mine,
        "spoken_of_by_me": mine,
        "called_and_i_reply": calls & pl.col("i_reply"),
        "called_after_i_speak": calls & pl.col("after_mine"),
        "called_near_my_turn": calls & pl.col("near_mine"),
        "called": calls,
    }
    return pl.coalesce(
        *(pl.when(test).then(pl.lit(kind)) for kind, test in by_first_match.items()), pl.lit("spoken_of")
    )


def _flags(values: list[bool]) -> pl.Series:
    return pl.Series(values, dtype=pl.Boolean)


def _follows(pattern: re.Pattern[str], text: str, span: Span) -> bool:
    start, end = span
    return bool(pattern.search(text, max(start - LOOK_BACK, 0), start)) and text[end : end + 1] not in ("'", "’")


def narration(tables: Tables) -> pl.DataFrame:
    """The `start` of each token outside speech, whether it `says_i` or `says_we`, and whether an "I" `acts`."""
    tokens = tables["tokens"].with_columns(in_past=pl.col("xpos").gather(pl.col("head")).is_in(["VBD", "VBN"]))
    tokens = tokens.filter(containing(tables["quoted"].filter(depth=0), tokens["start"]) < 0)
    pronouns = tokens.filter(upos="PRON")
    pronouns = pronouns.with_columns(word=texts(tables.text, pronouns).str.to_lowercase())
    own = pronouns.filter(pl.col("word").is_in(FIRST_PERSON))
    found = {
        "says_i": own,
        "acts": own.filter("in_past", word="i"),
        "says_we": pronouns.filter(pl.col("word").is_in(FIRST_PERSON_PLURAL)),
    }
    flags = {name: pl.col("start").is_in(rows["start"].implode()) for name, rows in found.items()}
    return tokens.select("start", **flags)
