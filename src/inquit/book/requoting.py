"""Correcting quotations."""

from collections.abc import Iterable
from typing import Any, Self

import polars as pl

from inquit.book.logged import Logged, operation
from inquit.core import views
from inquit.core.options import one_of, several
from inquit.core.schemas import QUOTATION_TYPES
from inquit.core.wording import in_words
from inquit.corrections.draft import Draft, Ids, Pair
from inquit.corrections.turns import FIELDS
from inquit.errors import UsageError
from inquit.store.log import Record


class QuotationCorrections(Logged):
    @operation
    def set_speaker(self, ids: Ids, speaker: str | None) -> Self:
        """Say who speaks one quotation or many. `None` is unknown."""
        return self.set_quotation(ids, speaker=speaker)

    @operation
    def set_quotation(self, ids: Ids, **answers: Any) -> Self:
        """Set any of `speaker`, `addressees`, `mentions`, `type` and `cue` (its start and end, or `None`)."""
        return self._add(self._answering(ids, answers))

    @operation
    def confirm_quotation(self, ids: Ids) -> Self:
        """Accept every answer as it stands, so that no later analysis changes it."""
        ids = several(ids)
        self._draft().quotations(ids)
        cues = self.tables["quotations"].select("id", span=pl.concat_list("cue_start", "cue_end").list.drop_nulls())
        rows = self.tables.derived(views.quotations).filter(pl.col("id").is_in(ids)).join(cues, on="id")
        entries = (
            self._answering(row["id"], {field: row[field] for field in FIELDS} | {"cue": row["span"] or None})
            for row in rows.sort("start").iter_rows(named=True)
        )
        return self._add(*entries)

    @operation
    def add_quotation(self, parts: Pair | Iterable[Pair], speaker: str | None = None) -> Self:
        """Mark words as a quotation: one [start, end], or one for each part, without the quotation marks."""
        draft = self._draft()
        places = draft.in_paragraphs(_pairs(parts))
        if (number := self.resolution.state.turns.starting.get(places[0]["start"])) is not None:
            raise UsageError(f"Quotation {number} already begins there.", "Resize it instead.")
        answers = {} if speaker is None else {"speaker": draft.person(speaker)}
        summary = f"Added the quotation {draft.words(places[0])}."
        return self._add(draft.entry("add_quotation", summary, parts=places, answers=answers))

    @operation
    def remove_quotation(self, ids: Ids) -> Self:
        """Say that these quotations are not speech."""
        draft = self._draft()
        places = draft.quotations(ids)
        return self._add(draft.entry("remove_quotation", f"Removed {draft.quoting(places)}.", quotations=places))

    @operation
    def resize_quotation(self, id: int, parts: Pair | Iterable[Pair]) -> Self:
        """Give a quotation new parts. It keeps its id and its answers."""
        draft = self._draft()
        at, places = draft.quotations([id])[0], draft.in_paragraphs(_pairs(parts))
        summary = f"Resized the quotation {draft.words(at)}."
        return self._add(draft.entry("resize_quotation", summary, at=at, parts=places))

    def _answering(self, ids: Ids, answers: dict[str, Any]) -> Record:
        if not answers or answers.keys() - set(FIELDS):
            wrong = in_words([repr(field) for field in answers if field not in FIELDS], "")
            cause = f"A quotation has no {wrong}." if wrong else "Nothing was given to set."
            raise UsageError(cause, f"Set any of: {', '.join(FIELDS)}.")
        draft = self._draft()
        places = draft.quotations(ids)
        checked = {field: _checked(draft, field, answers[field]) for field in FIELDS if field in answers}
        if checked.get("cue") and len(places) > 1:
            raise UsageError("A cue belongs to one quotation.", "Set it for each in turn.")
        said = "; ".join(f"{field} {_said(draft, field, value)}" for field, value in checked.items())
        return draft.entry("set_quotation", f"Set {draft.quoting(places)}: {said}.", answers=checked, quotations=places)


def _pairs(parts: Any) -> list[Any]:
    given = several(parts)
    return given if given and all(len(several(part)) > 1 for part in given) else [given]


def _checked(draft: Draft, field: str, value: Any) -> Any:
    if field in ("addressees", "mentions"):
        return draft.people(value)
    if value is None:
        return None
    if field == "type":
        return one_of("type", value, QUOTATION_TYPES, {"anaphoric": "pronominal"})
    return draft.person(value) if field == "speaker" else draft.place(value)


def _said(draft: Draft, field: str, value: Any) -> str:
    if field == "cue":
        return draft.words(value) if value else "none"
    return in_words(several(value))
