"""Applying records one after another. Each looks up all that it needs before it changes anything."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from inquit.core.people import name_key
from inquit.core.schemas import COMPONENTS, GENDERS, QUOTATION_TYPES
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections.anchors import Anchor, MisfitError, locate
from inquit.corrections.cast import NOBODY, Cast, Reference
from inquit.corrections.tree import LABELS, STEPS
from inquit.corrections.turns import Turns
from inquit.store.log import Record


class State:
    """All that the records have changed. `misfits` says why, for each record that could not be applied."""

    def __init__(self, predictions: Tables) -> None:
        self.predictions = predictions
        self.misfits: dict[str, str] = {}
        self.mentions: dict[Span, int] = {}
        self.evidence: dict[Span, list[dict[str, Any]]] = {}
        self.passages: dict[Span, dict[str, str]] = {}
        self.samples: dict[str, dict[str, list[Any]]] = {}
        self.dismissed: set[str] = set()

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.predictions)

    @cached_property
    def turns(self) -> Turns:
        return Turns(self.predictions["quotations"])

    @cached_property
    def chapters(self) -> dict[int, dict[str, Any]]:
        """The chapters by their starts."""
        return {row["start"]: row for row in self.predictions["chapters"].iter_rows(named=True)}

    def span(self, place: Anchor) -> Span:
        return locate(self.predictions, place)

    def spans(self, places: Sequence[Anchor] | None) -> list[Span] | None:
        return None if places is None else [self.span(place) for place in places]

    def boundary(self, place: Anchor) -> int:
        """The start of the paragraph, heading or chapter in which a place begins."""
        start = self.span(place)[0]
        starts = (self.predictions[name]["start"] for name in ("paragraphs", "structure", "chapters"))
        return max(int(found.filter(found <= start).to_numpy().max(initial=0)) for found in starts)

    def person(self, record: Record, name: str | None) -> int:
        return NOBODY if name is None else self.cast.find(name, _reference(record, name))

    def subject(self, record: Record) -> int:
        """The person whom a correction is about, if they are still somebody in their own right."""
        person = self.person(record, record["name"])
        self.cast.check_whole(person, record["name"], _reference(record, record["name"]))
        return person


Step = Callable[[State, Record], None]
APPLY: dict[str, tuple[str, Step]] = {}


def replay(predictions: Tables, records: Sequence[Record]) -> State:
    state = State(predictions)
    for record in records:
        try:
            if record["operation"] not in APPLY:
                raise MisfitError("This release of Inquit does not know the operation.")
            APPLY[record["operation"]][1](state, record)
        except MisfitError as error:
            state.misfits[record["id"]] = str(error)
        except (KeyError, IndexError, TypeError, ValueError, AttributeError):
            state.misfits[record["id"]] = "Its line in the log has been changed or damaged."
    return state


def changes(record: Record) -> str | None:
    """The part of a book that a record changes."""
    return APPLY[record["operation"]][0] if record["operation"] in APPLY else None


def _step(part: str) -> Callable[[Step], Step]:
    def register(step: Step) -> Step:
        APPLY[step.__name__] = (part, step)
        return step

    return register


def _reference(record: Record, name: str) -> Reference:
    return record.get("people", {}).get(name, {})


def _among(value: Any, choices: Sequence[str | None]) -> Any:
    return choices[choices.index(value)]


def _text(value: Any) -> str:
    return str.strip(value)


@_step("cast")
def merge(state: State, record: Record) -> None:
    into = state.person(record, record["into"])
    people = {state.person(record, name): name for name in record["names"]}
    people.pop(into, None)
    for person, name in people.items():
        state.cast.check_whole(person, name, _reference(record, name))
    for person in people:
        state.cast.merge(person, into)


@_step("cast")
def split(state: State, record: Record) -> None:
    cast, name, gender = state.cast, _text(record["new_name"]), _among(record["gender"], GENDERS)
    person = state.person(record, record["name"])
    rows = _alias_rows(state, record, person, cast.present.get(name, NOBODY))
    if cast.people[person].name == name:
        staying = cast.owners == person
        staying[rows] = False
        free = cast.names["alias"].filter(staying).drop_nulls()
        free = free.filter(~free.is_in(list(cast.present)))
        if free.is_empty():
            raise MisfitError(f"{name} has no other name to go by.")
        cast.rename(person, free.mode().sort()[0])
    new = cast.present[name] if name in cast.present else cast.add(name, gender, cast.people[person].kind)
    cast.give(rows, person, new, record["aliases"])


@_step("cast")
def move_alias(state: State, record: Record) -> None:
    person, to = state.person(record, record["name"]), state.person(record, record["to"])
    state.cast.give(_alias_rows(state, record, person, to), person, to, record["aliases"])


def _alias_rows(state: State, record: Record, person: int, to: int) -> np.ndarray:
    cast = state.cast
    bearers = [cast.people[number] for number in (person, to) if number != NOBODY]
    known = {name_key(alias) for bearer in bearers for alias in (bearer.name, *bearer.aliases)}
    if not known & set(map(name_key, record["aliases"])):
        raise MisfitError(f"{bearers[0].name} is not called {' or '.join(record['aliases'])}.")
    wanted = cast.bearing(record["aliases"]) & cast.within(state.spans(record.get("within")))
    return np.flatnonzero(wanted & (cast.owners == person))


@_step("cast")
def rename(state: State, record: Record) -> None:
    if state.cast.name(state.person(record, record["name"])) != record["to"]:
        state.cast.rename(state.subject(record), _text(record["to"]))


@_step("cast")
def add_character(state: State, record: Record) -> None:
    if record["name"] not in state.cast.present:
        state.cast.add(_text(record["name"]), _among(record["gender"], GENDERS))


@_step("cast")
def set_gender(state: State, record: Record) -> None:
    state.cast.people[state.subject(record)].gender = _among(record["gender"], GENDERS)


@_step("labels")
def label_character(state: State, record: Record) -> None:
    labels = state.cast.people[state.subject(record)].labels
    if record["value"] is None:
        labels.pop(record["key"], None)
    else:
        labels[_text(record["key"])] = _text(record["value"])


@_step("cast")
def not_a_person(state: State, record: Record) -> None:
    try:
        state.person(record, record["name"])
    except MisfitError:
        return  # a later analysis agrees
    state.cast.merge(state.subject(record), NOBODY)


@_step("cast")
def set_narrator(state: State, record: Record) -> None:
    spans = state.spans(record.get("within")) or [(0, len(state.predictions.text))]
    try:
        person = state.person(record, record["name"])
    except MisfitError:
        if not record.get("new"):
            raise
        person = state.cast.add(_text(record["name"]))
    state.cast.narrate(person, spans)


@_step("cast")
def reassign_mention(state: State, record: Record) -> None:
    span, to, cast = state.span(record["at"]), state.person(record, record["to"]), state.cast
    row = cast.name_at(*span)
    if row is None:
        state.mentions.pop(span, None)
        state.mentions[span] = to
    else:
        cast.give(np.array([row]), int(cast.owners[row]), to)


def _answers(state: State, record: Record) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for field, value in record.get("answers", {}).items():
        if field == "speaker":
            answers[field] = state.person(record, value)
        elif field in ("addressees", "mentions"):
            answers[field] = [state.person(record, name) for name in value]
        elif field == "type":
            answers[field] = _among(value, (*QUOTATION_TYPES, None))
        elif field == "cue":
            answers[field] = state.span(value) if value else None
    return answers


@_step("quotations")
def set_quotation(state: State, record: Record) -> None:
    answers = _answers(state, record)
    numbers = _quotations_found(state, record["quotations"])
    for number in numbers:
        state.turns.answers.setdefault(number, {}).update(answers)
    if lost := len(record["quotations"]) - len(numbers):
        which = f"{lost} of its quotations are" if numbers else "Its quotation is"
        raise MisfitError(f"{which} no longer in the book{'; the rest are corrected' if numbers else ''}.")


def _quotations_found(state: State, places: Sequence[Anchor]) -> list[int]:
    numbers = []
    for place in places:
        with suppress(MisfitError):
            numbers.append(state.turns.find(*state.span(place)))
    return numbers


@_step("quotations")
def add_quotation(state: State, record: Record) -> None:
    answers = _answers(state, record)
    number = state.turns.add([state.span(place) for place in record["parts"]])
    state.turns.answers.setdefault(number, {}).update(answers)


@_step("quotations")
def remove_quotation(state: State, record: Record) -> None:
    for number in _quotations_found(state, record["quotations"]):
        state.turns.reshape(number, [])


@_step("quotations")
def resize_quotation(state: State, record: Record) -> None:
    spans = [state.span(place) for place in record["parts"]]
    state.turns.reshape(state.turns.find(*state.span(record["at"])), spans)


@_step("evidence")
def edit_evidence(state: State, record: Record) -> None:
    person = state.person(record, record["name"])
    component, to = (_among(record[key], (*COMPONENTS, None)) for key in ("component", "to"))
    edits = state.evidence.setdefault(state.span(record["at"]), [])
    for edit in edits:
        if state.cast.now(edit["person"]) == person and edit["relabel"] == (component or to):
            edit["relabel"] = to
            return
    edits.append({"person": person, "component": component, "relabel": to, "record": record["id"]})


@_step("passages")
def label_passage(state: State, record: Record) -> None:
    span = state.span(record["at"])
    choices = {"label": LABELS, "ended_at": STEPS, "ground_truth": LABELS}
    given = {field: _among(value, (*choices[field], None)) for field, value in record["answers"].items()}
    answers = state.passages.pop(span, {}) | given
    state.passages[span] = {field: value for field, value in answers.items() if value is not None}


@_step("chapters")
def add_chapter(state: State, record: Record) -> None:
    start, title = state.boundary(record["at"]), record["title"] and _text(record["title"])
    around = state.chapters.get(max((at for at in state.chapters if at <= start), default=-1), {})
    title = title or (around["title"] if start in state.chapters else None)
    state.chapters[start] = {"start": start, "kind": "chapter", "title": title, "division": around.get("division")}


@_step("chapters")
def move_chapter(state: State, record: Record) -> None:
    old, new = state.boundary(record["at"]), state.boundary(record["to"])
    if old in state.chapters:
        state.chapters[new] = state.chapters.pop(old) | {"start": new}
    elif new not in state.chapters:
        raise MisfitError("No chapter begins there any more.")


@_step("chapters")
def remove_chapter(state: State, record: Record) -> None:
    start = state.boundary(record["at"])
    if start != min(state.chapters, default=start):
        state.chapters.pop(start, None)


@_step("notes")
def add_sample(state: State, record: Record) -> None:
    passages = []
    for place in record["passages"]:
        with suppress(MisfitError):
            passages.append(state.span(place))
    quotations = _quotations_found(state, record["quotations"])
    state.samples[_text(record["name"])] = {"passages": passages, "quotations": quotations}
    if lost := len(record["passages"]) + len(record["quotations"]) - len(passages) - len(quotations):
        raise MisfitError(f"{lost} of its items are no longer in the book; the rest are kept.")


@_step("notes")
def dismiss(state: State, record: Record) -> None:
    state.dismissed.add(record["doubt"])


def _nothing(state: State, record: Record) -> None:
    """For the records that say how to read the log, or that a question is settled as it stood."""


APPLY |= dict.fromkeys(("begin", "use_layer", "keep"), ("notes", _nothing))
