"""What a yes-or-no model learns from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


def rows_of(features: Mapping[str, NDArray], names: Sequence[str]) -> NDArray[np.float32]:
    """[examples, features]."""
    return np.array([features[name] for name in names], np.float32).T


@dataclass(frozen=True)
class Examples:
    """A row of features for each example, with its answer and its weight."""

    names: list[str]
    rows: NDArray[np.float32]  # [examples, features]
    answers: NDArray[np.bool_]
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, features: Mapping[str, NDArray], answers: NDArray, weights: NDArray) -> "Examples":
        """Those with a weight above 0."""
        kept = weights > 0
        rows = rows_of(features, list(features))
        return cls(list(features), rows[kept], answers[kept].astype(bool), weights[kept].astype(float))

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        columns = ("rows", "answers", "weights")
        return cls(parts[0].names, *(np.concatenate([getattr(part, name) for part in parts]) for name in columns))
