"""A linear measure of how much the words of some narration sound like a character's."""

from dataclasses import dataclass
from functools import cache

import polars as pl

from inquit.english.reporting import SHIFTED
from inquit.runtime import bundle

FILE = "reported-wording.json"


@dataclass(frozen=True)
class Wording:
    """`terms` has a weight for each term, and `pairs` for two terms in a row."""

    terms: dict[str, float]
    pairs: dict[str, float]


@cache
def fitted() -> Wording:
    return Wording(**bundle.read_json(FILE))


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


def with_wording(words: pl.DataFrame, weights: Wording) -> pl.DataFrame:
    """Each word's `wording`: its evidence that the sentence is somebody's speech, shifted in person and tense."""
    found = with_terms(words, list(weights.terms))
    term = pl.col("term").replace_strict(weights.terms, default=0.0, return_dtype=pl.Float32)
    pair = pl.col("pair").replace_strict(weights.pairs, default=0.0, return_dtype=pl.Float32)
    return words.hstack(found.select(wording=term + pair))
