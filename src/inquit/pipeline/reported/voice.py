"""Two linear measures of how much some narration sounds like a character: by its words, and by the tagger's states."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.english.reporting import SHIFTED
from inquit.pipeline.space import mean_states
from inquit.runtime import bundle

FILE = "reported-voice.json"


@dataclass(frozen=True)
class VoiceWeights:
    """`terms` has a weight for each term, and `pairs` for two terms in a row. `states` weighs a sentence's vector."""

    terms: dict[str, float]
    pairs: dict[str, float]
    states: list[float]


@cache
def fitted() -> VoiceWeights:
    return VoiceWeights(**bundle.read_json(FILE))


def with_terms(words: pl.DataFrame, known: list[str]) -> pl.DataFrame:
    """Each word's `term` and the `pair` that it ends. A term shows no person and no present tense.

    A name, a full verb, or a word that is not `known` stands for its part of speech.
    """
    shifted = pl.col("word").replace(SHIFTED)
    is_kept = shifted.is_in(known) & ~pl.col("upos").is_in(["PROPN", "VERB"])
    tag = pl.col("xpos").replace({"VBZ": "VBD", "VBP": "VBD"})
    words = words.with_columns(term=pl.when(is_kept).then(shifted).otherwise(tag))
    before = pl.when(pl.col("passage") == pl.col("passage").shift()).then(pl.col("term").shift())
    return words.with_columns(pair=before.fill_null("^") + " " + pl.col("term"))


def word_scores(words: pl.DataFrame, weights: VoiceWeights) -> pl.Series:
    """For each word, its evidence that the sentence is somebody's speech, shifted in person and tense."""
    found = with_terms(words, list(weights.terms))
    term = pl.col("term").replace_strict(weights.terms, default=0.0, return_dtype=pl.Float32)
    pair = pl.col("pair").replace_strict(weights.pairs, default=0.0, return_dtype=pl.Float32)
    return found.select(wording=term + pair).to_series()


def state_scores(encodings: pl.DataFrame, weights: VoiceWeights) -> NDArray[np.float32]:
    """[sentences]"""
    return mean_states(encodings) @ np.array(weights.states, np.float32)
