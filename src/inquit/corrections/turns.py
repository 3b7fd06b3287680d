"""The quotations while corrections are applied to them: their spans, and the answers that people have given."""

from functools import cached_property
from typing import TypedDict

import numpy as np
import polars as pl

from inquit.core.spans import parts
from inquit.core.types import Span
from inquit.corrections.anchors import MisfitError

FIELDS = ("speaker", "addressees", "mentions", "type", "cue")


class Answers(TypedDict, total=False):
    """What has been said of a quotation, with people as their numbers in the cast."""

    speaker: int
    addressees: list[int]
    mentions: list[int]
    type: str | None
    cue: Span | None


class Turns:
    """`shapes` has the new parts of each quotation that was added, resized or (with none) removed."""

    def __init__(self, quotations: pl.DataFrame) -> None:
        self.predicted = quotations
        self.ids, self.starts, self.ends = (quotations[c].to_numpy().astype(np.int64) for c in ("id", "start", "end"))
        self.starting = dict(zip(self.starts.tolist(), self.ids.tolist(), strict=True))
        self.last_id = int(self.ids.max(initial=0))
        self.shapes: dict[int, list[Span]] = {}
        self.answers: dict[int, Answers] = {}

    def find(self, start: int, end: int) -> int:
        """The quotation that starts here, or else the one that has most in common with this span."""
        if start in self.starting:
            return self.starting[start]
        shared = np.minimum(self.ends, end) - np.maximum(self.starts, start)
        likeness = shared / (np.maximum(self.ends, end) - np.minimum(self.starts, start))
        if likeness.max(initial=0) < 0.5:
            raise MisfitError("That quotation is no longer one.")
        return int(self.ids[likeness.argmax()])

    def start_of(self, number: int) -> int:
        return int(self.starts[self.ids == number][0])

    def answer(self, number: int, answers: Answers) -> None:
        self.answers.setdefault(number, {}).update(answers)

    def add(self, spans: list[Span]) -> int:
        """A later analysis may have found the quotation itself, which then takes these parts."""
        number = self.starting.get(spans[0][0], self.last_id + 1)
        self.reshape(number, spans)
        self.last_id = max(self.last_id, number)
        return number

    def reshape(self, number: int, spans: list[Span]) -> None:
        is_own = self._parts[:, 0] == number
        if spans and self._parts[is_own, 1:].tolist() == [list(span) for span in spans]:
            return
        others = self._parts[~is_own]
        for start, end in spans:
            _, first, last = others.T
            nested = ((first < start) & (end <= last)) | ((start < first) & (last <= end))
            if len(clashing := others[(first < end) & (start < last) & ~nested]):
                raise MisfitError(f"It overlaps quotation {clashing[0, 0]}, which must be removed or resized first.")
        self._parts = np.array([(number, *span) for span in spans], np.int64).reshape(-1, 3)
        self._parts = np.concatenate([others, self._parts])
        self.shapes[number] = spans
        kept = self.ids != number
        for start in self.starts[~kept].tolist():
            self.starting.pop(start, None)
        self.ids, self.starts, self.ends = self.ids[kept], self.starts[kept], self.ends[kept]
        if spans:
            self.starting[spans[0][0]] = number
            self.ids, self.starts = np.append(self.ids, number), np.append(self.starts, spans[0][0])
            self.ends = np.append(self.ends, spans[-1][1])
        else:
            self.answers.pop(number, None)

    @cached_property
    def _parts(self) -> np.ndarray:
        """A row of id, start and end for each part."""
        pieces = parts(self.predicted.select("id", "depth", "parts"))
        return pieces.select("id", "start", "end").to_numpy().astype(np.int64).reshape(-1, 3)

    def depths(self, offsets: pl.Series) -> pl.Series:
        """How many parts begin before each offset and go on past it."""
        begun = np.searchsorted(np.sort(self._parts[:, 1]), offsets, "left")
        return pl.Series("depth", begun - np.searchsorted(np.sort(self._parts[:, 2]), offsets, "right"), pl.Int8)
