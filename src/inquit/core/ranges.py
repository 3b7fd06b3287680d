"""Whole numbers as people list them: `1-18, 25`."""

import re
from collections.abc import Sequence

HOW = "Give numbers such as 1-18, 20, or the book's own labels, such as Prologue, I-IV. See the `chapters` table."
_RANGE = re.compile(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?")


def parse_ranges(typed: str) -> list[range]:
    """A range for each piece, both ends included. Anything else, or a range that runs backwards, is a `ValueError`."""
    ranges = []
    for piece in filter(None, map(str.strip, re.split(r"[,;]", typed))):
        match = _RANGE.fullmatch(piece)
        if not match or not (numbers := range(int(match[1]), int(match[2] or match[1]) + 1)):
            raise ValueError(piece)
        ranges.append(numbers)
    return ranges


def runs(numbers: Sequence[int]) -> list[tuple[int, int]]:
    """The first and the last of each unbroken run of sorted, distinct numbers."""
    present = set(numbers)
    firsts = [number for number in numbers if number - 1 not in present]
    lasts = [number for number in numbers if number + 1 not in present]
    return list(zip(firsts, lasts, strict=True))
