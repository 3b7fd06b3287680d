"""Moving the edges of spans over space and quotation marks."""

import re

import polars as pl

from inquit.core.types import Span

OPENING_MARKS, CLOSING_MARKS = "“\"‘'«‹„`「｢『", "”\"’'»›」｣』"
_OPENING = re.compile(rf"(?:[“‘«‹„] ?|[{OPENING_MARKS}]|(?<![^\n])(?:[—–]|--) ?)\Z")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_CLOSING = re.compile(rf" ?[”»›]|[{CLOSING_MARKS}]")


def with_marks(text: str, spans: pl.DataFrame) -> pl.DataFrame:
    """`spans` with `outer_start` and `outer_end`, which take in the quotation marks where there are any."""
    opened = [_OPENING.search(text, max(start - 3, 0), start) for start in spans["start"]]
    closed = [_CLOSING.match(text, end) for end in spans["end"]]
    return spans.with_columns(
        outer_start=pl.Series([mark and mark.start() for mark in opened], dtype=pl.Int32).fill_null(spans["start"]),
        outer_end=pl.Series([mark and mark.end() for mark in closed], dtype=pl.Int32).fill_null(spans["end"]),
    )


def without_marks(text: str, start: int, end: int) -> Span:
    """A span without the space and the one mark at each end."""
    start, end = trimmed(text, start, end)
    if start < end and text[start] in OPENING_MARKS + "—–":
        start += 1
        end -= start < end and text[end - 1] in CLOSING_MARKS + "—–" * (text[start - 1] in "—–")
    return trimmed(text, start, end)


def has_words(text: str, start: int, end: int) -> bool:
    """Whether a span holds more than space and marks."""
    return bool(_LETTER_OR_DIGIT.search(text, start, end))


def trimmed(text: str, start: int, end: int) -> Span:
    """A span without the space at its ends."""
    inside = text[start:end]
    start += len(inside) - len(inside.lstrip())
    return start, start + len(inside.strip())
