"""Disjoint stretches of text with a value each, where a later one covers an earlier."""

from bisect import bisect_left, bisect_right
from typing import TypeVar

T = TypeVar("T")


def cover(stretches: list[tuple[int, int, T]], start: int, end: int, value: T) -> list[T]:
    """Give `start` to `end` this value, in place. Returns the values that it covered."""
    first = bisect_right(stretches, start, key=lambda stretch: stretch[1])
    last = bisect_left(stretches, end, key=lambda stretch: stretch[0])
    covered = stretches[first:last]
    before = [(s, start, old) for s, _, old in covered[:1] if s < start]
    after = [(end, e, old) for _, e, old in covered[-1:] if e > end]
    stretches[first:last] = [*before, (start, end, value), *after]
    return [old for _, _, old in covered]
