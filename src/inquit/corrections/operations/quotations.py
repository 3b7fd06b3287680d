"""Operations on quotations: their answers, and their extent."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, TypedDict, cast

import polars as pl
from msgspec import Meta, field
from msgspec.structs import replace

from inquit.core import views
from inquit.core.marks import OPENING_MARKS, without_marks
from inquit.core.options import one_of, several
from inquit.core.schemas import QUOTATION_TYPES
from inquit.core.types import Span
from inquit.core.wording import in_words
from inquit.corrections.anchors import Anchor, MisfitError
from inquit.corrections.draft import Draft, Ids, Parts
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.state import State
from inquit.corrections.turns import FIELDS, Answers
from inquit.errors import UsageError

QuotationType = Literal["explicit", "pronominal", "implicit"]
SomeAnchors = Annotated[list[Anchor], Meta(min_length=1)]


class LoggedAnswers(TypedDict, total=False):
    """What has been said of a quotation. A field that is absent stays as it was."""

    speaker: Text | None
    addressees: list[Text]
    mentions: list[Text]
    type: QuotationType | None
    cue: Anchor | None


class SetQuotation(Operation, frozen=True, tag="set_quotation"):
    answers: LoggedAnswers
    quotations: list[Anchor]

    part = "quotations"
    topic = "quotations"

    @staticmethod
    @request("speaker")
    def set_speaker(draft: Draft, ids: Ids, speaker: str | None) -> "SetQuotation":
        """Say who speaks one quotation or many.

        Args:
            ids: The quotations' ids.
            speaker: Who speaks. `None` is unknown.
        """
        return SetQuotation.set_quotation(draft, ids, speaker=speaker)

    @staticmethod
    @request(command=None)
    def set_quotation(draft: Draft, ids: Ids, **answers: Any) -> "SetQuotation":
        """Set some of the fields of one quotation or many.

        Args:
            ids: The quotations' ids.
            answers: Any of `speaker`, `addressees`, `mentions`, `type` and `cue` (its start and end, or `None`).
        """
        unknown = [repr(name) for name in answers if name not in FIELDS]
        if unknown or not answers:
            cause = f"A quotation has no {in_words(unknown)}." if unknown else "Nothing was given to set."
            raise UsageError(cause, f"Set any of: {', '.join(FIELDS)}.")
        places = draft.quotations(ids)
        checked = _checked(draft, answers)
        if checked.get("cue") and len(places) > 1:
            raise UsageError("A cue belongs to one quotation.", "Set it for each in turn.")
        return SetQuotation(checked, places)

    @staticmethod
    @request("confirm")
    def confirm_quotation(draft: Draft, ids: Ids) -> list[Operation]:
        """Accept every answer as it stands, so that no later analysis changes it.

        Args:
            ids: The quotations' ids.
        """
        wanted = draft.quotation_ids(ids)
        cues = draft.tables["quotations"].select("id", "cue_start", "cue_end")
        rows = draft.tables.derived(views.quotations).filter(pl.col("id").is_in(wanted)).join(cues, on="id")
        confirmed: list[Operation] = []
        for row in rows.sort("start").iter_rows(named=True):
            if draft.hide_model and "speaker" not in draft.state.turns.answers.get(row["id"], {}):
                raise UsageError(f"Quotation {row['id']} has no answers to confirm.", "Say who speaks it first.")
            answers = {name: row[name] for name in FIELDS}
            answers["cue"] = None if row["cue_start"] is None else (row["cue_start"], row["cue_end"])
            own = draft.fresh()
            operation = SetQuotation.set_quotation(own, row["id"], **answers)
            confirmed.append(replace(operation, people=own.references))
        return confirmed

    def summary(self, draft: Draft) -> str:
        said = {name: in_words(several(value)) for name, value in self.answers.items() if name != "cue"}
        if "cue" in self.answers:
            cue = self.answers["cue"]
            said["cue"] = draft.words(cue) if cue else "none"
        fields = "; ".join(f"{name} {words}" for name, words in said.items())
        return f"Set {draft.quoting(self.quotations)}: {fields}."

    def apply(self, state: State) -> None:
        found = state.quotations_at(self.quotations)
        answers = {number: _located(self, state, self.answers, start) for number, start in found.items()}
        for number, given in answers.items():
            state.turns.answer(number, given)
        if not found:
            raise MisfitError("Its quotation is no longer in the book.")
        if lost := len(self.quotations) - len(found):
            raise MisfitError(f"{lost} of its quotations are no longer in the book; the rest are corrected.")


class AddQuotation(Operation, frozen=True, tag="add_quotation"):
    parts: SomeAnchors
    answers: LoggedAnswers = field(default_factory=lambda: LoggedAnswers())

    part = "quotations"
    topic = "quotations"

    @staticmethod
    @request("add-quotation")
    def add_quotation(draft: Draft, parts: Parts, speaker: str | None = None) -> "AddQuotation":
        """Mark words as a quotation.

        Args:
            parts: A start and an end, or such a pair for each part.
            speaker: Who speaks.
        """
        places = _quoted_parts(draft, parts)
        number = draft.state.turns.starting.get(places[0]["start"])
        if number is not None:
            raise UsageError(f"Quotation {number} already begins there.", "Resize it instead.")
        return AddQuotation(places, {} if speaker is None else {"speaker": draft.person(speaker)})

    def summary(self, draft: Draft) -> str:
        return f"Added the quotation {draft.words(self.parts[0])}."

    def apply(self, state: State) -> None:
        spans = [state.span(place) for place in self.parts]
        answers = _located(self, state, self.answers, spans[0][0])
        state.turns.answer(state.turns.add(spans), answers)


class RemoveQuotation(Operation, frozen=True, tag="remove_quotation"):
    quotations: list[Anchor]

    part = "quotations"
    topic = "quotations"

    @staticmethod
    @request("remove-quotation")
    def remove_quotation(draft: Draft, ids: Ids) -> "RemoveQuotation":
        """Say that a quotation, or several, is not speech.

        Args:
            ids: The quotations' ids.
        """
        return RemoveQuotation(draft.quotations(ids))

    def summary(self, draft: Draft) -> str:
        return f"Removed {draft.quoting(self.quotations)}."

    def apply(self, state: State) -> None:
        for number in state.quotations_at(self.quotations):
            state.turns.reshape(number, [])


class ResizeQuotation(Operation, frozen=True, tag="resize_quotation"):
    at: Anchor
    parts: SomeAnchors

    part = "quotations"
    topic = "quotations"

    @staticmethod
    @request("resize-quotation")
    def resize_quotation(draft: Draft, id: int, parts: Parts) -> "ResizeQuotation":
        """Give a quotation new parts. It keeps its id and its answers.

        Args:
            id: The quotation's id.
            parts: A start and an end, or such a pair for each part.
        """
        return ResizeQuotation(draft.quotations([id])[0], _quoted_parts(draft, parts))

    def summary(self, draft: Draft) -> str:
        return f"Resized the quotation {draft.words(self.at)}."

    def apply(self, state: State) -> None:
        spans = [state.span(place) for place in self.parts]
        state.turns.reshape(state.turns.find(*state.span(self.at)), spans)


def _quoted_parts(draft: Draft, parts: Parts) -> list[Anchor]:
    """One pair of offsets or several, cut where paragraphs end, and without any quotation marks around them."""
    places = draft.parts(parts)
    if draft.text[places[0]["start"]] not in OPENING_MARKS:
        return places
    return [draft.place(_inside_marks(draft, place["start"], place["end"])) for place in places]


def _inside_marks(draft: Draft, start: int, end: int) -> Span:
    """The span without its marks, unless they belong to speech within it, as in “‘Go,’ he told me”."""
    if start > 0 and draft.text[start - 1] in OPENING_MARKS:
        return start, end
    inner_start, inner_end = without_marks(draft.text, start, end)
    opens_inner_speech = inner_start in draft.state.turns.starting and inner_end == end
    return (start, end) if opens_inner_speech else (inner_start, inner_end)


def _checked(draft: Draft, given: Mapping[str, Any]) -> LoggedAnswers:
    """A user's answers, as the log holds them."""
    checks: dict[str, Callable[[Any], Any]] = {
        "speaker": draft.anybody,
        "addressees": draft.people,
        "mentions": draft.people,
        "type": _quotation_type,
        "cue": lambda span: None if span is None else draft.place(span),
    }
    return cast(LoggedAnswers, {name: checks[name](given[name]) for name in FIELDS if name in given})


def _quotation_type(given: str | None) -> str | None:
    return None if given is None else one_of("type", given, QUOTATION_TYPES, {"anaphoric": "pronominal"})


def _located(operation: Operation, state: State, logged: LoggedAnswers, start: int) -> Answers:
    """The log's answers for the quotation at `start`, with their people and their cue found in this book."""
    answers = Answers()
    if "speaker" in logged:
        answers["speaker"] = operation.person(state, logged["speaker"], start)
    if "addressees" in logged:
        answers["addressees"] = [operation.person(state, name, start) for name in logged["addressees"]]
    if "mentions" in logged:
        answers["mentions"] = [operation.person(state, name, start) for name in logged["mentions"]]
    if "type" in logged:
        answers["type"] = logged["type"]
    if "cue" in logged:
        answers["cue"] = state.span(logged["cue"]) if logged["cue"] else None
    return answers
