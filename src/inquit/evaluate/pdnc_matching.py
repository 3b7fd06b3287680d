"""Lining up an analysis with a gold novel: quotation with quotation, mention with mention, person with person."""

import numpy as np
import polars as pl

from inquit.core.spans import parts


def overlaps(gold: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """Each pair of rows that overlap, `gold` and `found`, with the characters that they have in `common`.

    The found spans must be sorted and disjoint.
    """
    first = np.searchsorted(found["end"].to_numpy(), gold["start"].to_numpy(), "right")
    stop = np.searchsorted(found["start"].to_numpy(), gold["end"].to_numpy())
    bounds = (
        pl.DataFrame({"first": first, "stop": stop}).with_row_index("gold").filter(pl.col("first") < pl.col("stop"))
    )
    pairs = bounds.select("gold", found=pl.int_ranges("first", "stop")).explode("found")
    ours, theirs = found[pairs["found"]], gold[pairs["gold"]]
    common = pl.min_horizontal(ours["end"], theirs["end"].alias("e")) - pl.max_horizontal(
        ours["start"], theirs["start"].alias("s")
    )
    return pairs.with_columns(common=common)


def match_quotations(gold: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """For each gold `id` at least half of whose text was found, the found quotation, `match`, that fits it best."""
    length = pl.col("end") - pl.col("start")
    wanted = parts(gold.select("id", "depth", "parts")).with_columns(size=length.sum().over("id"))
    pairs = [pl.DataFrame(schema={"id": pl.Int32, "match": pl.Int32, "fit": pl.Float64})]
    for level in parts(found.select("id", "depth", "parts")).with_columns(length=length).partition_by("depth"):
        shared = overlaps(wanted, level)
        rows = wanted[shared["gold"]].select("id", "size").hstack(level[shared["found"]].select("length", match="id"))
        rows = rows.with_columns(common=shared["common"]).filter(
            2 * pl.col("common").sum().over("id") >= pl.col("size")
        )
        pairs.append(
            rows.group_by("id", "match").agg(fit=(pl.col("common").cast(pl.Float64) ** 2 / pl.col("length")).sum())
        )
    best = pl.concat(pairs).sort("id", "fit", "match", descending=[False, True, False])
    return best.unique("id", keep="first", maintain_order=True).drop("fit")


def match_mentions(gold: pl.DataFrame, found: pl.DataFrame) -> pl.Series:
    """For each gold mention, the row of the last found one that touches it ("sister" in "your sister's"), or null."""
    last = overlaps(gold, found).unique("gold", keep="last")
    return pl.Series(np.arange(len(gold))).replace_strict(
        last["gold"], last["found"], default=None, return_dtype=pl.Int64
    )


def match_people(pairs: pl.DataFrame) -> dict[str, str]:
    """The one-to-one map from `found` people to `gold` ones under which most of these pairs agree."""
    from scipy.optimize import linear_sum_assignment

    counted = pairs.drop_nulls().group_by("found", "gold").len()
    (found, rows), (gold, columns) = (np.unique(counted[c].to_numpy(), return_inverse=True) for c in ("found", "gold"))
    agreement = np.zeros((len(found), len(gold)))
    agreement[rows, columns] = counted["len"]
    chosen = zip(*linear_sum_assignment(agreement, maximize=True), strict=True)
    return {found[row]: gold[column] for row, column in chosen if agreement[row, column]}
