"""A book with its labelled scenes, and what the labels say of its sentences, mentions and scenes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing
from inquit.pipeline.places.reading import Reading
from training.places.labels import Scene, most_overlapping, place_key, spans_of


@dataclass(frozen=True)
class Example:
    """A book, and the labelled scenes of one stretch of it."""

    reading: Reading
    scenes: list[Scene]

    @cached_property
    def spans(self) -> pl.DataFrame:
        return spans_of(self.scenes)

    def scene_at(self, offsets: pl.Series) -> NDArray[np.int64]:
        """The number of the labelled scene that holds each offset, or -1."""
        return containing(self.spans, offsets)

    def labels_of(self, scenes: pl.DataFrame) -> list[Scene | None]:
        """For each of these scenes, the labelled one that it is most in. Those outside the stretch have none."""
        first, last = self.scenes[0].start, self.scenes[-1].end
        return [
            self.scenes[most_overlapping(self.spans, start, end)] if first <= (start + end) / 2 <= last else None
            for start, end in scenes.select("start", "end").iter_rows()
        ]

    @cached_property
    def _places(self) -> dict[str, tuple[set[str], set[str]]]:
        """For the `key` of each place, the words that it goes by and the people whose home it is."""
        places = self.reading.places.group_by("key").agg(pl.col("alias", "home_of").drop_nulls().unique())
        return {key: (set(map(place_key, aliases)), set(people)) for key, aliases, people in places.iter_rows()}

    def is_set_in(self, scene: Scene, key: str) -> bool:
        words, people = self._places[key]
        return bool(words & scene.places or people & scene.homes)

    def is_within(self, scene: Scene, key: str) -> bool:
        """Whether the scene is set in the place, or in a part of it."""
        return self.is_set_in(scene, key) or bool(self._places[key][0] & scene.around)
