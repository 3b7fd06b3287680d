"""Operations on speech and thought that have no quotation marks, and on a quotation's medium."""

from typing import Annotated, Literal, cast

import polars as pl
from msgspec import Meta

from inquit.core.options import one_of
from inquit.core.reported import check_has_reported
from inquit.core.schemas import FORMS, MEDIA, MODES
from inquit.core.stretches import cover
from inquit.corrections.anchors import Anchor, MisfitError
from inquit.corrections.draft import Draft, Ids, Parts
from inquit.corrections.operations.base import Operation, Text, request
from inquit.corrections.state import Report, State

Mode = Literal["speech", "thought"]
Form = Literal["indirect", "free"]
Medium = Literal["speech", "letter", "message", "thought"]


class SetReported(Operation, frozen=True, tag="set_reported"):
    """With no `mode`, the words are the narrator's own."""

    parts: Annotated[list[Anchor], Meta(min_length=1)]
    name: Text | None = None
    mode: Mode | None = None
    form: Form = "free"

    part = "reported"
    topic = "reported speech and thought"

    @staticmethod
    @request("reported")
    def set_reported(
        draft: Draft, parts: Parts, character: str | None, mode: str | None = None, form: str | None = None
    ) -> "SetReported":
        """Say that words outside quotation marks are somebody's speech or thought.

        Args:
            parts: A start and an end, or several such pairs.
            character: Whose they are. `None` is unknown.
            mode: speech or thought. By default it stays as it was, or else is thought.
            form: indirect or free. By default it stays as it was, or else is free.
        """
        places = _places(draft, parts)
        start, end = places[0]["start"], places[0]["end"]
        present = draft.tables["reported"].filter(pl.col("start") < end, pl.col("end") > start)
        usual_mode, usual_form = present.select("mode", "form").row(0) if present.height else ("thought", "free")
        mode, form = one_of("mode", mode or usual_mode, MODES), one_of("form", form or usual_form, FORMS)
        return SetReported(places, draft.anybody(character), cast(Mode, mode), cast(Form, form))

    @staticmethod
    @request("not-reported")
    def not_reported(draft: Draft, parts: Parts) -> "SetReported":
        """Say that words are the narrator's own, and nobody's speech or thought.

        Args:
            parts: A start and an end, or several such pairs.
        """
        return SetReported(_places(draft, parts))

    def summary(self, draft: Draft) -> str:
        words = draft.words(self.parts[0])
        if self.mode is None:
            return f"Marked {words} as the narrator's own words."
        return f"Marked {words} as {self.form} {self.mode} of {self.name or 'somebody unknown'}."

    def apply(self, state: State) -> None:
        spans = [state.span(place) for place in self.parts]
        report = Report(self.person(state, self.name, spans[0][0]), self.mode, self.form) if self.mode else None
        for start, end in spans:
            cover(state.reports, start, end, report)


class SetMedium(Operation, frozen=True, tag="set_medium"):
    quotations: list[Anchor]
    medium: Medium

    part = "quotations"
    topic = "quotations"

    @staticmethod
    @request("medium")
    def set_medium(draft: Draft, ids: Ids, medium: str) -> "SetMedium":
        """Say whether one quotation or many are spoken, written or only thought.

        Args:
            ids: The quotations' ids.
            medium: speech, letter, message or thought. A thought has no addressee.
        """
        return SetMedium(draft.quotations(ids), cast(Medium, one_of("medium", medium, MEDIA)))

    def summary(self, draft: Draft) -> str:
        return f"Set {draft.quoting(self.quotations)}: medium {self.medium}."

    def apply(self, state: State) -> None:
        found = state.quotations_at(self.quotations)
        state.turns.media |= dict.fromkeys(found, self.medium)
        if lost := len(self.quotations) - len(found):
            raise MisfitError(f"{lost} of its {len(self.quotations)} quotations cannot be found in the book.")


def _places(draft: Draft, parts: Parts) -> list[Anchor]:
    check_has_reported(draft.tables)
    return draft.parts(parts)
