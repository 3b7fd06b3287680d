"""Comparing what several annotators have said of the same items."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict, dataclass, field
from itertools import combinations
from typing import TypeVar

import polars as pl

from inquit.agreement.alignment import annotators_first, namesake_of
from inquit.agreement.questions import Question
from inquit.corrections.history import MODEL

T = TypeVar("T")

EVERYONE = "all annotators"
ANSWERS = pl.List(pl.Struct({"annotator": pl.String, "value": pl.List(pl.String)}))
AGREEMENT = {
    "field": pl.String,
    "between": pl.String,
    "items": pl.Int32,
    "agreed": pl.Float64,
    "alpha": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
}


@dataclass
class Comparison:
    """`values` has each annotator's answer to each question, in a form in which equal means agreed.

    `shown` has the same answers as they were given. `levels` names the fields that are scored, with each one's level
    of measurement. `aligned` lists an annotator, a name that they use, and the name that it was taken to mean.
    """

    levels: Mapping[str, str]
    values: dict[Question, dict[str, Hashable]] = field(default_factory=dict)
    shown: dict[Question, dict[str, list[str]]] = field(default_factory=dict)
    aligned: list[tuple[str, str, str]] = field(default_factory=list)
    repeats: int = 0

    def add(self, question: Question, annotator: str, value: Hashable, shown: list[str]) -> None:
        """An annotator's first answer stands, and any other is counted among the `repeats`."""
        if annotator in self.values.get(question, ()):
            self.repeats += 1
            return
        self.values.setdefault(question, {})[annotator] = value
        self.shown.setdefault(question, {})[annotator] = shown

    def note_alignment(self, names: Mapping[str, Mapping[str, str]]) -> None:
        """`names` has, for each annotator, the common name of each of their people."""
        for annotator, own in names.items():
            for name, common in own.items():
                if common not in (name, namesake_of(name, annotator)):
                    self.aligned.append((annotator, name, common))

    def agreement(self) -> pl.DataFrame:
        """For each field: all the annotators together, each pair, and each against the model."""
        from inquit.measures.agreement import agreement

        rows = []
        for name, level in self.levels.items():
            for between, items in self._groups(name).items():
                scored = agreement(items, level)
                if scored.items:
                    rows.append({"field": name, "between": between, **asdict(scored)})
        return pl.DataFrame(rows, AGREEMENT)

    def _groups(self, name: str) -> dict[str, list[list[Hashable]]]:
        """A field's values, item by item: of all the annotators, and of each pair who share an item.

        The items are sorted, so that the resampled interval does not depend on the order in which they came.
        """
        items = [self.values[question] for question in sorted(self.values) if question[1] == name]
        pairs: dict[tuple[str, str], list[list[Hashable]]] = {}
        for values in items:
            for one, other in combinations(sorted(values, key=annotators_first), 2):
                pairs.setdefault((one, other), []).append([values[one], values[other]])
        groups = {EVERYONE: [list(_counted(values, with_model=False).values()) for values in items]}
        for one, other in sorted(pairs, key=lambda pair: (pair[1] == MODEL, pair)):
            groups[f"{one} and {other}"] = pairs[one, other]
        return groups

    def questions(self, agreed: bool, with_model: bool = False) -> list[Question]:
        """Those with two or more answers that are all the same, or with `agreed` false, that are not."""
        found = []
        for question, values in self.values.items():
            given = _counted(values, with_model).values()
            all_same = len(set(given)) == 1
            if len(given) > 1 and all_same == agreed:
                found.append(question)
        return found

    def disagreements(self, with_model: bool = False) -> pl.DataFrame:
        """A row for each question that has different answers. `with_model` counts the model's too."""
        rows = []
        for item, name in self.questions(agreed=False, with_model=with_model):
            shown = _counted(self.shown[item, name], with_model)
            answers = [{"annotator": annotator, "value": value} for annotator, value in shown.items()]
            rows.append({"item": item, "field": name, "answers": answers})
        return pl.DataFrame(rows, {"item": pl.String, "field": pl.String, "answers": ANSWERS})


def _counted(answers: Mapping[str, T], with_model: bool) -> dict[str, T]:
    return {annotator: answer for annotator, answer in answers.items() if with_model or annotator != MODEL}


def with_plain_answers(disagreements: pl.DataFrame) -> pl.DataFrame:
    """With the answers as one piece of text: `Ann: Giles, Ruth | Ben: Giles`."""
    answer = pl.element().struct
    value = answer.field("value").list.join(", ").replace("", "(none)")
    signed = pl.concat_str(answer.field("annotator"), value, separator=": ")
    return disagreements.with_columns(pl.col("answers").list.eval(signed).list.join(" | "))
