"""Annotators' layers of one book, and what each has answered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from inquit.agreement.comparison import Question
from inquit.core import views
from inquit.core.schemas import NAMES, SPAN
from inquit.core.spans import lookup
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections import history
from inquit.corrections.history import MODEL
from inquit.corrections.resolve import Resolution
from inquit.corrections.turns import FIELDS
from inquit.measures.evidence import evidence
from inquit.store.log import Record

PEOPLE = ("speaker", "addressees", "mentions")
COLUMNS = {"kind": pl.String, **SPAN, "quotation": pl.Int32, "field": pl.String, "value": NAMES}

Mark = tuple[int, int, str, str]  # start, end, character, component


def item_of(kind: str, *offsets: int) -> str:
    return f"{kind}:{'-'.join(map(str, offsets))}"


def offsets_of(item: str) -> list[int]:
    return [int(offset) for offset in item.partition(":")[2].split("-") if offset]


@dataclass
class Layer:
    """One annotator's work. The layer called `MODEL` is the predictions under the book's cast and spans."""

    predictions: Tables
    log: Sequence[Record]
    name: str

    @cached_property
    def own(self) -> Resolution:
        """With no answers applied but the annotator's."""
        hidden = self.name != MODEL and history.hides_model(self.log, self.name)
        return Resolution(self.predictions, history.in_force(self.log, self.name, blind=True), hidden)

    @cached_property
    def records(self) -> list[Record]:
        return [record for record in self.own.records if "layer" in record]

    @cached_property
    def items(self) -> dict[int, str]:
        """Each quotation's item. It is named after its start as predicted, so that resizing does not change it."""
        frames = (self.own.tables["quotations"], self.predictions["quotations"])
        starts = {number: start for frame in frames for number, start in frame.select("id", "start").iter_rows()}
        return {number: item_of("quotation", start) for number, start in starts.items()}

    @cached_property
    def quotations(self) -> dict[str, dict]:
        """Each quotation as the annotator has it, by item."""
        tables = self.own.tables
        rows = tables.derived(views.quotations).with_columns(tables["quotations"]["cue_start", "cue_end"])
        return {self.items[row["id"]]: row for row in rows.drop("alternatives", "text").iter_rows(named=True)}

    @cached_property
    def given(self) -> dict[Question, list[str]]:
        """The answers about quotations and passages. The model answers for every quotation."""
        state, found = self.own.state, {}
        for item, row in self.quotations.items():
            for field in FIELDS if self.name == MODEL else state.turns.answers.get(row["id"], ()):
                found[item, field] = row[field] if isinstance(row[field], list) else [row[field]] * bool(row[field])
        for span, answers in state.passages.items():
            found |= {(item_of("passage", *span), field): [value] for field, value in answers.items()}
        return found

    @cached_property
    def marked(self) -> list[Mark]:
        """Each span that the annotator added, relabelled or rejected."""
        state = self.own.state
        return [
            (*span, name, component)
            for span, edits in sorted(state.evidence.items())
            for edit in edits
            if (name := state.cast.name(edit["person"])) and (component := edit["relabel"] or edit["component"])
        ]

    def parts(self, item: str) -> list[Span]:
        return [(start, end) for start, end in self.quotations.get(item, {}).get("parts", ())]

    @cached_property
    def marked_items(self) -> dict[str, int]:
        """The sentences in which the annotator has marked something, each with its chapter."""
        starts, tables = pl.Series([mark[0] for mark in self.marked], dtype=pl.Int32), self.own.tables
        chapters = lookup(self.predictions["chapters"], "chapter", starts)
        return {item: chapter for item, chapter in zip(_sentence_items(tables, starts), chapters, strict=True) if item}

    @cached_property
    def reshaped(self) -> set[str]:
        """The quotations that the annotator has added, resized or removed."""
        if not self.own.state.turns.shapes:
            return set()
        book = Layer(self.predictions, self.log, MODEL)
        return {
            item for item in self.quotations.keys() | book.quotations.keys() if self.parts(item) != book.parts(item)
        }

    def spans(self, components: frozenset[str]) -> dict[str, list[Mark]]:
        """The evidence for these components as the annotator has it, by the item of its sentence."""
        return self.own.tables.derived(_spans_by_sentence, components)

    def answers(self) -> pl.DataFrame:
        rows = []
        for (item, field), value in self.given.items():
            row = self.quotations.get(item)
            where = ("quotation", row["start"], row["end"], row["id"]) if row else ("passage", *offsets_of(item), None)
            rows.append((*where, field, value))
        edits = self.own.tables["evidence_edits"].select("start", "end", "character", "relabel").iter_rows()
        rows += [("span", start, end, None, to or "rejected", [name]) for start, end, name, to in edits]
        return pl.DataFrame(rows, COLUMNS, orient="row").sort("start", "end", maintain_order=True)


def _sentence_items(tables: Tables, offsets: pl.Series) -> pl.Series:
    edges = (lookup(tables["sentences"], edge, offsets) for edge in ("start", "end"))
    return pl.select(pl.format("span:{}-{}", *edges)).to_series()


def _spans_by_sentence(tables: Tables, components: frozenset[str]) -> dict[str, list[Mark]]:
    rows = tables.derived(evidence).filter(pl.col("component").is_in(list(components)))
    found: dict[str, list[Mark]] = {}
    marks = rows.select("start", "end", "character", "component").iter_rows()
    for item, mark in zip(_sentence_items(tables, rows["start"]), marks, strict=True):
        found.setdefault(item, []).append(mark)
    return found


def components_marked(layers: Sequence[Layer]) -> frozenset[str]:
    return frozenset(component for layer in layers for *_, component in layer.marked)


def place_of(item: str, layers: Sequence[Layer]) -> Span:
    """An item's span, in the first of the layers that has it. The cast has none."""
    spans = ((row["start"], row["end"]) for layer in layers if (row := layer.quotations.get(item)))
    start, end, *_ = (*offsets_of(item), 0, 0)
    return next(spans, (start, end))
