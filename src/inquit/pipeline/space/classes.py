"""A user's own classes of space, fitted on the encoder's states and the words."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse, special

from inquit.core.schemas import ENCODING_WIDTH
from inquit.core.spans import texts
from inquit.core.tables import Tables
from inquit.core.types import Location
from inquit.errors import InputError, StoreError
from inquit.measures.space import classifier, metrics
from inquit.measures.space.classifier import FOLDS, Matrix
from inquit.measures.space.passages import window_sums, windows
from inquit.measures.space.pooling import cue_divisor
from inquit.pipeline.space import mean_states
from inquit.pipeline.space.passages import encoded_batches
from inquit.pipeline.stage import Context
from inquit.readers.decoding import read_text
from inquit.runtime import tagger, terms
from inquit.runtime.plain import ranges
from inquit.store.outputs import write_output

FORMAT = "inquit space classes 1"
MAX_CLASSES, MAX_PASSAGES = 50, 50_000
RETRAIN = "Make one with `inquit train space LABELS`."


@dataclass(frozen=True)
class Classes:
    """`weights` has a row for each dimension of the states and then for each word, and a column for each name."""

    names: list[str]
    words: list[str]
    weights: Matrix
    bias: Matrix

    def score(self, sentences: pl.DataFrame, runs: pl.DataFrame) -> pl.DataFrame:
        """The likeliest class of each run of sentences, and each class's probability as `p_NAME`."""
        states, counts = _features(sentences, runs, pl.Series(self.words, dtype=pl.String))
        chances = special.softmax(classifier.apply(self.weights, states, counts) + self.bias, axis=1)
        columns = {f"p_{name}": column for name, column in zip(self.names, chances.T, strict=True)}
        return pl.DataFrame({"class": pl.Series(self.names).gather(chances.argmax(axis=1))} | columns)

    def score_book(self, tables: Tables, size: int, stride: int | None) -> pl.DataFrame:
        runs, encodings = windows(tables, size, stride), tables["encodings"]
        if encodings.height != tables["sentences"].height:
            raise StoreError("This book's sentences have not been encoded.", "Run `inquit analyze` on it again.")
        scores = self.score(encodings.with_columns(texts(tables.text, encodings)), runs)
        return runs.select("chapter", "start", "end", texts(tables.text, runs)).hstack(scores)

    def save(self, path: Location, overwrite: bool = False) -> None:
        numbers = {"weights": self.weights.round(5).tolist(), "bias": self.bias.tolist()}
        stored = {"format": FORMAT, "encoder": tagger.ENCODER, "names": self.names, "words": self.words} | numbers
        write_output(Path(path), json.dumps(stored, ensure_ascii=False) + "\n", overwrite)

    @classmethod
    def load(cls, path: Location) -> Self:
        try:
            stored = json.loads(read_text(Path(path)))
            names, words = ([str(item) for item in stored[key]] for key in ("names", "words"))
            weights = np.array(stored["weights"], np.float64).reshape(ENCODING_WIDTH + len(words), len(names))
            classes = cls(names, words, weights, np.array(stored["bias"], np.float64).reshape(len(names)))
            current = stored["format"] == FORMAT and stored["encoder"] == tagger.ENCODER
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{Path(path).name} is not a model of classes of space.", RETRAIN) from None
        if not current:
            raise InputError(f"{Path(path).name} was trained by a release of Inquit with another encoder.", RETRAIN)
        return classes


def train(
    passages: Sequence[str], labels: Sequence[str], context: Context | None = None, seed: int = 0
) -> tuple[Classes, pl.DataFrame]:
    """The fitted classes, and their cross-validated scores. The passages must all differ."""
    names = _checked_names(labels)
    targets = np.array([names.index(label) for label in labels])
    batches = list(encoded_batches(passages, context))
    words = _vocabulary([sentences for sentences, _ in batches])
    states, counts = zip(*(_features(sentences, runs, words) for sentences, runs in batches), strict=True)
    fitted = classifier.cross_validate(np.vstack(states), sparse.vstack(counts, format="csr"), targets, seed)
    scores = metrics.class_scores(names, targets, fitted.held_out.argmax(axis=1))
    return Classes(names, words.to_list(), fitted.weights, fitted.bias), scores


def _checked_names(labels: Sequence[str]) -> list[str]:
    counts = Counter(labels)
    if len(labels) > MAX_PASSAGES:
        raise InputError(f"There are {len(labels):,} labelled passages.", f"Give at most {MAX_PASSAGES:,}.")
    if not 2 <= len(counts) <= MAX_CLASSES:
        cause = f"The number of different labels is {len(counts)}."
        raise InputError(cause, f"Give from 2 to {MAX_CLASSES} classes, with one such as 'other' for the rest.")
    if few := [f"{name!r} has {count}" for name, count in counts.items() if count < FOLDS]:
        cause = f"Each class needs at least {FOLDS} passages, but {', '.join(few)}."
        raise InputError(cause, "Label more passages, mend a misspelt label, or clear those rows' labels.")
    return sorted(counts)


def _words(found: pl.DataFrame) -> pl.DataFrame:
    return found.select("row", term="word").filter(pl.col("term").str.contains(r"^\p{L}"))


def _vocabulary(batches: list[pl.DataFrame]) -> pl.Series:
    words = pl.concat(_words(terms.tokens(sentences["text"]))["term"] for sentences in batches)
    return words.filter(words.is_duplicated()).unique().sort()


def _features(sentences: pl.DataFrame, runs: pl.DataFrame, words: pl.Series) -> tuple[Matrix, sparse.csr_array]:
    """For each run, its mean state, and its counts of the words, pooled as cues are."""
    found, pieces = terms.tokens(sentences["text"]), sentences["pieces"].to_numpy()
    states = (
        window_sums(mean_states(sentences) * pieces[:, None], runs) / np.maximum(window_sums(pieces, runs), 1)[:, None]
    )
    first, sizes = runs["first"].to_numpy(), (runs["stop"] - runs["first"]).to_numpy()
    shares = np.repeat(1 / cue_divisor(window_sums(terms.lengths(found, sentences.height), runs)), sizes)
    members = sparse.csr_array(
        (shares, ranges(first, sizes), np.r_[0, sizes.cumsum()]), (runs.height, sentences.height)
    )
    return states, members @ terms.count_matrix(_words(found), words, sentences.height)
