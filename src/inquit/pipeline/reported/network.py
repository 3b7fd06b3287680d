"""A small recurrent network, which reads the words and then the clauses of the narration, and classes each clause."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
import polars as pl
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from inquit.english import reporting
from inquit.pipeline.reported.narration import upos, word
from inquit.pipeline.space import mean_states
from inquit.runtime import bundle, engine

FILE = "reported-clauses.onnx"
# What reported words can be, as a form and a mode. The network's first class is the narrator's own words.
CLASSES = ("indirect speech", "indirect thought", "free speech", "free thought")
TAGS = ("xpos", "dep", "sense", "kind", "opening")  # columns of `narrated_words`
WINDOW, BATCH = 1536, 8  # words that are read as one text, and how many such are read at a time
COMPANY = 20  # mentions on each side, among which a person's prominence is measured

Window = tuple[int, int]  # its first clause, and the one after its last

term = pl.when(upos != "PROPN").then(word.replace(reporting.UNGENDERED))


@dataclass(frozen=True)
class Vocabulary:
    """The `terms` and the values of each tag that the network knows, and the `features` that it takes of a clause."""

    terms: list[str]
    tags: dict[str, list[str]]
    features: list[str]


@dataclass(frozen=True)
class Reading:
    """The network's inputs for some narration. A term or a tag that it does not know is 0."""

    terms: NDArray[np.int64]  # [words]
    tags: NDArray[np.int64]  # [words, TAGS]
    signs: NDArray[np.float32]  # [words, signs]
    features: NDArray[np.float32]  # [clauses, features]
    states: NDArray[np.float32]  # [clauses, width]
    edges: NDArray[np.int64]  # [clauses + 1] the first word of each clause, and then the number of words

    def batch(self, windows: Sequence[Window]) -> dict[str, NDArray]:
        """The inputs for some windows, each with a first axis for the window."""
        each = [self._between(first, last) for first, last in windows]
        return {name: padded([inputs[name] for inputs in each]) for name in each[0]}

    def _between(self, first: int, last: int) -> dict[str, NDArray]:
        words, clauses = slice(self.edges[first], self.edges[last]), slice(first, last)
        return {
            "terms": self.terms[words],
            "tags": self.tags[words],
            "signs": self.signs[words],
            "features": self.features[clauses],
            "states": self.states[clauses],
            "edges": self.edges[first : last + 1] - self.edges[first],
        }


def padded(arrays: Sequence[NDArray]) -> NDArray:
    """[arrays, longest, ...] with zeros after the shorter ones."""
    stacked = np.zeros((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), arrays[0].dtype)
    for rows, array in zip(stacked, arrays, strict=True):
        rows[: len(array)] = array
    return stacked


def reading(words: pl.DataFrame, clauses: pl.DataFrame, encodings: pl.DataFrame, vocabulary: Vocabulary) -> Reading:
    """`clauses` are the `clause_features` of the `words`."""
    tags, taken = [], 1
    for tag, values in vocabulary.tags.items():
        tags.append(_numbered(pl.col(tag).cast(pl.String), values, taken))
        taken += len(values)
    features = clauses.select(vocabulary.features).cast(pl.Float32).fill_null(0).to_numpy()
    sentences, sentence_of_clause = np.unique(clauses["sentence"], return_inverse=True)
    return Reading(
        terms=words.select(_numbered(term, vocabulary.terms, 1)).to_series().to_numpy(),
        tags=words.select(tags).to_numpy(order="c"),
        signs=_signs(words).cast(pl.Float32).fill_null(0).to_numpy(order="c"),
        features=np.copysign(np.log1p(np.abs(features)), features),
        states=mean_states(encodings[sentences]).astype(np.float32)[sentence_of_clause],
        edges=np.concatenate([[0], clauses["length"].cum_sum()]).astype(np.int64),
    )


def _numbered(column: pl.Expr, values: list[str], first: int) -> pl.Expr:
    return column.replace_strict(values, range(first, first + len(values)), default=0, return_dtype=pl.Int64)


def _signs(words: pl.DataFrame) -> pl.DataFrame:
    """What is known of each word besides its term and its tags."""
    character, passage = pl.col("character"), pl.col("passage")
    prominence = pl.lit(_prominence(words))
    return words.select(
        *("event", "italic", "in_tag", "beside_speech", "wording"),
        pl.col("paragraph", "sentence", "clause").diff().ne_missing(0),
        after_speech=passage.diff() > 1,
        before_speech=passage.diff(-1) < -1,
        is_person=character.is_not_null(),
        stray_i=word.is_in(reporting.VOICE["first_person"]) & character.is_null(),
        prominence=prominence,
        named_prominence=prominence * (upos == "PROPN"),
    )


def _prominence(words: pl.DataFrame) -> pl.Series:
    """For each word that means a person, their share of the mentions around it. A thinker is seldom named."""
    mentions = words.drop_nulls("character").unique("mention", keep="first", maintain_order=True)
    people = mentions["character"].rank("dense").to_numpy()
    around = sliding_window_view(np.pad(people, (COMPANY, COMPANY + 1)), 2 * COMPANY + 1)[:-1]  # [mentions, company]
    shares = (around == people[:, None]).mean(axis=1)
    return words["mention"].replace_strict(mentions["mention"], shares, default=0.0, return_dtype=pl.Float32)


@cache
def fitted_vocabulary() -> Vocabulary:
    return Vocabulary(**json.loads(engine.session(bundle.path(FILE)).get_modelmeta().custom_metadata_map["vocabulary"]))


def class_chances(words: pl.DataFrame, clauses: pl.DataFrame, encodings: pl.DataFrame) -> pl.DataFrame:
    """For each clause, the chance of each of the `CLASSES`."""
    read = reading(words, clauses, encodings, fitted_vocabulary())
    firsts = np.unique(read.edges[:-1] // WINDOW, return_index=True)[1].tolist()
    windows = list(pairwise([*firsts, clauses.height]))
    network, chances = engine.session(bundle.path(FILE)), []
    for at in range(0, len(windows), BATCH):
        batch = windows[at : at + BATCH]
        (found,) = network.run(None, read.batch(batch))
        chances += [rows[: last - first, 1:] for rows, (first, last) in zip(found, batch, strict=True)]
    return pl.DataFrame(np.concatenate(chances), CLASSES, orient="row")
