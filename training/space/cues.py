"""The weight of each word and pair as a cue to the setting.

Several kinds of evidence are fitted together on the labels: groups of place words; each term alone; what a term says
of the place words in the neighbouring passages of unlabelled novels, where settings last for pages; and how it parts
the passages that the paper's model found most and least domestic.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from scipy.sparse.linalg import lsqr

from inquit.measures.space.pooling import cue_divisor
from inquit.runtime import terms
from training.logistic import fit_with_bias
from training.space import linear
from training.space.linear import Vector

PLACES = Path(__file__).with_name("places.toml")
ROOM_WEIGHT = 1.5  # the groups of place words from this weight up
LEAST_BOOKS = {"word": 6, "pair": 20}
MOST_IN_THREE_BOOKS = 0.6  # a term more bunched than this is a name
NEIGHBOURS = np.array([0.25, 0.4, 0.6, 1, 0, 1, 0.6, 0.4, 0.25])
NEIGHBOUR_PENALTY, EXTREMES_PENALTY = 5.0, 0.5
# The variance in log-odds that each kind of evidence is expected to explain.
VARIANCES = {"groups": 1.0, "sign": 2.0, "neighbours": 2.0, "extremes": 2.0, "terms": 1.5}


@dataclass(frozen=True)
class Cues:
    """`bases` maps each kind of evidence to its features, as [vocabulary, features].

    `rooms` marks the terms that name a room or going to one, and `passages` has the unlabelled novels' counts.
    """

    vocabulary: pl.Series
    bases: dict[str, sparse.csr_array]
    rooms: Vector
    passages: sparse.csr_array

    def counts(self, texts: pl.Series) -> sparse.csr_array:
        return _pooled(texts, self.vocabulary)

    def fit(self, counts: sparse.csr_array, targets: Vector, weights: Vector) -> tuple[Vector, float]:
        """A weight for each term, and a bias."""
        centre = counts.mean(axis=0)
        scaled = []
        for name, basis in self.bases.items():
            features = counts @ basis
            variance = features.power(2).sum() / len(targets) - ((centre @ basis) ** 2).sum()
            scaled.append(basis * np.sqrt(VARIANCES[name] / variance))
        basis = sparse.hstack(scaled, format="csr")
        coefficients, bias = fit_with_bias(counts @ basis, targets, 1.0, weights)
        return basis @ coefficients, bias


def prepare(passages: pl.DataFrame, extremes: pl.DataFrame) -> Cues:
    """All that needs none of the taggers' labels. `passages` are those of the unlabelled novels, in order."""
    places = tomllib.loads(PLACES.read_text(encoding="utf-8"))
    listed = pl.DataFrame(
        [(row, term.strip()) for row, group in enumerate(places.values()) for term in group["terms"].split(",")],
        ["row", "term"],
        orient="row",
    )
    books = [book["text"] for book in passages.partition_by("book")]
    vocabulary = pl.concat([_widespread(books), listed["term"]]).unique().sort()
    groups = terms.count_matrix(listed, vocabulary, len(places)).T.tocsr()
    weights = np.array([group["weight"] for group in places.values()])
    counts = linear.stack(_pooled(book, vocabulary) for book in books)
    rarity = np.log(counts.shape[0] / (1 + (counts > 0).sum(axis=0)))
    rarity *= np.where(vocabulary.str.contains(" "), 0.5, 1)
    bases = {
        "groups": groups,
        "sign": sparse.csr_array((groups @ np.sign(weights))[:, None]),
        "neighbours": sparse.csr_array(_from_neighbours(counts, rarity, groups @ weights)[:, None]),
        "extremes": sparse.csr_array(_from_extremes(extremes, vocabulary, rarity)[:, None]),
        "terms": sparse.diags_array(rarity).tocsr(),
    }
    return Cues(vocabulary, bases, groups @ (weights >= ROOM_WEIGHT), counts)


def _pooled(texts: pl.Series, vocabulary: pl.Series) -> sparse.csr_array:
    tokens = terms.tokens(texts)
    counts = terms.count_matrix(terms.setting_terms(tokens), vocabulary, len(texts))
    return linear.divided(counts, cue_divisor(terms.lengths(tokens, len(texts))))


def _widespread(books: list[pl.Series]) -> pl.Series:
    counts = pl.concat(terms.setting_terms(terms.tokens(book)).group_by("term").len() for book in books)
    least = pl.when(pl.col("term").str.contains(" ")).then(LEAST_BOOKS["pair"]).otherwise(LEAST_BOOKS["word"])
    common = counts.filter(pl.len().over("term") >= least).group_by("term")
    bunched = common.agg(share=pl.col("len").top_k(3).sum() / pl.col("len").sum())
    return bunched.filter(pl.col("share") < MOST_IN_THREE_BOOKS)["term"]


def around(scores: Vector) -> Vector:
    """For each passage, the mean score of its neighbours, without its own."""
    return np.convolve(scores, NEIGHBOURS / NEIGHBOURS.sum(), "same")


def _from_neighbours(counts: sparse.csr_array, rarity: Vector, place_weights: Vector) -> Vector:
    """Ridge weights that predict, from a passage's own terms, how domestic the place words around it are."""
    domestic_nearby = around(np.tanh(2.5 * (counts @ place_weights)))
    centred = domestic_nearby - domestic_nearby.mean()
    return rarity * lsqr(_by_rarity(counts, rarity), centred, NEIGHBOUR_PENALTY**0.5, iter_lim=40)[0]


def _from_extremes(extremes: pl.DataFrame, vocabulary: pl.Series, rarity: Vector) -> Vector:
    features = _by_rarity(_pooled(extremes["text"], vocabulary), rarity)
    return rarity * fit_with_bias(features, extremes["domestic"].to_numpy(), EXTREMES_PENALTY)[0]


def _by_rarity(counts: sparse.csr_array, rarity: Vector) -> sparse.csr_array:
    """Rows whose mean squared length is 1."""
    features = counts @ sparse.diags_array(rarity)
    return features / np.sqrt(features.power(2).sum() / features.shape[0])
