"""Estimates with 95% intervals from a bootstrap over authors, since one author's books are not independent.

Every function takes rows with a `writer` column, which is the unit that is resampled.
"""

import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

RESAMPLES = 2000
THIN = 5  # a group with fewer authors is flagged
UNKNOWN = "(unknown)"
TREND_POINTS = 60
TREND_WIDTH = 1 / 12  # of the range of x

_ESTIMATE = dict.fromkeys(("mean", "low", "high", "difference", "difference_low", "difference_high"), pl.Float64)


@lru_cache(maxsize=2)
def _draws(writers: int) -> Matrix:
    """How many times each writer is in each resample. Column 0 is the sample itself."""
    drawn = np.random.default_rng(0).integers(writers, size=(RESAMPLES, writers))
    cells = drawn * RESAMPLES + np.arange(RESAMPLES)[:, None]
    counts = np.bincount(cells.ravel(), minlength=writers * RESAMPLES).reshape(writers, RESAMPLES)
    return np.c_[np.ones(writers), counts]


def _codes(column: pl.Series) -> NDArray[np.int64]:
    return column.rank("dense").to_numpy().astype(np.int64) - 1


def _resampled(rows: pl.DataFrame, values: Matrix) -> Matrix:
    """[resamples, columns]: the sums of `values`, which has a row for each of `rows`."""
    row, column = np.indices(values.shape).reshape(2, -1)
    return _resampled_by(column, _codes(rows["writer"])[row], values.ravel())


def _resampled_by(group: NDArray[np.int64], writer: NDArray[np.int64], values: Matrix) -> Matrix:
    """[resamples, groups]: the sums of the `values`, each of which has a `group` and a `writer`."""
    from scipy import sparse

    sums = sparse.csr_array((values, (group, writer)))  # [groups, writers]
    return (sums @ _draws(sums.shape[1])).T


def _with_interval(statistic: Callable[[], Matrix]) -> tuple[Matrix, Matrix, Matrix]:
    """A statistic in the sample, and its interval over the resamples in which it is defined."""
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        found = statistic()
        found = np.where(np.isfinite(found), found, np.nan)
        low, high = np.nanquantile(found[1:], [0.025, 0.975], axis=0)
    return found[0], low, high


def estimate(
    rows: pl.DataFrame, columns: Sequence[str], statistic: Callable[..., Matrix]
) -> tuple[float | None, float | None, float | None]:
    """A function of the columns' sums, and its interval. One writer alone gives no interval."""
    if rows.is_empty():
        return None, None, None
    sums = _resampled(rows, rows.select(columns).to_numpy().astype(float))
    figures = _with_interval(lambda: statistic(*sums.T))
    value, low, high = (None if np.isnan(figure) else float(figure) for figure in figures)
    return (value, low, high) if rows["writer"].n_unique() > 1 else (value, None, None)


def means(rows: pl.DataFrame, keys: Sequence[str], group: str | None = None) -> pl.DataFrame:
    """The mean `value` for each combination of `keys`, and for each `group` within it, in their first order.

    A `weight` column makes it a weighted mean. With `group`, null is a group of its own, and `difference` sets
    each known group against the other known ones. `missing` counts the rows that have no value.
    """
    label = group or "_all"
    rows = rows.with_columns(
        (pl.col(group).cast(pl.String).fill_null(UNKNOWN) if group else pl.lit("")).alias(label),
        weight=pl.col("weight").cast(pl.Float64) if "weight" in rows.columns else pl.lit(1.0),
    )
    known = pl.col("value").is_not_null()
    counted = rows.group_by(*keys, label, maintain_order=True).agg(
        n=known.sum(),
        missing=known.not_().sum(),
        books=pl.col("book").filter(known).n_unique(),
        authors=pl.col("writer").filter(known).n_unique(),
        sd=pl.col("value").std(),
    )
    valued = rows.filter(known)
    parts = [part for part in (valued.partition_by(keys) if keys else [valued]) if part.height]
    empty = rows.select(*keys, label).clear().hstack(pl.DataFrame(schema=_ESTIMATE))
    found = pl.concat([empty, *(_group_means(part, keys, label) for part in parts)])
    joined = counted.join(found, on=[*keys, label], how="left", maintain_order="left")
    table = joined.with_columns(
        pl.when(pl.col("authors") > 1).then(pl.col("low", "high", "difference_low", "difference_high")),
        pl.col("n", "missing", "books", "authors").cast(pl.Int32),
        thin=pl.col("authors") < THIN,
    )
    contrast = ["difference", "difference_low", "difference_high"] if group else []
    sizes = ["n", "missing", "books", "authors", "thin"]
    return table.select(*keys, *[label] * bool(group), "mean", "sd", "low", "high", *contrast, *sizes)


def _group_means(rows: pl.DataFrame, keys: Sequence[str], label: str) -> pl.DataFrame:
    _, firsts, group = np.unique(_codes(rows[label]), return_index=True, return_inverse=True)
    groups, writer = rows[firsts, [*keys, label]], _codes(rows["writer"])
    value, weight = rows["value"].to_numpy(), rows["weight"].to_numpy()
    totals, weights = (_resampled_by(group, writer, each) for each in (value * weight, weight))
    is_known = groups[label].to_numpy() != UNKNOWN
    known = np.where(is_known, 1, np.nan)

    def others(each: Matrix) -> Matrix:
        return np.nansum(each * known, axis=1, keepdims=True) - each * known

    mean = _with_interval(lambda: totals / weights)
    difference = _with_interval(lambda: totals / weights - others(totals) / others(weights))
    belongs = np.zeros((groups.height, writer.max() + 1), bool)  # [groups, writers]
    belongs[group, writer] = is_known[group]
    elsewhere = belongs.sum(axis=0) > belongs  # whether the writer is in another known group
    lone = elsewhere.sum(axis=1) < 2
    columns = [*mean, difference[0], *(np.where(lone, np.nan, end) for end in difference[1:])]
    return groups.hstack(pl.DataFrame(dict(zip(_ESTIMATE, columns, strict=True)), nan_to_null=True))


def trend(rows: pl.DataFrame) -> pl.DataFrame:
    """The mean `value` along `x`, smoothed with a Gaussian kernel. `authors` counts those within its width.

    Where there is none there is no mean, and where there is one there is no interval.
    """
    rows = rows.drop_nulls(["x", "value"])
    schema = dict.fromkeys(("x", "mean", "low", "high"), pl.Float64) | {"authors": pl.Int32}
    if rows["x"].n_unique() < 2:
        return pl.DataFrame(schema=schema | {"thin": pl.Boolean})
    x = rows["x"].to_numpy().astype(float)
    grid = np.linspace(x.min(), x.max(), TREND_POINTS)
    grid = np.unique(grid.round()) if rows["x"].dtype.is_integer() else grid
    apart = (x[:, None] - grid) / (np.ptp(x) * TREND_WIDTH)
    kernel = np.exp(-(apart**2) / 2)
    totals, weights = _resampled(rows, kernel * rows["value"].to_numpy()[:, None]), _resampled(rows, kernel)
    writers = _codes(rows["writer"])
    authors = [len(np.unique(writers[near])) for near in (np.abs(apart) <= 1).T]
    table = pl.DataFrame([grid, *_with_interval(lambda: totals / weights), authors], schema, orient="col")
    nearby = pl.col("authors")
    mean = pl.when(nearby > 0).then("mean")
    interval = pl.when(nearby > 1).then(pl.col("low", "high"))
    return table.with_columns(mean, interval, thin=nearby < THIN)


def slope(rows: pl.DataFrame) -> dict[str, float | None]:
    """The least-squares slope of `value` on `x`, and Pearson's r, each with its interval."""
    x = pl.col("x") - pl.col("x").mean()
    y = pl.col("value") - pl.col("value").mean()
    known = rows.drop_nulls(["x", "value"])
    terms = known.select("writer", n=pl.lit(1), x=x, y=y, xx=x * x, xy=x * y, yy=y * y)

    def moments(n: Matrix, x: Matrix, y: Matrix, xx: Matrix, xy: Matrix, yy: Matrix) -> list[Matrix]:
        centred = [xx - x * x / n, xy - x * y / n, yy - y * y / n]
        return [moment.round(12) for moment in centred]

    def gradient(*sums: Matrix) -> Matrix:
        xx, xy, _ = moments(*sums)
        return xy / xx

    def correlation(*sums: Matrix) -> Matrix:
        xx, xy, yy = moments(*sums)
        return xy / np.sqrt(xx * yy)

    found = (*estimate(terms, terms.columns[1:], gradient), *estimate(terms, terms.columns[1:], correlation))
    return dict(zip(("slope", "low", "high", "r", "r_low", "r_high"), found, strict=True))


def t_test(differences: pl.Series) -> dict[str, float | None]:
    """Student's two-sided test that the mean is 0, which takes the values to be independent."""
    from scipy import special

    values = differences.drop_nulls().to_numpy()
    if len(values) < 2 or np.ptp(values) == 0:
        return {"t": None, "p": None}
    t = float(values.mean() / values.std(ddof=1) * np.sqrt(len(values)))
    return {"t": t, "p": float(2 * special.stdtr(len(values) - 1, -abs(t)))}
