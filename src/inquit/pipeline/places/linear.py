"""The stage's linear models, which `training/places/` fits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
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
        numbers = features.select(pl.exclude(pl.String).cast(pl.Float64).fill_null(0))
        scores = np.array(self.bias) + numbers.to_numpy() @ self._weights_of(numbers.columns)
        for name in (name for name in features.columns if name not in numbers.columns):
            values = features[name].fill_null("").to_list()
            distinct = {value: row for row, value in enumerate(set(values))}
            scores += self._weights_of([f"{name}={value}" for value in distinct])[[distinct[each] for each in values]]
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
        scores = self.scores(features)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


Models = Mapping[str, Linear]


@cache
def shipped(filename: str) -> Models:
    return {name: Linear(**model) for name, model in bundle.read_json(filename).items()}
