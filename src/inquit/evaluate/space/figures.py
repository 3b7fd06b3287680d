"""The rows of the evaluation's table."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl


class Figure(NamedTuple):
    """`low` and `high` bound a 95% interval, and `cases` is the number of passages or novels behind the value."""

    classifier: str
    data: str
    measure: str
    cases: int
    value: float
    low: float | None = None
    high: float | None = None


def table(figures: Iterable[Figure]) -> pl.DataFrame:
    kinds = [pl.String] * 3 + [pl.Int64] + [pl.Float64] * 3
    return pl.DataFrame(list(figures), dict(zip(Figure._fields, kinds, strict=True)), orient="row").fill_nan(None)
