"""Placing labels so that none covers another. Everything is in pixels."""

import math
import unicodedata
from typing import NamedTuple

import numpy as np

from inquit.charts.theme import FONT_SIZE

CELL = 3
LINE = FONT_SIZE + 2
LONGEST = 26
NEARBY = 24
OFF_CENTRE = 0.15  # the cost of a pixel between the centres, where a pixel of gap costs 1
NARROW, WIDE = frozenset("fijlrtI.,'’- ()"), frozenset("mwMW…@—")


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST else name[: LONGEST - 1].rstrip() + "…"


def text_width(text: str) -> float:
    """A little more than the text takes in a Helvetica-like face."""
    return sum(map(_ems, text)) * FONT_SIZE + 4


def _ems(letter: str) -> float:
    if letter in WIDE or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in NARROW:
        return 0.32
    return 0.74 if letter.isupper() else 0.57


class Spot(NamedTuple):
    """A box's top left cell."""

    row: int
    column: int
    cost: float


class LabelGrid:
    """A rectangle on which boxes are set down one at a time, each as near as it can get to where it belongs."""

    def __init__(self, width: float, height: float) -> None:
        self.taken = np.zeros((int(height // CELL), int(width // CELL)), np.int32)

    def cover(self, x: float, y: float, width: float, height: float) -> None:
        """Mark the box with this centre as taken."""
        top, left = (max(0, int((centre - size / 2) // CELL)) for centre, size in ((y, height), (x, width)))
        bottom, right = (int(np.ceil((centre + size / 2) / CELL)) for centre, size in ((y, height), (x, width)))
        self.taken[top:bottom, left:right] = 1

    def place(self, x: float, y: float, width: float, height: float, reach: float) -> tuple[float, float] | None:
        """Take the free box whose edge is nearest to the point, and give its centre; None if none is in reach."""
        # Most boxes fit nearby, and a box further off cannot cost less than its gap.
        best = self._cheapest(x, y, width, height, min(NEARBY, reach))
        if best is None or best.cost > NEARBY:
            best = self._cheapest(x, y, width, height, reach)
        if best is None:
            return None
        rows, columns = _cells(height), _cells(width)
        self.taken[best.row : best.row + rows, best.column : best.column + columns] = 1
        return (best.column + columns / 2) * CELL, (best.row + rows / 2) * CELL

    def _cheapest(self, x: float, y: float, width: float, height: float, reach: float) -> Spot | None:
        rows, columns = _cells(height), _cells(width)
        top, bottom = _window(y, height + reach, self.taken.shape[0])
        left, right = _window(x, width + reach, self.taken.shape[1])
        # Four corners of the running sums give the number of taken cells under a box at each place.
        sums = np.pad(self.taken[top:bottom, left:right].cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        covered = sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
        down = np.abs((top + np.arange(covered.shape[0]) + rows / 2) * CELL - y)[:, None]
        across = np.abs((left + np.arange(covered.shape[1]) + columns / 2) * CELL - x)
        gap = np.hypot(np.maximum(down - height / 2, 0), np.maximum(across - width / 2, 0))
        cost = np.where((covered == 0) & (gap <= reach), gap + OFF_CENTRE * np.hypot(down, across), np.inf)
        if not np.isfinite(cost).any():
            return None
        row, column = np.unravel_index(cost.argmin(), cost.shape)
        return Spot(top + int(row), left + int(column), float(cost[row, column]))


def _cells(pixels: float) -> int:
    return math.ceil(pixels / CELL)


def _window(centre: float, extent: float, size: int) -> tuple[int, int]:
    """The cells, out of `size`, that lie within `extent` pixels of the centre, and one more each way."""
    first, after = np.clip([(centre - extent) / CELL - 1, (centre + extent) / CELL + 2], 0, size)
    return int(first), int(after)
