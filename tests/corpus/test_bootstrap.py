import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from inquit.measures import bootstrap


def rows(values, writers=None, **columns):
    books = [str(n) for n in range(len(values))]
    value = pl.Series(values, dtype=pl.Float64)
    return pl.DataFrame({"book": books, "writer": list(map(str, writers or books)), "value": value, **columns})


def test_the_interval_agrees_with_scipy_when_every_book_has_its_own_author():
    values = np.random.default_rng(1).normal(size=80)
    ours = bootstrap.means(rows(values), []).select("low", "high").row(0)
    theirs = stats.bootstrap([values], np.mean, method="percentile", random_state=0).confidence_interval
    assert ours == pytest.approx(theirs, abs=0.03)


def test_more_books_by_the_same_authors_do_not_narrow_it():
    values = [0.1, 0.5, 0.2, 0.9, 0.4, 0.7]
    few, many = (bootstrap.means(rows(values * times, list("abcdef") * times), []) for times in (1, 20))
    assert many.select("mean", "low", "high").row(0) == pytest.approx(few.select("mean", "low", "high").row(0))


def test_unknowns_stay_visible_and_out_of_the_contrast():
    table = bootstrap.means(rows([1, 3, 5, 7, 100, None], group=["a", "a", "b", "b", None, "c"]), [], "group")
    assert table.select("group", "mean", "difference", "books", "missing", "thin").rows() == [
        ("a", 2, -4, 2, 0, True),
        ("b", 6, 4, 2, 0, True),
        ("(unknown)", 100, None, 1, 0, True),
        ("c", None, None, 0, 1, True),
    ]
    assert table["low"].is_null().to_list() == [False, False, True, True]


def test_one_author_gives_no_interval_on_either_side_of_a_contrast():
    table = bootstrap.means(rows([1, 2, 5, 7], "aabc", group=list("xxyy")), [], "group")
    assert table["difference_low"].to_list() == [None, None]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 5), st.sampled_from("abc")), min_size=1, max_size=12))
def test_a_weighted_mean_and_its_interval_lie_among_the_values(found):
    values, weights, writers = zip(*found, strict=True)
    mean, low, high = bootstrap.means(rows(values, writers, weight=weights), []).select("mean", "low", "high").row(0)
    assert mean == pytest.approx(np.average(values, weights=weights))
    assert low is None or min(values) - 1e-9 <= low <= high <= max(values) + 1e-9


def test_tests_and_slopes_agree_with_scipy():
    x, y = [1800, 1810, 1830, 1860, 1890], [0.2, 0.1, 0.4, 0.3, 0.6]
    test, line = stats.ttest_1samp(y, 0), stats.linregress(x, y)
    assert bootstrap.t_test(pl.Series([*y, None])) == pytest.approx({"t": test.statistic, "p": test.pvalue})
    ours = bootstrap.slope(rows(y, x=x))
    assert (ours["slope"], ours["r"]) == pytest.approx((line.slope, line.rvalue))


def test_a_trend_follows_the_books_and_is_thin_where_they_are_few():
    years = [1800] * 6 + [1900]
    trend = bootstrap.trend(rows([0.2] * 6 + [0.8], x=years))
    assert trend.select("x", pl.col("mean").round(3), "thin")[[0, -1]].rows() == [(1800, 0.2, False), (1900, 0.8, True)]


def test_a_trend_is_not_drawn_across_years_with_no_book_and_promises_only_what_it_draws():
    from inquit.charts import corpus, theme

    def subtitle(values, years):
        books = rows(values, x=years).with_columns(book=pl.lit("b"), title=pl.lit("t"), author="writer", year="x")
        return " ".join(theme.spec(corpus.along(books, bootstrap.trend(books), "Share", "year"))["title"]["subtitle"])

    trend = bootstrap.trend(rows([0.2, 0.3, 0.8], x=[1800, 1805, 1900]))
    assert set(trend.filter(pl.col("x").is_between(1820, 1885))["mean"]) == {None}
    assert "95%" not in subtitle([0.2, 0.3, 0.8], [1800, 1805, 1900])
    assert "95%" in subtitle([0.2, 0.3] * 4 + [0.8], [1800] * 8 + [1900])
