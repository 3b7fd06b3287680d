"""Fitting a `Linear` model to a frame of features."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import compress

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression, Ridge

from inquit.pipeline.places.linear import Linear, Models
from inquit.runtime import bundle
from inquit.store.files import write_file

RAREST = 3  # a value that fewer examples have gets no weight
SLIGHTEST = 0.02  # a smaller weight is left out, so that the models load quickly
DECIMALS = 4


@dataclass(frozen=True)
class Cases:
    """A row of `features` for each case, with its answer and its weight."""

    features: pl.DataFrame
    answers: NDArray
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, features: pl.DataFrame, answers: ArrayLike, weights: ArrayLike = 1) -> "Cases":
        """Those with a weight above 0."""
        weights = np.broadcast_to(np.asarray(weights, float), features.height)
        kept = weights > 0
        return cls(features.filter(kept), np.asarray(answers, int)[kept], weights[kept])

    @classmethod
    def joined(cls, parts: Sequence["Cases"]) -> "Cases":
        return cls(
            pl.concat([part.features for part in parts], how="vertical_relaxed"),
            np.concatenate([part.answers for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )


@dataclass(frozen=True)
class Design:
    """The features as numbers. A column of numbers is divided by its `scale`, so that one penalty suits all."""

    names: list[str]
    matrix: sparse.csr_matrix  # [examples, names]
    scale: NDArray[np.float64]

    @classmethod
    def of(cls, features: pl.DataFrame) -> "Design":
        names, blocks, scale = [], [], []
        for column in features:
            if column.dtype == pl.String:
                values = column.fill_null("")
                distinct, numbers = values.unique().sort(), values.rank("dense").to_numpy() - 1
                common = np.flatnonzero(np.bincount(numbers) >= RAREST)
                names += [f"{column.name}={value}" for value in distinct.gather(common)]
                blocks.append(sparse.identity(len(distinct), format="csr")[numbers][:, common])
                scale += [1.0] * len(common)
            else:
                numbers = column.fill_null(0).cast(pl.Float64).to_numpy()
                names.append(column.name)
                scale.append(1.0 if column.dtype == pl.Boolean else 2 * numbers.std() or 1.0)
                blocks.append(sparse.csr_matrix(numbers[:, None] / scale[-1]))
        return cls(names, sparse.hstack(blocks, format="csr"), np.array(scale))

    def model(self, weights: NDArray[np.float64], bias: NDArray[np.float64]) -> Linear:
        """`weights` is [names, outcomes]."""
        unscaled = (weights / self.scale[:, None]).round(DECIMALS).tolist()
        matters = np.abs(weights).max(axis=1) >= SLIGHTEST
        kept = compress(zip(self.names, unscaled, strict=True), matters)
        return Linear(bias.round(DECIMALS).tolist(), dict(kept))


def fit_linear(cases: Cases, penalty: float) -> Linear:
    """A logistic regression. The answers are true or false, or numbers of outcomes."""
    design = Design.of(cases.features)
    fitted = LogisticRegression(C=1 / penalty, tol=3e-4, max_iter=500).fit(design.matrix, cases.answers, cases.weights)
    return design.model(fitted.coef_.T, fitted.intercept_)


def fit_ridge(cases: Cases, penalty: float) -> Linear:
    """Least squares for answers of 1 and -1, from features that are all numbers on one scale."""
    values = cases.features.to_numpy()
    alpha = penalty * values.var(axis=0).mean() * cases.weights.sum()
    fitted = Ridge(alpha).fit(values, 2.0 * cases.answers - 1, cases.weights)
    slopes = fitted.coef_.astype(float).round(DECIMALS)[:, None].tolist()
    return Linear([round(float(fitted.intercept_), DECIMALS)], dict(zip(cases.features.columns, slopes, strict=True)))


def write_models(filename: str, models: Models) -> None:
    contents = {name: asdict(model) for name, model in models.items()}
    write_file(bundle.FOLDER / filename, json.dumps(contents, separators=(",", ":")) + "\n")
