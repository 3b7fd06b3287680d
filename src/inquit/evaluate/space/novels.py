"""The classifiers on whole novels: against the paper's shares, and against themselves."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
from scipy import stats

from inquit.book import Book
from inquit.core.people import name_key
from inquit.evaluate.space import gold
from inquit.evaluate.space.figures import Figure
from inquit.measures.space import metrics
from inquit.pipeline.space.passages import score_passages
from inquit.pipeline.stage import Context
from inquit.readers.sheets import read_sheet

RESCORED = 300  # passages that are scored again, alone
FEWEST = 4  # pairs that give a correlation


def figures(folder: Path, books: Iterable[Book], context: Context) -> Iterator[Figure]:
    counts, drawn = [], []
    for book in books:
        passages = book.passages().drop_nulls("setting")
        described = {key: pl.lit(str(book.metadata.get(key) or "")) for key in ("title", "author")}
        counts.append(book.domesticity().select("domestic", "passages", "trash", **described))
        drawn.append(passages.sample(min(RESCORED, passages.height), seed=0).select("text", "domestic"))
    totals = pl.concat(counts)
    trash = np.repeat([True, False], totals.select("trash", "passages").sum().row(0))
    yield Figure("trash", "books", "share called trash", len(trash), *metrics.wilson(trash))
    paired = beside_published(totals, published(folder))
    yield _correlation("Spearman with the paper's share", _spearman, paired["share"], paired["published"])
    pool = pl.concat(drawn)
    pool = pool.sample(min(RESCORED, pool.height), seed=0)
    if pool.height:
        alone = score_passages(pool["text"].to_list(), context)["domestic"]
        yield _correlation("r, in the book and alone", _pearson, pool["domestic"], alone)


def published(folder: Path) -> pl.DataFrame:
    wanted = {"title": (), "author": (), "published": ("PercHighDomestic",)}
    rows = read_sheet(gold.locate(folder, gold.METADATA), wanted).frame.select(*wanted)
    return rows.with_columns(pl.col("published").cast(pl.Float64, strict=False)).drop_nulls()


def beside_published(totals: pl.DataFrame, sheet: pl.DataFrame) -> pl.DataFrame:
    """Our `share` and the `published` one, for each novel in both. Volumes are added up and editions averaged."""
    listed = [(_title(title), surname(author)) for title, author in sheet.select("title", "author").rows()]
    matches = [_rows_of(title, author, listed) for title, author in totals.select("title", "author").rows()]
    found = totals.with_columns(rows=pl.Series(matches, dtype=pl.List(pl.Int64)))
    novels = found.filter(pl.col("rows").list.len() > 0, pl.col("passages") > 0).group_by("rows", maintain_order=True)
    shares = novels.agg(pl.col("title").first(), share=pl.col("domestic").sum() / pl.col("passages").sum())
    theirs = [sheet["published"].gather(rows).mean() for rows in shares["rows"]]
    return shares.select("title", "share", published=pl.Series(theirs, dtype=pl.Float64))


def _rows_of(title: str, author: str, listed: list[tuple[str, set[str]]]) -> list[int]:
    """The author's rows with this title or, failing that, with a title that holds it."""
    wanted, names = _title(title), set(words_of(author))
    titles = {row: other for row, (other, family) in enumerate(listed) if family & names}
    same = [row for row, other in titles.items() if other == wanted]
    return same or [row for row, other in titles.items() if wanted and f" {wanted} " in f" {other} "]


def surname(author: str) -> set[str]:
    """The words of the surname, in a name that the paper's sheet gives as `Vane, Ruth`."""
    return set(words_of(author.split(",")[0]))


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", name_key(text).replace("'", ""))


def _title(title: str) -> str:
    """The main title, without its article, subtitle or volume."""
    main = re.split(r"[:;,(\[—]|(?<!Mr)(?<!Mrs)(?<!St)(?<!Dr)\.|\b[Vv]ol(?:ume)?\b", title.strip())[0]
    return re.sub(r"^(?:the|an?) ", "", " ".join(words_of(main)))


def _pearson(first: metrics.Array, second: metrics.Array) -> float:
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else np.nan


def _spearman(first: metrics.Array, second: metrics.Array) -> float:
    return _pearson(stats.rankdata(first), stats.rankdata(second))


def _correlation(measure: str, metric: metrics.Metric, first: pl.Series, second: pl.Series) -> Figure:
    if len(first) < FEWEST:
        return Figure("domestic", "books", measure, len(first), np.nan)
    return Figure(
        "domestic", "books", measure, len(first), *metrics.bootstrap(metric, first.to_numpy(), second.to_numpy())
    )
