"""Placing labels so that none covers another. Everything is in pixels."""

import unicodedata

import numpy as np

from inquit.charts.theme import FONT_SIZE

CELL = 3
LINE = FONT_SIZE + 2
LONGEST = 26
NARROW, WIDE = frozenset("fijlrtI.,'’- ()"), frozenset("mwMW…@—")


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST else name[: LONGEST - 1].rstrip() + "…"


def text_width(text: str) -> float:
    """A little more than the text takes in a Helvetica-like face."""
    return sum(map(_ems, text)) * FONT_SIZE + 4


def _ems(letter: str) -> float:
    if letter in WIDE or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.32 if letter in NARROW else 0.74 if letter.isupper() else 0.57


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
        rows, columns = int(np.ceil(height / CELL)), int(np.ceil(width / CELL))
        sums = np.pad(self.taken.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        covered = sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
        ys = (np.arange(covered.shape[0]) + rows / 2) * CELL
        xs = (np.arange(covered.shape[1]) + columns / 2) * CELL
        down, across = np.abs(ys - y)[:, None], np.abs(xs - x)
        gap = np.hypot(np.maximum(down - height / 2, 0), np.maximum(across - width / 2, 0))
        cost = np.where((covered == 0) & (gap <= reach), gap + 0.15 * np.hypot(down, across), np.inf)
        if not np.isfinite(cost).any():
            return None
        row, column = np.unravel_index(cost.argmin(), cost.shape)
        self.taken[row : row + rows, column : column + columns] = 1
        return float(xs[column]), float(ys[row])
