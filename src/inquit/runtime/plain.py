"""A stretch of text in the one form that the networks were trained on.

That form has straight double marks round speech, single ones round speech inside it, and no underscores.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing, in_marks

SPACE, LETTER, DIGIT, MARK, SILENT = range(5)
_STRAIGHT = str.maketrans(dict.fromkeys("“”„‟«»「」｢｣", '"') | dict.fromkeys("‘’‚‛‹›ʼ`『』", "'"))
_DOUBLE, _SINGLE = ord('"'), ord("'")


@dataclass(frozen=True)
class Plain:
    """Arrays with an entry for each character. A mark that the book does not print is `supplied`."""

    codes: NDArray[np.uint32]
    classes: NDArray[np.int8]
    origin: NDArray[np.int64]
    supplied: NDArray[np.bool_]

    def strings(self, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> pl.Series:
        """The text of sorted, disjoint spans, none of which holds a line break."""
        if not len(starts):
            return pl.Series([], dtype=pl.String)
        lengths = ends - starts + 1
        joined = np.append(self.codes, np.uint32(0))[ranges(starts, lengths)]
        joined[lengths.cumsum() - 1] = ord("\n")
        return pl.Series(joined[:-1].tobytes().decode("utf-32-le").split("\n"), dtype=pl.String)


def ranges(starts: NDArray[np.int64], lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """The runs `start, start + 1, ...` of these lengths, end to end."""
    return np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())


def plain(text: str, sentences: pl.DataFrame, quoted: pl.DataFrame, tales: pl.DataFrame | None = None) -> Plain:
    """The text of some consecutive sentences. What lies between them counts as space, and a tale has no marks."""
    start, end = sentences["start"][0], sentences["end"][-1]
    codes = np.frombuffer(text[start:end].encode("utf-32-le", "replace"), np.uint32)
    origin = np.arange(start, end)
    distinct, which = np.unique(codes, return_inverse=True)
    straight, classes = np.array([_describe(chr(code)) for code in distinct.tolist()]).T
    codes, classes = straight.astype(np.uint32)[which], classes.astype(np.int8)[which]
    classes[containing(sentences, origin) < 0] = SPACE
    if tales is not None:
        classes[in_marks(tales, origin)] = SILENT

    at, before, marks = _restyle(codes, classes, start, quoted)
    kept = np.insert(classes != SILENT, at, True)
    return Plain(
        np.insert(codes, at, marks)[kept],
        np.insert(classes, at, MARK)[kept],
        np.insert(origin, at, at + start - before)[kept],
        np.insert(np.zeros(len(codes), bool), at, True)[kept],
    )


@cache
def _describe(character: str) -> tuple[int, int]:
    character = character.translate(_STRAIGHT)
    category = unicodedata.category(character)
    if character.isspace() or category == "Cc":
        return ord(" "), SPACE
    if character == "_" or category == "Cf":
        return ord(character), SILENT
    return ord(character), {"L": LETTER, "M": LETTER, "N": DIGIT}.get(category[0], MARK)


def _restyle(
    codes: NDArray[np.uint32], classes: NDArray[np.int8], base: int, quoted: pl.DataFrame
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.uint32]]:
    """Rewrite the printed marks in place, and list those that speech set off by dashes lacks.

    Each missing mark has a position, a 1 if it closes (so it belongs to the character before), and a code.
    """
    near = quoted.filter(pl.col("outer_end") > base, pl.col("outer_start") < base + len(codes))
    spans = near.select(pl.col("outer_start", "start", "end", "outer_end") - base, "depth", "medium")
    missing = []
    for outer_start, start, end, outer_end, depth, medium in spans.iter_rows():
        mark = _SINGLE if depth else _DOUBLE
        unmarked = outer_start >= 0 and (outer_start == start or codes[outer_start] not in (_SINGLE, _DOUBLE))
        for first, last, closes in ((outer_start, start, 0), (end, outer_end, 1)):
            if first < 0 or last > len(codes):
                continue
            if first < last:
                classes[first:last] = SILENT
                printed = last - 1 if closes else first
                codes[printed], classes[printed] = mark, MARK
            elif unmarked and medium in ("speech", "message"):
                missing.append((first, closes, mark))
    at, closing, marks = np.array(missing, np.int64).reshape(-1, 3).T
    return at, closing, marks.astype(np.uint32)
