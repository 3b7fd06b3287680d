"""Setting the layers of one book side by side, with their casts aligned."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np
import polars as pl

from inquit.agreement.alignment import Usage, align
from inquit.agreement.comparison import Comparison, Question
from inquit.agreement.layers import PEOPLE, Layer, components_marked, offsets_of
from inquit.core.tables import Tables
from inquit.corrections.history import MODEL
from inquit.corrections.replay import changes
from inquit.corrections.turns import FIELDS
from inquit.measures.space.passages import pooled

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
CAST: Question = ("cast", "cast")


def compare_layers(layers: Sequence[Layer], model: Layer) -> Comparison:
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
