"""Kernel ridge regression from word vectors to ratings."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
from sklearn.model_selection import GroupKFold

from training.lexicon.forms import family, possible_lemmas

Matrix = NDArray[np.float32]
RIDGE = 0.1
FOLDS = 10
KINSHIP = 0.5  # the least cosine between a form and its lemma: "wicked" is not a form of "wick"
LEMMA_WEIGHT = 0.5


def _unit(vectors: Matrix) -> Matrix:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def features(forms: list[str], encoder: Matrix, static: Matrix) -> Matrix:
    """Both models' vectors side by side. An inflected form, which the models may know less well, adds its lemma's."""
    encoder, static = (_unit(vectors - vectors.mean(axis=0)) for vectors in (encoder, static))
    own, rows = np.hstack((encoder, static)), {form: row for row, form in enumerate(forms)}
    joined = own.copy()
    for row, form in enumerate(forms):
        kin = [(encoder[row] @ encoder[rows[lemma]], rows[lemma]) for lemma in possible_lemmas(form, rows)]
        if kin and max(kin)[0] >= KINSHIP:
            joined[row] += LEMMA_WEIGHT * own[max(kin)[1]]
    return _unit(joined)


def _kernel(these: Matrix, those: Matrix) -> Matrix:
    return np.exp(these @ those.T - 1)


@dataclass(frozen=True)
class Regression:
    examples: Matrix
    weights: Matrix
    mean: Matrix

    @classmethod
    def fit(cls, examples: Matrix, ratings: Matrix) -> "Regression":
        return cls(examples, *_solve(_kernel(examples, examples), ratings))

    def predict(self, vectors: Matrix) -> Matrix:
        blocks = (_kernel(block, self.examples) @ self.weights for block in np.array_split(vectors, 10))
        return (np.concatenate(list(blocks)) + self.mean).clip(0, 1)


def _solve(kernel: Matrix, ratings: Matrix) -> tuple[Matrix, Matrix]:
    mean = ratings.mean(axis=0)
    return linalg.solve(kernel + RIDGE * np.eye(len(kernel), dtype=np.float32), ratings - mean, assume_a="pos"), mean


def held_out(words: list[str], examples: Matrix, ratings: Matrix) -> Matrix:
    """Each word's estimate from a fit that saw no rating of its family."""
    kernel, estimates = _kernel(examples, examples), np.zeros_like(ratings)
    for train, test in GroupKFold(FOLDS).split(examples, groups=[family(word) for word in words]):
        weights, mean = _solve(kernel[np.ix_(train, train)], ratings[train])
        estimates[test] = kernel[np.ix_(test, train)] @ weights + mean
    return estimates.clip(0, 1)
