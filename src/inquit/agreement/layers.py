"""One annotator's layer of a book, and what they have answered in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import polars as pl

from inquit.agreement.questions import QUOTATION_FIELDS, REPORTED, Question, item_of, offsets_of
from inquit.core import views
from inquit.core.schemas import NAMES, SPAN
from inquit.core.spans import cut_to, lookup
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections import history, references
from inquit.corrections.anchors import MisfitError
from inquit.corrections.history import MODEL
from inquit.corrections.replay import changes
from inquit.corrections.resolve import Resolution
from inquit.measures.evidence import evidence
from inquit.store.log import Record

ANSWER_COLUMNS = {"kind": pl.String, **SPAN, "quotation": pl.Int32, "field": pl.String, "value": NAMES}
PLACES_TO_KNOW_A_PERSON_BY = 5


class EvidenceMark(NamedTuple):
    """A span that counts towards one of a character's components."""

    start: int
    end: int
    character: str
    component: str


class ReportMark(NamedTuple):
    """Words of one sentence that are somebody's reported speech or thought."""

    start: int
    end: int
    character: str | None
    mode: str
    form: str


Mark = TypeVar("Mark", EvidenceMark, ReportMark)


@dataclass
class Layer:
    """One annotator's work. The layer called `MODEL` is the predictions under the book's cast and quotations."""

    predictions: Tables
    log: Sequence[Record]
    name: str

    @cached_property
    def resolution(self) -> Resolution:
        """The book with no answers applied but the annotator's."""
        hidden = self.name != MODEL and history.hides_model(self.log, self.name)
        records = history.in_force(self.log, self.name, blind=True)
        return Resolution(self.predictions, records, hidden)

    @property
    def tables(self) -> Tables:
        return self.resolution.tables

    @cached_property
    def records(self) -> list[Record]:
        """The annotator's own records that have not been undone."""
        own = history.of_layer(self.resolution.records, self.name)
        return [record for record in own if record["operation"] != "begin"]

    @cached_property
    def cast_records(self) -> list[Record]:
        misfits = self.resolution.state.misfits
        return [record for record in self.records if changes(record) == "cast" and record["id"] not in misfits]

    @cached_property
    def cast_grouping(self) -> tuple[int | None, ...]:
        """For each name and each narrator's stretch, the first that is the same person's, whatever they are called."""
        people = [*self.tables["names"]["character"], *self.tables["narrators"]["character"]]
        first_seen: dict[str, int] = {}
        return tuple(None if name is None else first_seen.setdefault(name, at) for at, name in enumerate(people))

    def has_added(self, name: str) -> bool:
        """Whether the annotator has given this name to somebody, and the predictions give it to nobody."""
        cast = self.resolution.state.cast
        return name in cast.ever_called and name not in cast.predicted

    def name_for(self, name: str, other: "Layer", whole: bool = False) -> str | None:
        """What this layer calls somebody whom the `other` calls `name`, if it has them.

        With `whole`, a person who is here only a small part of somebody else does not count.
        """
        cast = self.resolution.state.cast
        reference = references.refer_to(other.resolution.state.cast, name, PLACES_TO_KNOW_A_PERSON_BY)
        try:
            person = references.find(cast, name, reference)
            if whole:
                references.check_whole(cast, person, name, reference)
        except MisfitError:
            return name if name in cast.present else None
        return cast.name(person)

    @cached_property
    def quotations(self) -> dict[str, dict[str, Any]]:
        """Each quotation as the annotator has it, by item.

        An item is named after the quotation's start as predicted, so that resizing does not change it.
        """
        rows = self.tables["quotations"].drop("alternatives")
        if self.name == MODEL:
            rows = rows.with_columns(self.tables.derived(views.quotations)["mentions"])
        predicted_starts = dict(self.predictions["quotations"].select("id", "start").iter_rows())
        found = {}
        for row in rows.iter_rows(named=True):
            start = predicted_starts.get(row["id"], row["start"])
            found[item_of("quotation", start)] = row
        return found

    def parts(self, item: str) -> list[Span]:
        """A quotation's parts. It has none if the annotator does not take it for one."""
        if item not in self.quotations:
            return []
        return [(start, end) for start, end in self.quotations[item]["parts"]]

    @cached_property
    def given(self) -> dict[Question, list[str]]:
        """The answers about quotations and passages. The model answers for every quotation."""
        state = self.resolution.state
        found = {}
        for item, row in self.quotations.items():
            answered = QUOTATION_FIELDS if self.name == MODEL else state.turns.answers.get(row["id"], ())
            for field in answered:
                found[item, field] = self._value(row, field)
        for span, answers in state.passages.items():
            for field, value in answers.items():
                found[item_of("passage", *span), field] = [value]
        return found

    def _value(self, quotation: dict[str, Any], field: str) -> list[str]:
        if field == "cue":
            if quotation["cue_start"] is None:
                return []
            return [self.words(quotation["cue_start"], quotation["cue_end"])]
        value = quotation[field]
        if isinstance(value, list):
            return value
        return [value] if value else []

    def words(self, start: int, end: int) -> str:
        """A stretch of the text, on one line."""
        return " ".join(self.predictions.text[start:end].split())

    @cached_property
    def edited_marks(self) -> list[EvidenceMark]:
        """Each span that the annotator added, relabelled or rejected."""
        state = self.resolution.state
        marks = []
        for (start, end), edits in sorted(state.evidence.items()):
            for edit in edits:
                name = state.cast.name(edit["person"])
                component = edit["relabel"] or edit["component"]
                if name and component:
                    marks.append(EvidenceMark(start, end, name, component))
        return marks

    @cached_property
    def marked_chapters(self) -> set[int]:
        """An annotator who has marked nothing in a chapter has not read it for components."""
        starts = pl.Series([mark.start for mark in self.edited_marks], dtype=pl.Int32)
        return set(lookup(self.predictions["chapters"], "chapter", starts).drop_nulls())

    def marks(self, components: frozenset[str]) -> dict[str, list[EvidenceMark]]:
        """The evidence for these components as the annotator has it, by the item of its sentence."""
        return self.tables.derived(_marks_by_sentence, components) if components else {}

    @cached_property
    def reports(self) -> dict[str, list[ReportMark]]:
        """The reported speech and thought as the annotator has it, by the item of its sentence."""
        pieces = cut_to(self.tables["reported"], self.predictions["sentences"]).select(ReportMark._fields)
        return _by_sentence(self.predictions, [ReportMark(*row) for row in pieces.iter_rows()])

    @cached_property
    def judged_for_reports(self) -> pl.DataFrame:
        """The pieces of sentences that the annotator has marked as reported, or as the narrator's own."""
        spans = [(start, end) for start, end, _ in self.resolution.state.reports]
        return cut_to(pl.DataFrame(spans, SPAN, orient="row"), self.predictions["sentences"])

    @cached_property
    def reported_chapters(self) -> set[int]:
        """The chapters that the annotator has read for reported speech and thought."""
        return set(lookup(self.predictions["chapters"], "chapter", self.judged_for_reports["start"]).drop_nulls())

    def described(self, marks: Sequence[ReportMark]) -> list[str]:
        return [f"{m.character or 'Unknown'}, {m.form} {m.mode}: “{self.words(m.start, m.end)}”" for m in marks]

    def answers(self) -> pl.DataFrame:
        """A row for each field of each item that has been answered."""
        rows: list[tuple] = []
        for (item, field), value in self.given.items():
            if quotation := self.quotations.get(item):
                rows.append(("quotation", quotation["start"], quotation["end"], quotation["id"], field, value))
            else:
                rows.append(("passage", *offsets_of(item), None, field, value))
        edits = self.tables["evidence_edits"].select("start", "end", "character", "relabel")
        for start, end, name, component in edits.iter_rows():
            rows.append(("span", start, end, None, component or "rejected", [name]))
        for start, end, report in self.resolution.state.reports:
            said = [self.resolution.state.cast.name(report.person), report.mode, report.form] if report else []
            rows.append(("span", start, end, None, REPORTED, said))
        return pl.DataFrame(rows, ANSWER_COLUMNS, orient="row").sort("start", "end", maintain_order=True)


def sentence_items(tables: Tables, offsets: Sequence[int]) -> list[str | None]:
    """The item of the sentence that holds each offset."""
    places = pl.Series(offsets, dtype=pl.Int32)
    starts = lookup(tables["sentences"], "start", places)
    ends = lookup(tables["sentences"], "end", places)
    return pl.select(pl.format("span:{}-{}", starts, ends)).to_series().to_list()


def _marks_by_sentence(tables: Tables, components: frozenset[str]) -> dict[str, list[EvidenceMark]]:
    rows = tables.derived(evidence).filter(pl.col("component").is_in(list(components)))
    return _by_sentence(tables, [EvidenceMark(*row) for row in rows.select(EvidenceMark._fields).iter_rows()])


def _by_sentence(tables: Tables, marks: Sequence[Mark]) -> dict[str, list[Mark]]:
    items = sentence_items(tables, [mark.start for mark in marks])
    found: dict[str, list[Mark]] = {}
    for item, mark in zip(items, marks, strict=True):
        if item:
            found.setdefault(item, []).append(mark)
    return found
