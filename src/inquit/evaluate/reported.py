"""Scoring reported speech and thought against scholarly editions that mark them.

The unit is the character of text. What the edition marks as direct speech or direct thought is left out.
"""

from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.spans import containing, lookup, merged
from inquit.core.tables import Tables
from inquit.evaluate.editions import read_marked
from inquit.evaluate.pdnc_matching import match_people

FIGURES = ("precision", "recall", "f1", "f1_of_all", "character", "mode")


def read_gold(edition: Path) -> pl.DataFrame | None:
    """Every marked part, with its `gold` speaker, its `mode` and whether it is `direct`. None if all are direct.

    Where one person reports another, *Austen Said* joins their ids ("jane_bing"). The words are the last one's.
    """
    marked = read_marked(edition).with_columns(
        direct=pl.col("mode").str.starts_with("direct"),
        mode=pl.col("mode").str.split(" ").list.last(),
        gold=pl.col("gold").str.split("_").list.last(),
    )
    return None if marked["direct"].all() else marked


def score(gold: pl.DataFrame, tables: Tables) -> dict[str, float]:
    """Precision, recall and F1, and the F1 of saying yes to everything.

    Of the text that is rightly found, `character` is the share that goes to the right person, and `mode` the share
    that is rightly called speech or thought. People are matched one to one.
    """
    offsets = _scored_offsets(gold, tables)
    indirect = _disjoint(gold.filter(~pl.col("direct")))
    wanted, found = containing(indirect, offsets) >= 0, containing(tables["reported"], offsets) >= 0
    hits = offsets[wanted & found]
    pairs = pl.DataFrame(
        {"gold": lookup(indirect, "gold", hits), "found": lookup(tables["reported"], "character", hits)}
    )
    as_gold = pairs["found"].replace_strict(match_people(pairs), default=None, return_dtype=pl.String)
    same_mode = lookup(indirect, "mode", hits) == lookup(tables["reported"], "mode", hits)
    return {
        "precision": len(hits) / max(found.sum(), 1),
        "recall": len(hits) / max(wanted.sum(), 1),
        "f1": 2 * len(hits) / max(found.sum() + wanted.sum(), 1),
        "f1_of_all": 2 * wanted.sum() / max(len(offsets) + wanted.sum(), 1),
        "character": (as_gold == pairs["gold"]).sum() / max(len(hits), 1),
        "mode": same_mode.sum() / max(len(hits), 1),
    }


def _scored_offsets(gold: pl.DataFrame, tables: Tables) -> NDArray[np.int64]:
    offsets = np.arange(len(tables.text))
    direct = merged(gold.filter("direct").select("start", "end"))
    return offsets[(containing(tables["paragraphs"], offsets) >= 0) & (containing(direct, offsets) < 0)]


def _disjoint(spans: pl.DataFrame) -> pl.DataFrame:
    """Of two that overlap, the one that begins first keeps the text."""
    reached = pl.col("end").cum_max().shift(fill_value=0)
    return spans.with_columns(start=pl.max_horizontal("start", reached)).filter(pl.col("start") < pl.col("end"))


def scores(by_novel: dict[str, dict[str, float]]) -> pl.DataFrame:
    """A row for each novel, and their mean."""
    each = pl.DataFrame([{"novel": name} | figures for name, figures in by_novel.items()])
    mean = each.select(pl.lit("mean").alias("novel"), pl.mean(*FIGURES))
    return pl.concat([each, mean]).with_columns(pl.col(FIGURES).round(3))
