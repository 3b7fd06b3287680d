"""The quotations while corrections are applied to them: their spans, and the answers that people have given."""

from functools import cached_property
from typing import TypedDict

import numpy as np
import polars as pl

from inquit.core.spans import parts
from inquit.core.types import Span
from inquit.corrections.anchors import MisfitError

FIELDS = ("speaker", "addressees", "mentions", "type", "cue")
LEAST_LIKENESS = 0.5  # the share of their text that two spans have in common if they are the same quotation


class Answers(TypedDict, total=False):
    """What has been said of a quotation, with people as their numbers in the cast."""

    speaker: int
    addressees: list[int]
    mentions: list[int]
    type: str | None
    cue: Span | None


class Turns:
    """The quotations by their ids."""

    def __init__(self, quotations: pl.DataFrame) -> None:
        self.predicted = quotations
        self.shapes: dict[int, list[Span]] = {}  # the new parts of each that was added or resized; none if removed
        self.answers: dict[int, Answers] = {}
        self.media: dict[int, str] = {}
        self.spans = {number: (start, end) for number, start, end in quotations["id", "start", "end"].iter_rows()}
        self.starting = {start: number for number, (start, _) in self.spans.items()}
        self._last_id = max(self.spans, default=0)

    def find(self, start: int, end: int) -> int:
        """The quotation that starts here, or else the one that has most in common with this span."""
        if start in self.starting:
            return self.starting[start]
        starts, ends = np.array(list(self.spans.values()), np.int64).reshape(-1, 2).T
        shared = np.minimum(ends, end) - np.maximum(starts, start)
        covered = np.maximum(ends, end) - np.minimum(starts, start)
        likeness = shared / covered
        if likeness.max(initial=0) < LEAST_LIKENESS:
            raise MisfitError("That quotation is no longer one.")
        return list(self.spans)[likeness.argmax()]

    def answer(self, number: int, answers: Answers) -> None:
        self.answers.setdefault(number, {}).update(answers)

    def add(self, spans: list[Span]) -> int:
        """A later analysis may have found the quotation itself, which then takes these parts."""
        number = self.starting.get(spans[0][0], self._last_id + 1)
        self.reshape(number, spans)
        self._last_id = max(self._last_id, number)
        return number

    def reshape(self, number: int, spans: list[Span]) -> None:
        """Give a quotation these parts. With none, it is removed."""
        is_own = self._parts[:, 0] == number
        wanted = np.array([(number, start, end) for start, end in spans], np.int64).reshape(-1, 3)
        if np.array_equal(self._parts[is_own], wanted):
            return
        others = self._parts[~is_own]
        for span in spans:
            _check_nesting(span, others)
        self._parts = np.concatenate([others, wanted])
        self.shapes[number] = spans

        if number in self.spans:
            old_start, _ = self.spans.pop(number)
            self.starting.pop(old_start, None)
        if spans:
            start, end = spans[0][0], spans[-1][1]
            self.spans[number] = start, end
            self.starting[start] = number
        else:
            self.answers.pop(number, None)

    def depths(self, offsets: pl.Series) -> pl.Series:
        """How many parts begin before each offset and go on past it."""
        _, starts, ends = self._parts.T
        begun = np.searchsorted(np.sort(starts), offsets, "left")
        ended = np.searchsorted(np.sort(ends), offsets, "right")
        return pl.Series("depth", begun - ended, pl.Int8)

    @cached_property
    def _parts(self) -> np.ndarray:
        """A row of id, start and end for each part."""
        pieces = parts(self.predicted.select("id", "depth", "parts"))
        return pieces.select("id", "start", "end").to_numpy().astype(np.int64).reshape(-1, 3)


def _check_nesting(span: Span, others: np.ndarray) -> None:
    """A part may lie within another quotation's part, or around one, but may not cross its edge."""
    start, end = span
    ids, starts, ends = others.T
    overlaps = (starts < end) & (start < ends)
    is_within = (starts < start) & (end <= ends)
    is_around = (start < starts) & (ends <= end)
    crossed = ids[overlaps & ~is_within & ~is_around]
    if len(crossed):
        raise MisfitError(f"It overlaps quotation {crossed[0]}, which must be removed or resized first.")
