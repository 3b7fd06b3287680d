"""Fitting the model of owners."""

from collections.abc import Sequence

import polars as pl

from inquit.core.spans import lookup
from inquit.pipeline.reported.candidates import WHO, candidates
from inquit.pipeline.reported.network import CLASSES
from inquit.pipeline.reported.owners import as_arrays
from inquit.pipeline.reported.stretches import join_clauses
from training.classifier import Fitted
from training.classifier.examples import Examples
from training.classifier.network import fit_network
from training.reported.examples import LabelledBook

NETWORKS = 3
USUAL_LENGTH = 100  # characters of a stretch


def owner_examples(book: LabelledBook) -> Examples:
    """The candidates for the labelled stretches. A long one counts more.

    If the cast lacks the owner, an indirect stretch teaches that it is none of them. A free one teaches nothing.
    """
    counts = book.class_counts()
    shares = pl.DataFrame((counts / counts.sum(axis=1, keepdims=True).clip(min=1))[:, 1:], CLASSES, orient="row")
    stretches = join_clauses(book.words, book.clauses.hstack(shares).with_columns(chance=pl.sum_horizontal(CLASSES)))
    owner_at = lookup(book.labels.stretches, "owner_at", (stretches["start"] + stretches["end"]) // 2)
    mentions = book.words.drop_nulls("character").select("start", "end", "character")
    named = book.tables["mentions"].drop_nulls("character")
    places = owner_at.fill_null(-1)
    owner = lookup(mentions, "character", places).fill_null(lookup(named, "character", places))
    is_usable = owner.is_not_null() | owner_at.is_null() | (stretches["form"] == "indirect")
    pairs = candidates(book.tables, book.words, stretches)
    answers = (owner.gather(pairs["stretch"]) == pairs["character"]).fill_null(False)
    weights = book.weight * (pairs["length"] / USUAL_LENGTH).sqrt() * is_usable.gather(pairs["stretch"])
    return Examples.of(as_arrays(pairs.drop(WHO)), answers.to_numpy(), weights.to_numpy())


def fit_owners(parts: Sequence[Examples]) -> Fitted:
    examples = Examples.joined(list(parts))
    return Fitted(examples.names, [fit_network(examples, seed) for seed in range(NETWORKS)])
