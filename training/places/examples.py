"""A book with its labelled scenes and runs, and what the labels say of its sentences, mentions and scenes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing
from inquit.pipeline.places.reading import Reading
from training.places.labels import Run, Scene, most_overlapping, place_key, spans_of


@dataclass(frozen=True)
class Example:
    """A book, the labelled scenes of one stretch of it, and its labelled runs. It may lack either."""

    reading: Reading
    scenes: list[Scene]
    runs: list[Run]

    @cached_property
    def spans(self) -> pl.DataFrame:
        return spans_of(self.scenes)

    @cached_property
    def run_spans(self) -> pl.DataFrame:
        return spans_of(self.runs)

    def scene_at(self, offsets: pl.Series) -> NDArray[np.int64]:
        """The number of the labelled scene that holds each offset, or -1."""
        return containing(self.spans, offsets)

    def settings_at(self, offsets: pl.Series) -> NDArray[np.str_]:
        """The setting of the scene that holds each offset, or else of the run, or "" where it is unknown."""
        of_scenes = np.array([*(scene.setting for scene in self.scenes), ""])[self.scene_at(offsets)]
        of_runs = np.array([*(run.setting or "" for run in self.runs), ""])[containing(self.run_spans, offsets)]
        return np.where(of_scenes != "", of_scenes, of_runs)

    def labels_of(self, scenes: pl.DataFrame) -> list[Scene | None]:
        """For each of these scenes, the labelled one that it is most in. Those outside the stretch have none."""
        if not self.scenes:
            return [None] * scenes.height
        first, last = self.scenes[0].start, self.scenes[-1].end
        return [
            self.scenes[most_overlapping(self.spans, start, end)] if first <= (start + end) / 2 <= last else None
            for start, end in scenes.select("start", "end").iter_rows()
        ]

    def around(self, offsets: pl.Series) -> list[frozenset[str] | None]:
        """The words for the named places that hold each offset. Runs have them all, and scenes those named near."""
        if self.runs:
            known, rows = [run.around for run in self.runs], containing(self.run_spans, offsets)
        else:
            known = [None if scene.setting == "summary" else scene.places | scene.around for scene in self.scenes]
            rows = self.scene_at(offsets)
        return [known[row] if row >= 0 else None for row in rows]

    @cached_property
    def _places(self) -> dict[str, tuple[set[str], set[str]]]:
        """For the `key` of each place, the words that it goes by and the people whose home it is."""
        places = self.reading.places.group_by("key").agg(pl.col("alias", "home_of").drop_nulls().unique())
        return {key: (set(map(place_key, aliases)), set(people)) for key, aliases, people in places.iter_rows()}

    def goes_by(self, key: str, words: frozenset[str]) -> bool:
        return bool(self._places[key][0] & words)

    def is_set_in(self, scene: Scene, key: str) -> bool:
        return self.goes_by(key, scene.places) or bool(self._places[key][1] & scene.homes)

    def is_within(self, scene: Scene, key: str) -> bool:
        """Whether the scene is set in the place, or in a part of it."""
        return self.is_set_in(scene, key) or self.goes_by(key, scene.around)
