"""Fitting the model that says whether a name is a place's, and of what kind.

A line of `names.jsonl` is a name that a model labelled: its `book`, the span of one use of the `name`, and its `kind`.
"""

from collections.abc import Mapping

import polars as pl

from inquit.core.tables import Tables
from inquit.pipeline.places import naming
from inquit.pipeline.places.linear import Linear
from inquit.pipeline.places.spotting import name_uses
from inquit.pipeline.places.words import word_table
from training.places.labels import read_labels
from training.places.linear import Cases, fit_linear

PENALTY = 1


def fit(books: Mapping[str, Tables]) -> Linear:
    cases = [_cases(books[name], labels) for name, labels in read_labels("names").items() if name in books]
    return fit_linear(Cases.joined(cases), PENALTY)


def _cases(tables: Tables, labels: list[dict]) -> Cases:
    uses = name_uses(tables, word_table(tables))
    answers = {label["name"][0]: naming.OUTCOMES.index(label["kind"]) for label in labels}
    labelled = uses.select(*naming.NAME, answer=pl.col("start").replace_strict(answers, default=None)).drop_nulls()
    found = naming.features(uses).join(labelled, on=naming.NAME, maintain_order="left")
    return Cases.of(found.drop(*naming.NAME, "answer"), found["answer"])
