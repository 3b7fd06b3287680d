"""Fitting a `Linear` model to a frame of features."""

import json
from dataclasses import asdict, dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from inquit.pipeline.places.linear import Linear, Models
from inquit.runtime import bundle
from inquit.store.files import write_file

RAREST = 3  # a value that fewer examples have gets no weight
DECIMALS = 4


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
                values = column.fill_null("").to_numpy()
                distinct, numbers, counts = np.unique(values, return_inverse=True, return_counts=True)
                common = np.flatnonzero(counts >= RAREST)
                names += [f"{column.name}={value}" for value in distinct[common]]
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
        return Linear(bias.round(DECIMALS).tolist(), dict(zip(self.names, unscaled, strict=True)))


def fit_logistic(features: pl.DataFrame, answers: NDArray, penalty: float, weights: NDArray | None = None) -> Linear:
    """`answers` are true or false, or numbers of outcomes."""
    design = Design.of(features)
    fitted = LogisticRegression(C=1 / penalty, max_iter=1000).fit(design.matrix, answers, weights)
    return design.model(fitted.coef_.T, fitted.intercept_)


def fit_probe(vectors: NDArray[np.float32], answers: NDArray, penalty: float, weights: NDArray | None = None) -> Linear:
    """A yes-or-no model of sentences' vectors, with its weights in their order."""
    centre, spread = vectors.mean(axis=0), vectors.std()
    fitted = LogisticRegression(C=1 / penalty, max_iter=300).fit((vectors - centre) / spread, answers, weights)
    slopes = fitted.coef_[0].astype(float) / float(spread)
    bias = float(fitted.intercept_[0] - centre @ slopes)
    return Linear([round(bias, DECIMALS)], {str(at): [round(slope, DECIMALS)] for at, slope in enumerate(slopes)})


def write_models(filename: str, models: Models) -> None:
    contents = {name: asdict(model) for name, model in models.items()}
    write_file(bundle.FOLDER / filename, json.dumps(contents, separators=(",", ":")) + "\n")
