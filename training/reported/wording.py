"""Fitting the linear measure of how much some words sound like a character's."""

import numpy as np
import polars as pl
from scipy import sparse

from inquit.english.reporting import SHIFTED
from inquit.pipeline.reported.wording import Wording, with_terms
from training.logistic import fit_with_bias
from training.space import linear

WORDS, PAIRS = 400, 3000  # the commonest, of which the words are those of the narration
WORD_PENALTY = 3.0
DECIMALS = 3


def fit_wording(words: pl.DataFrame) -> Wording:
    """The weights of terms and of pairs that tell `spoken` passages from the others. Each `book` has its passages."""
    words = words.with_columns(passage=pl.struct("book", "passage").rle_id())
    is_grammar = ~pl.col("upos").is_in(["PROPN", "VERB", "NOUN", "PUNCT"])
    narrated = words.filter(~pl.col("spoken"), is_grammar)["word"].replace(SHIFTED)
    words = with_terms(words, _commonest(narrated, WORDS))
    terms, pairs = _commonest(words["term"], 2 * WORDS), _commonest(words["pair"], PAIRS)
    counts = sparse.hstack([_counts(words, "term", terms), _counts(words, "pair", pairs)], format="csr")
    passages = words.group_by("passage", maintain_order=True).agg(pl.col("spoken").first(), pl.len())
    scaled = linear.divided(counts, np.sqrt(passages["len"].to_numpy()))
    weights, _ = fit_with_bias(scaled, passages["spoken"].to_numpy().astype(float), WORD_PENALTY)
    rounded = weights.round(DECIMALS).tolist()
    return Wording(dict(zip(terms, rounded, strict=False)), dict(zip(pairs, rounded[len(terms) :], strict=True)))


def _commonest(values: pl.Series, count: int) -> list[str]:
    counted = values.rename("value").value_counts().sort("count", "value", descending=[True, False])
    return counted["value"].head(count).to_list()


def _counts(words: pl.DataFrame, column: str, known: list[str]) -> sparse.csr_array:
    """[passages, known]"""
    numbers = pl.col(column).replace_strict(known, range(len(known)), default=None)
    found = words.select("passage", number=numbers).drop_nulls()
    places = found["passage"].to_numpy(), found["number"].to_numpy()
    return sparse.csr_array((np.ones(found.height), places), shape=(words["passage"][-1] + 1, len(known)))
