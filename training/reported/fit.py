"""Fitting the models of clauses and of owners."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing, lookup
from inquit.core.tables import Tables
from inquit.pipeline.reported import as_arrays
from inquit.pipeline.reported.features import PLACE, clause_features
from inquit.pipeline.reported.narration import narrated_words
from inquit.pipeline.reported.owners import WHO, candidates
from inquit.pipeline.reported.stretches import join_clauses
from inquit.pipeline.reported.voice import VoiceWeights
from inquit.pipeline.space import mean_states
from training.classifier import Fitted
from training.classifier.examples import Examples
from training.classifier.network import fit_network
from training.classifier.trees import fit_trees
from training.reported.labels import Labels

CLAUSE_TREES, OWNER_TREES = 300, 200
SMALL_TREES = {"num_leaves": 12, "learning_rate": 0.04, "num_threads": 1}
RAISING = re.compile(r".*(states|wording|outcries|tagged|italic)|is_cue_subject|(minds|subject)_(near|far).*")
LOWERING = re.compile(r".*events|named_inside.*|(minds|subject)_since.*")
MADE_WEIGHT = 0.3  # of an example that is made by rule


@dataclass(frozen=True)
class LabelledBook:
    """`words` are its `narrated_words`."""

    tables: Tables
    words: pl.DataFrame
    labels: Labels
    weight: float = 1.0

    @classmethod
    def of(cls, tables: Tables, labels: Labels, weight: float = 1.0) -> "LabelledBook":
        return cls(tables, narrated_words(tables), labels, weight)

    def shares(self, unit: str) -> pl.DataFrame:
        """For each clause or sentence of the runs, the `share` of its words that is reported."""
        words = self.words.filter(containing(self.labels.runs, self.words["start"]) >= 0, pl.col("upos") != "PUNCT")
        words = words.with_columns(share=containing(self.labels.stretches, words["start"]) >= 0)
        return words.group_by(unit, maintain_order=True).agg(
            pl.col("share").mean(), beside=pl.col("beside_speech").any()
        )


def sentence_states(book: LabelledBook) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """The vector of each labelled sentence that is all narration, and the share of it that is reported."""
    sentences = book.shares("sentence").filter(~pl.col("beside"))
    return mean_states(book.tables["encodings"][sentences["sentence"]]), sentences["share"].to_numpy()


def labelled_clauses(book: LabelledBook, weights: VoiceWeights) -> pl.DataFrame:
    """The clauses of the runs, with their features and whether each is `reported`."""
    answers = book.shares("clause").select("clause", reported=pl.col("share") > 0.5)
    return clause_features(book.tables, book.words, weights).join(answers, on="clause", maintain_order="left")


def clause_examples(clauses: pl.DataFrame, weight: float) -> Examples:
    """A long clause counts for more. A tag is never reported, so it teaches nothing."""
    clauses = clauses.filter(~pl.col("in_tag"))
    weights = weight * np.sqrt(clauses["length"].to_numpy() / 8)
    return Examples.of(as_arrays(clauses.drop(*PLACE, "reported")), clauses["reported"].to_numpy(), weights)


def owner_examples(book: LabelledBook, clauses: pl.DataFrame) -> Examples:
    """The candidates for the labelled stretches. An owner whom the cast lacks teaches nothing."""
    stretches = join_clauses(book.words, clauses.with_columns(chance=1.0))
    owner_at = lookup(book.labels.stretches, "owner_at", (stretches["start"] + stretches["end"]) // 2)
    mentions = book.words.drop_nulls("character").select("start", "end", "character")
    named = book.tables["mentions"].drop_nulls("character")
    places = owner_at.fill_null(-1)
    owner = lookup(mentions, "character", places).fill_null(lookup(named, "character", places))
    is_usable = owner.is_not_null() | owner_at.is_null()
    pairs = candidates(book.tables, book.words, stretches)
    answers = (owner.gather(pairs["stretch"]) == pairs["character"]).fill_null(False)
    weights = book.weight * is_usable.gather(pairs["stretch"]).to_numpy()
    return Examples.of(as_arrays(pairs.drop(WHO)), answers.to_numpy(), weights)


def fit_model(parts: list[Examples], trees: int) -> Fitted:
    examples = Examples.joined(parts)
    directions = {name: direction for name in examples.names if (direction := _direction(name))}
    return Fitted(examples.names, [fit_trees(examples, trees, directions, **SMALL_TREES), fit_network(examples)])


def _direction(feature: str) -> int:
    """Whether a feature may only raise the chance (1), only lower it (-1), or do either (0)."""
    return 1 if RAISING.fullmatch(feature) else -1 if LOWERING.fullmatch(feature) else 0
