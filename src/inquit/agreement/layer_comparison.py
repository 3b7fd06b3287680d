"""Setting the layers of one book side by side, with their casts aligned."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from inquit.agreement.alignment import Usage, align
from inquit.agreement.answers import TeamAnswers, plain
from inquit.agreement.comparison import Comparison
from inquit.agreement.layers import EvidenceMark, Layer
from inquit.agreement.questions import CAST, COMPONENTS, PARTS, PEOPLE_FIELDS, REPORTED, Question, offsets_of
from inquit.core.tables import Tables
from inquit.corrections.history import MODEL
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
    "reported": "set",
}

Given = dict[Question, Sequence[Any]]  # one layer's answers
CommonNames = Mapping[str, Mapping[str, str]]  # for each annotator, the common name of each of their people


def compare_layers(answers: TeamAnswers) -> Comparison:
    """Every answer of the annotators, and the model's to the same questions."""
    layers = {layer.name: layer for layer in (*answers.layers, answers.model)}
    given = {name: _given(answers, layer) for name, layer in layers.items()}
    usages = {name: _usage(layer, given[name]) for name, layer in layers.items()}
    names = align(usages, _Strangers(list(layers.values())).may_be_one)
    comparison = Comparison(LEVELS)
    comparison.note_alignment(names)
    for question in answers.questions:
        said = {who: own[question] for who, own in given.items() if question in own}
        for who, value in _comparable(question, said, names).items():
            comparison.add(question, who, value, _shown(layers[who], question, said[who]))
    return comparison


def _given(answers: TeamAnswers, layer: Layer) -> Given:
    given: Given = {}
    for question in answers.questions:
        if layer.name == MODEL and (question == CAST or question[1] == PARTS):
            continue
        answer = answers.of(layer, question)
        if answer is not None:
            given[question] = answer
    if layer.name == MODEL:
        given.update(_predicted_labels(layer.predictions, answers.questions))
    return given


def _predicted_labels(predictions: Tables, asked: Sequence[Question]) -> Given:
    """The likeliest label of each passage that has been labelled."""
    questions = [question for question in asked if question[1] in ("label", "ground_truth")]
    sentences = predictions["sentences"]
    if not questions or predictions["space"].height != sentences.height:
        return {}
    spans = np.array([offsets_of(item) for item, _ in questions])  # (questions, 2)
    first = np.searchsorted(sentences["end"], spans[:, 0], "right")
    stop = np.searchsorted(sentences["start"], spans[:, 1])
    scores = pooled(predictions["space"], pl.DataFrame({"first": first, "stop": stop}))
    labels: Given = {}
    for question, (trash, domestic) in zip(questions, scores.select("trash", "domestic").rows(), strict=True):
        if domestic is not None:
            setting = "domestic" if domestic > 0.5 else "other"
            labels[question] = ["trash" if trash > 0.5 else setting]
    return labels


def _comparable(question: Question, said: Mapping[str, Sequence[Any]], names: CommonNames) -> dict[str, Hashable]:
    """Each annotator's answer, in a form in which equal means agreed."""
    field = question[1]
    if field == COMPONENTS:
        return _comparable_marks(said, names)
    if field == REPORTED:  # whose and in which mode, whatever the extent
        return {
            who: frozenset((names[who].get(mark.character), mark.mode) for mark in marks) for who, marks in said.items()
        }
    if question == CAST or field == PARTS:
        return {who: tuple(answer) for who, answer in said.items()}
    if field in PEOPLE_FIELDS:
        return {who: frozenset(names[who][name] for name in answer) for who, answer in said.items()}
    return {who: frozenset(map(plain, answer)) for who, answer in said.items()}


def _comparable_marks(said: Mapping[str, Sequence[EvidenceMark]], names: CommonNames) -> dict[str, Hashable]:
    """Two marks match if they overlap, and have the same character and component. Each matches at most one.

    A mark is known by the stretch of overlapping marks that it lies in, and its turn among its annotator's there.
    """
    renamed = {
        who: sorted(mark._replace(character=names[who][mark.character]) for mark in marks)
        for who, marks in said.items()
    }
    by_annotators = [mark for who, marks in renamed.items() if who != MODEL for mark in marks]
    stretches = _joined(by_annotators)
    comparable: dict[str, Hashable] = {}
    for who, marks in renamed.items():
        counts = Counter((mark.character, mark.component, _stretch_number(mark, stretches)) for mark in marks)
        comparable[who] = frozenset((*key, turn) for key, count in counts.items() for turn in range(count))
    return comparable


def _joined(marks: Sequence[EvidenceMark]) -> dict[tuple[str, str], list[list[int]]]:
    """For each character and component, the start and end of each stretch of overlapping marks."""
    stretches: dict[tuple[str, str], list[list[int]]] = {}
    for mark in sorted(marks):
        own = stretches.setdefault((mark.character, mark.component), [])
        if own and mark.start < own[-1][1]:
            own[-1][1] = max(own[-1][1], mark.end)
        else:
            own.append([mark.start, mark.end])
    return stretches


def _stretch_number(mark: EvidenceMark, stretches: dict[tuple[str, str], list[list[int]]]) -> int:
    """A mark of the model's may lie in none, and then comes after them all."""
    own = stretches.get((mark.character, mark.component), [])
    for number, (start, end) in enumerate(own):
        if start < mark.end and mark.start < end:
            return number
    return len(own)


def _shown(layer: Layer, question: Question, answer: Sequence[Any]) -> list[str]:
    if question == CAST:
        return [record["summary"] for record in layer.cast_records]
    field = question[1]
    if field == PARTS:
        return [layer.words(start, end) for start, end in answer]
    if field == COMPONENTS:
        return [f"{mark.character} {mark.component} “{layer.words(mark.start, mark.end)}”" for mark in answer]
    return layer.described(answer) if field == REPORTED else list(answer)


def _usage(layer: Layer, given: Given) -> Usage:
    people: dict[Hashable, set[str]] = {}
    for question, answer in given.items():
        if question[1] in PEOPLE_FIELDS:
            people[question] = set(answer)
        elif question[1] in (COMPONENTS, REPORTED):
            people[question] = {mark.character for mark in answer if mark.character}
    named = layer.tables["names"].drop_nulls("character").group_by("character").agg("start")
    places = {name: set(starts) for name, starts in named.iter_rows()}
    for name, start, end in layer.tables["narrators"].select("character", "start", "end").iter_rows():
        places.setdefault(name, {("narrates", start, end)})
    return Usage(people, places)


class _Strangers:
    """Who cannot be one person, however often their names stand in each other's place."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.genders: dict[str, set[str]] = {}
        self.talking: set[frozenset[str]] = set()
        for layer in layers:
            for name, gender in layer.tables["characters"].select("name", "gender").iter_rows():
                self.genders.setdefault(name, set()).add(gender)
            pairs = layer.tables["quotations"].select("speaker", "addressees").explode("addressees")
            self.talking.update(map(frozenset, pairs.unique().iter_rows()))

    def may_be_one(self, annotator: str, name: str, other: str) -> bool:
        genders = self.genders.get(name, set()) | self.genders.get(other, set())
        if annotator == MODEL or genders >= {"female", "male"}:
            return False
        return frozenset((name, other)) not in self.talking
