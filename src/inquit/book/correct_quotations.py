"""Correcting quotations."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import polars as pl

from inquit.book.catalogue import operation
from inquit.book.changes import new_draft, record
from inquit.core import views
from inquit.core.options import one_of, several
from inquit.core.schemas import QUOTATION_TYPES
from inquit.core.wording import in_words
from inquit.corrections.draft import Draft, Ids, Pair
from inquit.corrections.turns import FIELDS
from inquit.errors import UsageError
from inquit.store.log import Record

if TYPE_CHECKING:
    from inquit.book import Book


@operation
def set_speaker(book: "Book", ids: Ids, speaker: str | None) -> "Book":
    """Say who speaks one quotation or many. `None` is unknown."""
    return book.set_quotation(ids, speaker=speaker)


@operation
def set_quotation(book: "Book", ids: Ids, **answers: Any) -> "Book":
    """Set any of `speaker`, `addressees`, `mentions`, `type` and `cue` (its start and end, or `None`)."""
    return record(book, _answering(book, ids, answers))


@operation
def confirm_quotation(book: "Book", ids: Ids) -> "Book":
    """Accept every answer as it stands, so that no later analysis changes it."""
    ids = several(ids)
    new_draft(book).quotations(ids)
    cues = book.tables["quotations"].select("id", span=pl.concat_list("cue_start", "cue_end").list.drop_nulls())
    rows = book.tables.derived(views.quotations).filter(pl.col("id").is_in(ids)).join(cues, on="id")
    entries = (
        _answering(book, row["id"], {field: row[field] for field in FIELDS} | {"cue": row["span"] or None})
        for row in rows.sort("start").iter_rows(named=True)
    )
    return record(book, *entries)


@operation
def add_quotation(book: "Book", parts: Pair | Iterable[Pair], speaker: str | None = None) -> "Book":
    """Mark words as a quotation: one [start, end], or one for each part, without the quotation marks."""
    draft = new_draft(book)
    places = draft.in_paragraphs(_pairs(parts))
    if (number := book.resolution.state.turns.starting.get(places[0]["start"])) is not None:
        raise UsageError(f"Quotation {number} already begins there.", "Resize it instead.")
    answers = {} if speaker is None else {"speaker": draft.person(speaker)}
    summary = f"Added the quotation {draft.words(places[0])}."
    return record(book, draft.entry("add_quotation", summary, parts=places, answers=answers))


@operation
def remove_quotation(book: "Book", ids: Ids) -> "Book":
    """Say that these quotations are not speech."""
    draft = new_draft(book)
    places = draft.quotations(ids)
    return record(book, draft.entry("remove_quotation", f"Removed {draft.quoting(places)}.", quotations=places))


@operation
def resize_quotation(book: "Book", id: int, parts: Pair | Iterable[Pair]) -> "Book":
    """Give a quotation new parts. It keeps its id and its answers."""
    draft = new_draft(book)
    at, places = draft.quotations([id])[0], draft.in_paragraphs(_pairs(parts))
    summary = f"Resized the quotation {draft.words(at)}."
    return record(book, draft.entry("resize_quotation", summary, at=at, parts=places))


def _answering(book: "Book", ids: Ids, answers: dict[str, Any]) -> Record:
    if not answers or answers.keys() - set(FIELDS):
        wrong = in_words([repr(field) for field in answers if field not in FIELDS], "")
        cause = f"A quotation has no {wrong}." if wrong else "Nothing was given to set."
        raise UsageError(cause, f"Set any of: {', '.join(FIELDS)}.")
    draft = new_draft(book)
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
