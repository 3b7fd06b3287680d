"""Operations on who tells: a narrator's stretch, and whether long quoted words are a tale or a speech."""

from typing import Annotated

import polars as pl
from msgspec import Meta

from inquit.core.marks import has_words
from inquit.core.spans import containing, cut_to, lookup, parts
from inquit.core.tellings import tellings
from inquit.core.types import Span
from inquit.corrections.anchors import Anchor
from inquit.corrections.draft import Draft, Ids
from inquit.corrections.history import tidy_name
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.operations.quotations import AddQuotation, RemoveQuotation, SetQuotation
from inquit.corrections.state import State
from inquit.errors import UsageError
from inquit.measures.selection import Chapters

DEEPEST = 20


class SetNarrator(Operation, frozen=True, tag="set_narrator"):
    """`new` is whether the name was new to the cast. With no stretches `within`, it is for the whole book."""

    name: Text | None
    new: bool = False
    within: list[Anchor] | None = None
    level: Annotated[int, Meta(ge=0, le=DEEPEST)] | None = None

    part = "cast"
    topic = "the cast"

    @staticmethod
    @request(command=None)
    def set_narrator(
        draft: Draft,
        name: str | None,
        chapters: Chapters = None,
        start: int | None = None,
        end: int | None = None,
        level: int | None = None,
    ) -> "SetNarrator":
        """Say who "I" is, in the whole book or in part of it.

        Where a stretch has both a frame and tales in quotation marks, this sets the teller of the greater part.

        Args:
            name: The narrator. A name that nobody has makes a new character. `None` says that nobody narrates there.
            chapters: Only in these chapters.
            start: Only from this offset,
            end: and up to this one.
            level: How many frames stand around the stretch. By default it stays as it was, or is one more for a
                stretch that is cut out of the middle of somebody else's.
        """
        within = draft.stretches(chapters)
        if start is not None or end is not None:
            if within:
                raise UsageError("A stretch has either chapters or offsets.", "Give one or the other.")
            within = [draft.place((start, end))]
        if level is not None and (type(level) is not int or not 0 <= level <= DEEPEST):
            raise UsageError(f"{level!r:.40} is not a level.", f"Give a whole number from 0 to {DEEPEST}.")
        return _narrated_by(draft, name, within, level)

    @staticmethod
    @request("make-tale")
    def make_tale(draft: Draft, ids: Ids, teller: str | None = None) -> list[Operation]:
        """Say that a long quotation, or several, is a tale: narration by its teller, with its own dialogue inside.

        Args:
            ids: The quotations' ids.
            teller: Who tells it. By default it is the speaker.
        """
        chosen = draft.tables["quotations"].filter(pl.col("id").is_in(draft.quotation_ids(ids)))
        speakers = chosen["speaker"].unique()
        if teller is None and (len(speakers) > 1 or speakers[0] is None):
            raise UsageError("The quotation has no one speaker to be its teller.", "Say who tells it.")
        spans = _unbroken(draft.text, parts(chosen.select("depth", "parts")).select("start", "end").rows())
        frame_level = lookup(draft.tables.derived(tellings), "level", [spans[0][0]]).item() or 0
        told = _narrated_by(draft, teller or speakers[0], [draft.place(span) for span in spans], frame_level + 1)
        return [RemoveQuotation(draft.quotations(ids)), told]

    @staticmethod
    @request("not-a-tale")
    def not_a_tale(draft: Draft, start: int) -> list[Operation]:
        """Say that a tale in quotation marks is only a long speech by its teller.

        Args:
            start: Any offset in the tale.
        """
        told = draft.tables.derived(tellings)
        row = containing(told, [start])[0] if type(start) is int else -1
        if row < 0 or not told["quoted"][int(row)]:
            raise UsageError(f"No tale in quotation marks is at {start!r:.40}.", "The `narrators` table lists them.")
        tale = told.row(row, named=True)
        pieces = cut_to(draft.tables["tales"], told[int(row)])
        speaker = draft.person(tale["character"])
        speeches: list[Operation] = [
            AddQuotation(draft.in_paragraphs(turn.select("start", "end").rows()), {"speaker": speaker})
            for turn in pieces.partition_by("turn")
        ]
        inside = draft.tables["quotations"].filter(pl.col("start").is_between(tale["start"], tale["end"]))
        if own := inside.filter(speaker=tale["character"])["id"].to_list():  # or else they would follow the narrator
            speeches.append(SetQuotation.set_speaker(draft, own, tale["character"]))
        touches = (pl.col("end") == tale["start"]) | (pl.col("start") == tale["end"])
        around = told.filter(touches, pl.col("level") < tale["level"])
        frame = next(iter(around["character"]), None)
        place = draft.place((tale["start"], tale["end"]))
        return [*speeches, _narrated_by(draft, frame, [place], max((tale["level"] or 0) - 1, 0))]

    def summary(self, draft: Draft) -> str:
        who = f"{self.name}, who is new to the cast," if self.new else self.name or "nobody"
        return f"Named {who} as the narrator{draft.where(self.within)}."

    def apply(self, state: State) -> None:
        spans = state.spans(self.within) or [(0, len(state.predictions.text))]
        if self.new and self.name:
            bearers = state.cast.bearers(self.name)
            found_since = bearers[0] if len(bearers) == 1 else None
            person = state.cast.introduce(self.name, known_as=found_since)
        else:
            person = self.person(state, self.name, near=spans[0][0])
        state.cast.narrate(person, state.cast.narration.greater_part(spans), self.level)


def _narrated_by(draft: Draft, name: str | None, within: list[Anchor] | None, level: int | None) -> SetNarrator:
    if name is None:
        return SetNarrator(None, False, within)
    if draft.knows(name):
        return SetNarrator(draft.subject(name), False, within, level)
    return SetNarrator(tidy_name(name), True, within, level)


def _unbroken(text: str, spans: list[Span]) -> list[Span]:
    """The spans, joined wherever no word lies between two."""
    joined = spans[:1]
    for start, end in spans[1:]:
        if has_words(text, joined[-1][1], start):
            joined.append((start, end))
        else:
            joined[-1] = (joined[-1][0], end)
    return joined
