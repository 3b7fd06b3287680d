"""Where in the text each person does some one thing, such as speak."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

FAR = 6_000  # characters of text
STRIDE = 1 << 32  # keeps each person's offsets apart from the next one's


class Timeline:
    """`events` have a `person` and a `start`. Each method takes one place for each of the `people`."""

    def __init__(self, events: pl.DataFrame, people: NDArray[np.int64]) -> None:
        keys = events["person"].to_numpy().astype(np.int64) * STRIDE + events["start"].to_numpy()
        self._keys = np.concatenate([[-STRIDE], np.sort(keys), [np.iinfo(np.int64).max // 2]])
        self._base = people * STRIDE

    def count(self, starts: NDArray, ends: NDArray) -> NDArray[np.int64]:
        return self._index(ends) - self._index(starts)

    def since(self, places: NDArray) -> NDArray[np.int64]:
        """How long ago, or `FAR`."""
        return np.minimum(self._base + places - self._keys[self._index(places) - 1], FAR)

    def until(self, places: NDArray) -> NDArray[np.int64]:
        return np.minimum(self._keys[self._index(places)] - self._base - places, FAR)

    def _index(self, places: NDArray) -> NDArray[np.int64]:
        return np.searchsorted(self._keys, self._base + places)
