"""The stage's linear models, which `training/places/` fits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
import scipy
from numpy.typing import NDArray

from inquit.measures.space.pooling import logistic
from inquit.runtime import bundle

SCENES_FILE, RELATIONS_FILE = "scenes.json", "whereabouts.json"


@dataclass(frozen=True)
class Linear:
    """`weights` has one for each outcome: under a column's name if it holds numbers, or else under `name=value`."""

    bias: list[float]
    weights: Mapping[str, list[float]]

    def scores(self, features: pl.DataFrame) -> NDArray[np.float64]:
        """[rows, outcomes]"""
        labels = [name for name, kind in features.schema.items() if kind == pl.String]
        numbers = features.select(pl.exclude(labels).cast(pl.Float32).fill_null(0))
        scores = np.array(self.bias) + numbers.to_numpy() @ self._weights_of(numbers.columns)
        for name in labels:
            values = features[name].to_list()
            distinct = {value: row for row, value in enumerate(set(values))}
            weights = self._weights_of([f"{name}={value or ''}" for value in distinct])
            scores += weights[np.fromiter(map(distinct.__getitem__, values), np.int64, len(values))]
        return scores

    def _weights_of(self, names: list[str]) -> NDArray[np.float64]:
        """[names, outcomes]"""
        nothing = [0.0] * len(self.bias)
        return np.reshape([self.weights.get(name, nothing) for name in names], (len(names), len(nothing)))

    def chances(self, features: pl.DataFrame) -> NDArray[np.float64]:
        """For a model of one outcome, each row's chance of it."""
        return logistic(self.scores(features)[:, 0])

    def shares(self, features: pl.DataFrame) -> NDArray[np.float64]:
        """[rows, outcomes]: for a model of several outcomes, the chance of each."""
        return scipy.special.softmax(self.scores(features), axis=1)


Models = Mapping[str, Linear]


@cache
def shipped(filename: str) -> Models:
    return {name: Linear(**model) for name, model in bundle.read_json(filename).items()}


def squashed(features: pl.DataFrame) -> pl.DataFrame:
    """The features on a scale of logarithms, so that a count's first steps weigh most."""
    columns = {column.name: column.to_numpy().astype(np.float32) for column in features}
    return pl.DataFrame({name: np.copysign(np.log1p(np.abs(values)), values) for name, values in columns.items()})


def both(first: str, second: str) -> pl.Expr:
    """A feature for each pair of the values of two others."""
    return pl.concat_str(first, second, separator=" ")
