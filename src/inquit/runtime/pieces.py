"""Word pieces: what both networks read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing
from inquit.runtime import bundle, shapes
from inquit.runtime.plain import MARK, SPACE, Plain, ranges
from inquit.runtime.shapes import CAPITAL, LOWER, NEW_PARAGRAPH, UNCASED, UPPER

STRETCH = 200_000  # characters handled at a time, which bounds memory
UNKNOWN = 100


@dataclass(frozen=True)
class Pieces:
    """Arrays with an entry for each piece.

    The pieces of one run of letters share `at`, its start in the plain text, and `offset`, its start in the book.
    """

    ids: NDArray[np.int64]
    shapes: NDArray[np.int64]
    at: NDArray[np.int64]
    offset: NDArray[np.int64]


@cache
def tokenizer() -> Any:
    from tokenizers import Tokenizer

    loaded = Tokenizer.from_file(str(bundle.path("tokenizer.json")))
    loaded.no_truncation()
    loaded.no_padding()
    return loaded


def stretches(sentences: pl.DataFrame, chapters: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The sentences in runs of bounded length, none of which crosses a chapter."""
    if sentences.is_empty():
        return
    numbered = sentences.select("start", "end", chapter=containing(chapters, sentences["start"]))
    part = (pl.col("start") - pl.col("start").min().over("chapter")) // STRETCH
    yield from numbered.with_columns(run=pl.struct("chapter", part).rle_id()).partition_by("run")


def split(text: Plain, paragraphs: pl.DataFrame, quoted: pl.DataFrame) -> Pieces:
    """Cut a plain text into pieces. Each distinct run of letters is looked up once."""
    solid, mark = text.classes != SPACE, text.classes == MARK
    breaks = np.r_[True, ~solid[:-1] | ~solid[1:] | mark[:-1] | mark[1:], True]
    starts, ends = np.flatnonzero(solid & breaks[:-1]), np.flatnonzero(solid & breaks[1:]) + 1
    runs = text.strings(starts, ends)
    distinct = runs.unique(maintain_order=True)
    which = runs.cast(pl.Enum(distinct)).to_physical().to_numpy()
    spelt = [_spell(run) for run in distinct]
    sizes = np.array([len(pieces) for pieces in spelt], np.int64)
    table = np.array(list(chain.from_iterable(spelt)), np.int64).reshape(-1, 2)
    counts = sizes[which]
    ids, case = table[ranges((sizes.cumsum() - sizes)[which], counts)].T

    offsets = text.origin[starts]
    opens = np.diff(containing(paragraphs, offsets), prepend=-2) != 0
    spaced = np.where(starts > np.r_[0, ends][:-1], shapes.SPACE, shapes.NO_GAP)
    gap = np.zeros(len(ids), np.int64)
    gap[counts.cumsum() - counts] = np.where(opens, NEW_PARAGRAPH, spaced)
    outer = quoted.filter(pl.col("depth") == 0).select(start="outer_start", end="outer_end")
    inside = np.repeat(containing(outer, offsets) >= 0, counts)
    return Pieces(ids, shapes.pack(case, gap, inside), np.repeat(starts, counts), np.repeat(offsets, counts))


def first_pieces(words: list[str]) -> list[int]:
    """One piece to stand for each word: its first, or for a clitic the one after the apostrophe."""
    return [_spell("not" if word == "n't" else word.strip("'") or word)[0][0] for word in words]


@lru_cache(maxsize=100_000)
def _spell(run: str) -> tuple[tuple[int, int], ...]:
    if run.isascii() and (whole := tokenizer().token_to_id(run.lower())) is not None:  # as most are, and far quicker
        return ((whole, _case(run)),)
    encoded = tokenizer().encode(run[:200], add_special_tokens=False)
    cases = [_case(run[start:end]) for start, end in encoded.offsets]
    return tuple(zip(encoded.ids, cases, strict=True)) or ((UNKNOWN, UNCASED),)


def _case(piece: str) -> int:
    if piece[:1].isupper():
        return UPPER if piece[1:2].isupper() else CAPITAL
    return LOWER if piece[:1].islower() else UNCASED
