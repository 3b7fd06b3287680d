"""Correcting evidence, passages and chapters; with the cast and the quotations, every correction."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from inquit.book.catalogue import operation
from inquit.book.changes import new_draft, record
from inquit.core.options import one_of, several
from inquit.core.schemas import COMPONENTS
from inquit.core.types import Span
from inquit.corrections import tree
from inquit.corrections.anchors import anchor
from inquit.corrections.history import tidy_name
from inquit.errors import UsageError
from inquit.measures.evidence import evidence
from inquit.store.log import Record

if TYPE_CHECKING:
    from inquit.book import Book

UNSURE = dict.fromkeys(("idk", "?", "I don't know", "don't know"), "unsure")


@operation
def relabel_evidence(book: "Book", start: int, end: int, character: str, component: str, to: str) -> "Book":
    """Count a row of `evidence` towards another component."""
    return record(book, _evidence_edit(book, (start, end), character, _component(component), _component(to)))


@operation
def reject_evidence(book: "Book", start: int, end: int, character: str, component: str) -> "Book":
    """Stop counting a row of `evidence`."""
    return record(book, _evidence_edit(book, (start, end), character, _component(component), None))


@operation
def add_evidence(book: "Book", start: int, end: int, character: str, component: str) -> "Book":
    """Count these words towards one of a character's components."""
    return record(book, _evidence_edit(book, (start, end), character, None, _component(component)))


@operation
def label_passage(
    book: "Book",
    start: int,
    end: int,
    label: str | None = None,
    answers: Sequence[str | bool] | None = None,
    ground_truth: str | None = None,
) -> "Book":
    """Label a passage domestic, other, trash or unsure, or give the `answers` down the decision tree.

    `ground_truth` is a separate label, given after reading the context.
    """
    given: dict[str, str | None] = {}
    if answers is not None:
        replies = {"true": "yes", "y": "yes", "false": "no", "n": "no"} | UNSURE
        walked = [one_of("answer", reply, tree.REPLIES, replies) for reply in several(answers)]
        given["label"], given["ended_at"] = tree.walk(walked)
    if label is not None and _label(label) != given.get("label"):
        if given:
            raise UsageError(f"Those answers lead to {given['label']}, not {label}.", "Give one or the other.")
        given = {"label": _label(label), "ended_at": None}
    if ground_truth is not None:
        given["ground_truth"] = _label(ground_truth)
    return record(book, _passage_label(book, (start, end), given))


@operation
def add_chapter(book: "Book", start: int, title: str | None = None) -> "Book":
    """Begin a new chapter at the paragraph that holds this offset."""
    draft = new_draft(book)
    at, title = draft.boundary(start), None if title is None else tidy_name(title, "title")
    if at["start"] in book.tables["chapters"]["start"]:
        raise UsageError("A chapter already begins there.")
    return record(book, draft.entry("add_chapter", f"Began a chapter at {draft.words(at)}.", at=at, title=title))


@operation
def move_chapter(book: "Book", chapter: int, start: int) -> "Book":
    """Make a chapter begin at the paragraph that holds this offset."""
    draft, starts = new_draft(book), [*book.tables["chapters"]["start"], len(book.text)]
    at, to = draft.opening(draft.chapter(chapter)["start"]), draft.boundary(start)
    if chapter == 1 or not starts[chapter - 2] < to["start"] < starts[chapter]:
        cause = "The first chapter begins with the story." if chapter == 1 else "That is past the next boundary."
        raise UsageError(cause, "A chapter's start can move within it, or within the chapter before.")
    return record(book, draft.entry("move_chapter", f"Began chapter {chapter} at {draft.words(to)}.", at=at, to=to))


@operation
def remove_chapter(book: "Book", chapter: int) -> "Book":
    """Join a chapter to the one before it."""
    draft = new_draft(book)
    at = draft.opening(draft.chapter(chapter)["start"])
    if chapter == 1:
        raise UsageError("The first chapter has none before it.", "To join it to the second, remove chapter 2.")
    return record(book, draft.entry("remove_chapter", f"Joined chapter {chapter} to the one before.", at=at))


def _evidence_edit(book: "Book", span: Span, character: str, component: str | None, to: str | None) -> Record:
    draft = new_draft(book)
    name = draft.person(character)
    if component is None:
        draft.in_paragraphs([span])
        at = draft.place(span)
        summary = f"Counted {draft.words(at)} as {to} for {name}."
    else:
        start, end = map(draft.offset, span)
        if book.tables.derived(evidence).filter(start=start, end=end, character=name, component=component).is_empty():
            cause = f"{name} has no {component} evidence from {start} to {end}."
            raise UsageError(cause, "The `evidence` table gives the spans.")
        at = anchor(book.text, start, end)
        what = f"{name}'s {component} {draft.words(at)}"
        summary = f"Relabelled {what} as {to}." if to else f"Rejected {what}."
    return draft.entry("edit_evidence", summary, name=name, component=component, to=to, at=at)


def _passage_label(book: "Book", span: Span, answers: dict[str, str | None]) -> Record:
    if not answers:
        raise UsageError("No label was given.", f"Choose from: {', '.join(tree.LABELS)}.")
    draft = new_draft(book)
    at = draft.place(span)
    said = "; ".join(f"{field.replace('_', ' ')} {value}" for field, value in answers.items() if value)
    return draft.entry("label_passage", f"Set the passage {draft.words(at)}: {said}.", answers=answers, at=at)


def _component(given: str) -> str:
    return one_of("component", given, COMPONENTS)


def _label(given: str) -> str:
    return one_of("label", given, tree.LABELS, UNSURE)
