"""From lines with places on a page to plain text: columns, indents and gaps."""

from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from inquit.readers.plain import ends_sentence

FEWEST_ROWS = 4  # that a column has


class Line(NamedTuple):
    """Words on one row of a page, or of a column. Places are in points from the page's lower left corner."""

    words: str
    left: float
    right: float
    bottom: float
    height: float


def find_gutter(pieces: list[tuple[float, float, float, float]]) -> float | None:
    """The middle of the white strip between two columns, given the left, bottom, right and top of each run of text."""
    if len(pieces) < 2 * FEWEST_ROWS:
        return None
    size = max(median(top - bottom for _, bottom, _, top in pieces), 1)
    left_edge, right_edge = min(piece[0] for piece in pieces), max(piece[2] for piece in pieces)
    places = [left_edge + (right_edge - left_edge) * percent / 100 for percent in range(40, 66)]

    def rows_across(place: float) -> int:
        near = (piece for piece in pieces if piece[0] < place + size / 2 and piece[2] > place - size / 2)
        return len({round(bottom / size) for _, bottom, _, _ in near})

    across = [rows_across(place) for place in places]
    gutter = max(place for place, count in zip(places, across, strict=True) if count == min(across))
    on_left = {round(bottom / size) for _, bottom, right, _ in pieces if right < gutter}
    on_right = {round(bottom / size) for left, bottom, _, _ in pieces if left > gutter}
    shorter = min(len(on_left), len(on_right))
    return gutter if shorter >= FEWEST_ROWS and min(across) <= min(shorter / 3, len(on_left) / 6) else None


def in_one_column(lines: list[Line], gutter: float) -> list[Line]:
    """The lines in the order of reading, with the right column moved to the left one's margin.

    A line that crosses the gutter, such as a title, is read after both columns above it.
    """
    from_top = sorted(lines, key=lambda line: -line.bottom)
    head, body, foot = _without_furniture(from_top)
    left_column = [line for line in body if line.right < gutter]
    right_column = [line for line in body if line.left > gutter]
    if not left_column or not right_column:
        return from_top
    shift = _margin(right_column) - _margin(left_column)
    ordered, waiting = head, []
    for line in body:
        if line.left > gutter:
            waiting.append(line._replace(left=line.left - shift, right=line.right - shift))
        elif line.right < gutter:
            ordered.append(line)
        else:
            ordered += [*waiting, line]
            waiting = []
    return ordered + waiting + foot


def _without_furniture(from_top: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """A page's top row, its body and its bottom row. Such a row counts only if it stands apart."""
    size = median(line.height for line in from_top)
    rows_end = [at for at, (above, below) in enumerate(pairwise(from_top), 1) if above.bottom - below.bottom > size / 2]
    apart = [at for at in rows_end if from_top[at - 1].bottom - from_top[at].bottom > 2 * size]
    start = apart[0] if apart and apart[0] == rows_end[0] else 0
    stop = apart[-1] if apart and apart[-1] == rows_end[-1] and apart[-1] > start else len(from_top)
    return from_top[:start], from_top[start:stop], from_top[stop:]


def _margin(lines: list[Line]) -> int:
    lefts = Counter(round(line.left) for line in lines)
    return min((left for left, count in lefts.items() if count >= len(lines) / 10), default=min(lefts))


def laid_out(lines: list[Line]) -> str:
    """A blank line goes above each line that is indented or spaced as a paragraph's first; two show a wider gap."""
    if not lines:
        return ""
    margin = _margin(lines)
    size = median(line.height for line in lines)
    full_width = sorted(line.right for line in lines)[len(lines) * 3 // 4]
    pairs = list(pairwise([lines[0], *lines]))
    drops = [above.bottom - line.bottom for above, line in pairs]
    downward = sorted(drop for drop in drops[1:] if drop >= 0) or [size]
    leading = min(max(downward[len(downward) // 10], size), 2.2 * size)
    indents = [line.left > margin + size / 2 for line in lines]
    begins = []
    for (above, line), drop, indented in zip(pairs, drops, indents, strict=True):
        ended_column = drop < -size and above.right < full_width - 4 * size and ends_sentence(above.words)
        begins.append(drop > 1.25 * leading or ((indented or ended_column) and not line.words[0].islower()))
    usual_drop = median([drop for drop, is_first in zip(drops, begins, strict=True) if is_first and drop > 0] or [0])
    rows = []
    for line, drop, indented, is_first in zip(lines, drops, indents, begins, strict=True):
        blank_lines = is_first + (is_first and drop > usual_drop + 0.75 * leading)
        rows.append("\n" * blank_lines + " " * indented + line.words)
    return "\n".join(rows)
