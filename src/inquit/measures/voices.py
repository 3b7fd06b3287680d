"""Choosing whose words to measure: a character's speech or thought, the narration, or the talk to or about somebody."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

import polars as pl

from inquit.core import views
from inquit.core.options import no_such
from inquit.core.reported import check_has_reported
from inquit.core.tables import Tables
from inquit.errors import UsageError
from inquit.measures.evidence import evidence
from inquit.measures.words import body_words

Part = Literal["all", "speech", "thought", "both", "narration"]
BOOK, NARRATION, SPEECH, THOUGHT, BOTH = "(book)", "(narration)", "(speech)", "(thought)", "(speech and thought)"
QUOTED = pl.col("quotation").is_not_null()
SPOKEN = QUOTED & ~pl.col("thought")
WHOLES = {
    BOOK: pl.lit(True),
    NARRATION: ~QUOTED,
    SPEECH: SPOKEN,
    THOUGHT: pl.col("thought"),
    BOTH: QUOTED | pl.col("reported"),
}
WHOLE_OF_PART = {"all": BOOK, "speech": SPEECH, "thought": THOUGHT, "both": BOTH, "narration": NARRATION}
WITH_REPORTED = ("thought", "both")  # in these parts, what the narration reports is its owner's and not the narrator's


@dataclass(frozen=True)
class Talk:
    """A choice of words. `voice` is a character, one of `WHOLES`, or None for every voice in turn."""

    voice: str | None = None
    part: Part = "all"
    to: str | None = None
    about: str | None = None

    def __post_init__(self) -> None:
        if self.part not in get_args(Part):
            raise no_such("part", self.part, get_args(Part))

    def describe(self, voice: str) -> str:
        """Such as `Hester's speech to Giles`."""
        who = f"the {voice.strip('()')}" if voice in WHOLES else voice
        what = "" if self.part == "all" or voice in WHOLES else f"’s {WHOLE_OF_PART[self.part].strip('()')}"
        to = f" to {self.to}" if self.to else ""
        about = f" about {self.about}" if self.about else ""
        return who + what + to + about


def character_of(voice: str) -> str | None:
    return None if voice in WHOLES else voice


def left_out(tables: Tables) -> str:
    """A sentence on how much speech counts for no character because its speaker is doubtful. Empty if none does."""
    doubtful = tables.derived(body_words).filter(SPOKEN)["doubtful"]
    if not doubtful.any():
        return ""
    return (
        f"Speech whose speaker is less likely than not counts for no character: {doubtful.sum():,} of the book’s "
        f"{doubtful.len():,} spoken words ({doubtful.sum() / doubtful.len():.0%})."
    )


def between(since: float, until: float) -> pl.Expr:
    """Whether a word lies between two positions in the book."""
    if not 0 <= since <= until <= 1:
        raise UsageError(f"A stretch cannot run from {since:g} to {until:g}.", "Give positions from 0 to 1, in order.")
    return pl.col("position").is_between(since, until)


def within(tables: Tables, words: pl.DataFrame, talk: Talk) -> pl.DataFrame:
    """The rows of `words` that belong to the talk. `words` is `body_words`, or some of its rows."""
    if talk.part in WITH_REPORTED or talk.voice in (THOUGHT, BOTH):
        check_has_reported(tables)
        is_owners = pl.col("reported") & (talk.to is None)  # hearsay is addressed to the hearer by the speaker
        words = words.with_columns(character=pl.when(is_owners).then("owner").otherwise("character"))
    if talk.part != "all":
        words = words.filter(WHOLES[WHOLE_OF_PART[talk.part]])
    if talk.voice is not None:
        words = words.filter(WHOLES.get(talk.voice, pl.col("character") == talk.voice))
    if talk.to is not None:
        words = words.join(addressed(tables).filter(counterpart=talk.to), on="turn", how="semi", maintain_order="left")
    if talk.about is not None:
        sentences = tables.derived(discussed).filter(counterpart=talk.about)
        words = words.join(sentences, on=["turn", "sentence"], how="semi", maintain_order="left")
    return words


def by_voice(tables: Tables, words: pl.DataFrame, talk: Talk) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each voice of the talk with its rows of `words`: the characters, wordiest first, and then the wholes."""
    words = within(tables, words, talk)
    if talk.voice is not None:
        yield talk.voice, words
        return
    own = words.partition_by("character", as_dict=True)
    heard = within(tables, tables.derived(body_words), talk)["character"].drop_nulls().value_counts()
    for name in heard.sort("count", "character", descending=[True, False])["character"]:
        yield name, own.get((name,), words.clear())
    if talk.part == "all" and talk.to is None:
        yield from ((whole, words.filter(WHOLES[whole])) for whole in (NARRATION, BOOK))
    else:
        yield SPEECH if talk.part == "all" else WHOLE_OF_PART[talk.part], words


def addressed(tables: Tables) -> pl.DataFrame:
    """Each `turn` with each `counterpart` whom it addresses."""
    pairs = tables["quotations"].select(turn=pl.col("id").cast(pl.Int64), counterpart="addressees")
    return pairs.explode("counterpart").drop_nulls().unique(maintain_order=True)


def discussed(tables: Tables) -> pl.DataFrame:
    """Each `turn` and `sentence` with each `counterpart` whom it is about.

    In speech these are the sentences that are evidence of discussion, but for those said to the character's face.
    In narration and in thought they are the sentences that mention somebody other than the narrator or the thinker.
    """
    words = tables.derived(body_words)
    said = tables.derived(evidence).filter(pl.col("component") == "DC", ~pl.col("address"))
    spoken = _words_in(words, said).filter(SPOKEN)
    told = _words_in(words, tables["mentions"].drop_nulls("character")).filter(~SPOKEN)
    others = pl.concat([spoken, told]).filter(pl.col("counterpart").ne_missing(pl.col("character")))
    return others.select("turn", "sentence", "counterpart").unique()


def _words_in(words: pl.DataFrame, spans: pl.DataFrame) -> pl.DataFrame:
    """The words that overlap each span, with the span's character as their `counterpart`."""
    first, after = (
        words["end"].search_sorted(spans["start"], "right"),
        words["start"].search_sorted(spans["end"], "left"),
    )
    rows = spans.select(counterpart="character", index=pl.int_ranges(first, after, dtype=pl.UInt32)).explode("index")
    return rows.join(words.select("index", "turn", "sentence", "quotation", "thought", "character"), on="index")


def grouped(tables: Tables, part: Part, by: str | Mapping[str, str]) -> pl.DataFrame:
    """The body's words with a `voice`: the character, or their group. Speech by nobody known is left out.

    `by` is `character`, a column of the cast such as `gender` or a label, or a mapping from names to groups.
    """
    words = within(tables, tables.derived(body_words), Talk(part=part))
    voice = group_of(tables, by)
    if part not in WITH_REPORTED:
        voice = pl.when(~QUOTED & pl.col("character").is_null()).then(pl.lit(NARRATION)).otherwise(voice)
    return words.with_columns(voice=voice).drop_nulls("voice")


def group_of(tables: Tables, by: str | Mapping[str, str]) -> pl.Expr:
    """The group of a row's `character`, or null. `by` is as for `grouped`."""
    if by == "character":
        return pl.col("character")
    groups = _groups(tables, by) if isinstance(by, str) else by
    return pl.col("character").replace_strict(dict(groups), default=None, return_dtype=pl.String)


def _groups(tables: Tables, column: str) -> dict[str, str]:
    cast = tables.derived(views.characters).select(pl.selectors.string())
    if column not in cast.columns:
        choices = ", ".join(["character", *cast.columns[1:]])
        raise UsageError(f"Characters cannot be grouped by {column!r}.", f"Choose from: {choices}.")
    return dict(zip(cast["name"], cast[column], strict=True))
