"""Annotators' layers of one book: what each has answered, and how their answers compare."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from inquit.core import views
from inquit.core.schemas import NAMES, SPAN
from inquit.core.spans import lookup
from inquit.core.tables import Tables
from inquit.core.types import Span
from inquit.corrections import history
from inquit.corrections.alignment import Usage, align
from inquit.corrections.comparison import Comparison, Question
from inquit.corrections.history import MODEL
from inquit.corrections.replay import changes
from inquit.corrections.resolve import Resolution
from inquit.corrections.turns import FIELDS
from inquit.measures.evidence import evidence
from inquit.measures.space.passages import pooled
from inquit.store.log import Record

LEVELS = {
    "speaker": "nominal",
    "addressees": "set",
    "mentions": "set",
    "type": "nominal",
    "cue": "nominal",
    "label": "nominal",
    "ended_at": "nominal",
    "ground_truth": "nominal",
    "components": "set",
}
PEOPLE = ("speaker", "addressees", "mentions")
CAST: Question = ("cast", "cast")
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


def compare(layers: Sequence[Layer], model: Layer) -> Comparison:
    """Every answer of these annotators, and the model's to the same questions."""
    asked = {question for layer in layers for question in layer.given}
    given = {layer.name: layer.given for layer in layers}
    given[MODEL] = {question: value for question, value in model.given.items() if question in asked}
    given[MODEL] |= _predicted_labels(model.predictions, asked)
    marks = _components(layers, model)
    usages = {layer.name: _usage(layer, given[layer.name], marks[layer.name]) for layer in (*layers, model)}
    names = align(usages, _Strangers(layers, model).may_be_one)
    comparison = Comparison(LEVELS)
    comparison.note_alignment(names)
    _compare_casts(comparison, layers)
    _compare_parts(comparison, layers, model)
    for who, answers in given.items():
        for (item, field), value in answers.items():
            common = [names[who][name] if field in PEOPLE else _plain(name) for name in value]
            comparison.add((item, field), who, frozenset(common), value)
        for item, pairs in marks[who].items():
            value = [f"{name} {component}" for name, component in sorted(pairs)]
            comparison.add((item, "components"), who, frozenset((names[who][n], c) for n, c in pairs), value)
    return comparison


def _predicted_labels(predictions: Tables, asked: set[Question]) -> dict[Question, list[str]]:
    """The likeliest label of each passage that has been labelled."""
    questions = sorted(question for question in asked if question[1] in ("label", "ground_truth"))
    sentences = predictions["sentences"]
    if not questions or predictions["space"].height != sentences.height:
        return {}
    starts, ends = zip(*(offsets_of(item) for item, _ in questions), strict=True)
    runs = {
        "first": np.searchsorted(sentences["end"], starts, "right"),
        "stop": np.searchsorted(sentences["start"], ends),
    }
    scores = pooled(predictions["space"], pl.DataFrame(runs)).select("trash", "domestic").iter_rows()
    return {
        question: ["trash" if trash > 0.5 else "domestic" if domestic > 0.5 else "other"]
        for question, (trash, domestic) in zip(questions, scores, strict=True)
        if domestic is not None
    }


def _plain(words: str) -> str:
    return "".join(filter(str.isalnum, words.casefold()))


def _components(layers: Sequence[Layer], model: Layer) -> dict[str, dict[str, set[tuple[str, str]]]]:
    """The characters and components that each layer has in each sentence that anybody has marked.

    An annotator who has marked nothing in a chapter has not read it. Otherwise, an unmarked sentence has none.
    """
    components = components_marked(layers)
    marked = {item: chapter for layer in layers for item, chapter in layer.marked_items.items()}
    found = {}
    for layer in (*layers, model):
        read = set((marked if layer is model else layer.marked_items).values())
        found[layer.name] = {
            item: {(name, component) for _, _, name, component in layer.spans(components).get(item, ())}
            for item, chapter in marked.items()
            if chapter in read
        }
    return found


def _usage(layer: Layer, given: dict[Question, list[str]], marks: dict[str, set[tuple[str, str]]]) -> Usage:
    answers: dict[Hashable, set[str]] = {key: set(value) for key, value in given.items() if key[1] in PEOPLE}
    answers |= {item: {name for name, _ in pairs} for item, pairs in marks.items()}
    tables = layer.own.tables
    named = tables["names"].drop_nulls("character").group_by("character").agg("start")
    places = {name: set(starts) for name, starts in named.iter_rows()}
    for name, start, end in tables["narrators"].select("character", "start", "end").iter_rows():
        places.setdefault(name, {("narrates", start, end)})
    return Usage(answers, places)


class _Strangers:
    """Who cannot be one person, however often their names stand in each other's place."""

    def __init__(self, layers: Sequence[Layer], model: Layer) -> None:
        casts = (layer.own.tables["characters"].select("name", "gender").iter_rows() for layer in (model, *layers))
        self.genders = {name: gender for cast in casts for name, gender in cast}
        self.talking = {frozenset(pair) for layer in (model, *layers) for pair in self._pairs(layer)}

    @staticmethod
    def _pairs(layer: Layer) -> Iterator[tuple[str, str]]:
        return layer.own.tables["quotations"].select("speaker", "addressees").explode("addressees").iter_rows()

    def may_be_one(self, annotator: str, name: str, other: str) -> bool:
        differ = {self.genders.get(name), self.genders.get(other)} == {"female", "male"}
        return annotator != MODEL and not differ and frozenset((name, other)) not in self.talking


def _compare_casts(comparison: Comparison, layers: Sequence[Layer]) -> None:
    """Casts agree when they group the names alike, whatever each person is called."""
    own = {layer.name: [r["summary"] for r in layer.records if changes(r) == "cast"] for layer in layers}
    if any(own.values()):
        for layer in layers:
            tables = layer.own.tables
            people = pl.concat([tables[name].select("character") for name in ("names", "narrators")])
            first = pl.when(pl.col("character").is_not_null()).then(pl.col("index").min().over("character"))
            groups = tuple(people.with_row_index().select(first).to_series())
            comparison.add(CAST, layer.name, groups, own[layer.name])


def _compare_parts(comparison: Comparison, layers: Sequence[Layer], model: Layer) -> None:
    """Where somebody has added, resized or removed a quotation, everyone who has dealt with it has a say."""
    for item in sorted({item for layer in layers for item in layer.reshaped}):
        for layer in layers:
            dealt = item in layer.reshaped or any((item, field) in layer.given for field in FIELDS)
            if dealt or item not in model.quotations:
                words = [" ".join(layer.predictions.text[start:end].split()) for start, end in layer.parts(item)]
                comparison.add((item, "parts"), layer.name, tuple(layer.parts(item)), words)
