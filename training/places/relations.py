"""Fitting the six-way relation of a person to a place.

It learns from the excerpts of Soni et al. (2023), and from `pairs.jsonl`. A line of that is a pair that shares a
clause, as those of `whereabouts` do, and that a model labelled by reading: its `book`, the spans of the `person` and
the `place`, and the `relation`.
"""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from inquit.evaluate import places as excerpts
from inquit.pipeline.places.linear import Linear
from inquit.pipeline.places.relations import OUTCOMES, pair_features
from inquit.pipeline.places.words import phrase_heads, rows_of
from inquit.pipeline.stage import Context
from training.places.examples import Example
from training.places.labels import read_labels
from training.places.linear import Cases, fit_linear

PENALTY = 20


def fit(folder: Path, examples: Mapping[str, Example]) -> Linear:
    """`folder` has the authors' `train.tsv`, and `examples` the books by name."""
    theirs = excerpts.read_excerpts(folder, "train")
    cases = [Cases.of(excerpts.features(theirs, Context()), [OUTCOMES.index(each.relation) for each in theirs])]
    cases += [_pairs(examples[name].reading.words, labels) for name, labels in read_labels("pairs").items()]
    return fit_linear(Cases.joined(cases), PENALTY)


def _pairs(words: pl.DataFrame, labels: list[dict]) -> Cases:
    spans = (
        pl.DataFrame([each[name] for each in labels], ["start", "end"], orient="row") for name in ("person", "place")
    )
    people, places = (phrase_heads(words, *rows_of(words, each)) for each in spans)
    return Cases.of(pair_features(words, people, places), [OUTCOMES.index(each["relation"]) for each in labels])
