"""The shape of a word or piece, as both networks are told it: its case, the gap before it, and whether it is quoted.

The three are packed into one number below SHAPES. Each function takes numbers, arrays or polars expressions.
"""

from typing import Any

LOWER, CAPITAL, UPPER, UNCASED = range(4)
NO_GAP, SPACE, NEW_PARAGRAPH = range(3)
_CASES, _GAPS, _PLACES = 4, 3, 2
SHAPES = _CASES * _GAPS * _PLACES


def pack(case: Any, gap: Any, quoted: Any) -> Any:
    return (case * _GAPS + gap) * _PLACES + quoted


def case_of(shape: Any) -> Any:
    return shape // _PLACES // _GAPS


def gap_before(shape: Any) -> Any:
    return shape // _PLACES % _GAPS


def is_quoted(shape: Any) -> Any:
    return shape % _PLACES == 1


def opens_paragraph(shape: Any) -> Any:
    return gap_before(shape) == NEW_PARAGRAPH
