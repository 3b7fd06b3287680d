"""Comparing what several annotators have said of the same items."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict, dataclass, field
from itertools import combinations
from typing import Any

import polars as pl

from inquit.agreement.questions import Question
from inquit.corrections.history import MODEL

EVERYONE = "all annotators"
ANSWERS = pl.List(pl.Struct({"annotator": pl.String, "value": pl.List(pl.String)}))
AGREEMENT = {"field": pl.String, "between": pl.String, "items": pl.Int32} | dict.fromkeys(
    ("agreed", "alpha", "low", "high"), pl.Float64
)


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
        self.repeats += annotator in self.values.get(question, ())
        self.values.setdefault(question, {}).setdefault(annotator, value)
        self.shown.setdefault(question, {}).setdefault(annotator, shown)

    def note_alignment(self, names: Mapping[str, Mapping[str, str]]) -> None:
        self.aligned += [
            (who, name, common)
            for who, own in names.items()
            for name, common in own.items()
            if common not in (name, f"{name} ({who})")
        ]

    def agreement(self) -> pl.DataFrame:
        """For each field: all the annotators together, each pair, and each against the model."""
        from inquit.measures.agreement import agreement

        rows = []
        for name, level in self.levels.items():
            for between, items in self._groups(name).items():
                scored = agreement(items, level)
                rows += [{"field": name, "between": between} | asdict(scored)] if scored.items else []
        return pl.DataFrame(rows, AGREEMENT)

    def _groups(self, name: str) -> dict[str, list[list[Hashable]]]:
        """A field's values, item by item: of all the annotators, and of each pair who share an item."""
        items = [values for (_, asked), values in self.values.items() if asked == name]
        pairs: dict[tuple[bool, str, str], list[list[Hashable]]] = {}
        for values in items:
            for one, other in combinations(sorted(values, key=lambda who: (who == MODEL, who)), 2):
                pairs.setdefault((other == MODEL, one, other), []).append([values[one], values[other]])
        everyone = [[value for who, value in values.items() if who != MODEL] for values in items]
        return {EVERYONE: everyone} | {f"{key[1]} and {key[2]}": pairs[key] for key in sorted(pairs)}

    def questions(self, agreed: bool, with_model: bool = False) -> list[Question]:
        """Those with two or more answers that are all the same, or with `agreed` false, that are not."""
        found = []
        for question, values in self.values.items():
            given = [value for who, value in values.items() if with_model or who != MODEL]
            if len(given) > 1 and (len(set(given)) == 1) == agreed:
                found.append(question)
        return found

    def disagreements(self, with_model: bool = False) -> pl.DataFrame:
        rows: list[dict[str, Any]] = [
            {
                "item": item,
                "field": name,
                "answers": [
                    {"annotator": who, "value": value}
                    for who, value in self.shown[item, name].items()
                    if with_model or who != MODEL
                ],
            }
            for item, name in self.questions(False, with_model)
        ]
        return pl.DataFrame(rows, {"item": pl.String, "field": pl.String, "answers": ANSWERS})


def with_plain_answers(disagreements: pl.DataFrame) -> pl.DataFrame:
    """With the answers as one piece of text: `Ann: Giles, Ruth | Ben: Giles`."""
    value = pl.element().struct.field("value").list.join(", ").replace("", "(none)")
    each = pl.concat_str(pl.element().struct.field("annotator"), value, separator=": ")
    return disagreements.with_columns(pl.col("answers").list.eval(each).list.join(" | "))
