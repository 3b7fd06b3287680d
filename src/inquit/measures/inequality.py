"""How unequally attention is shared out: the one against the many."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

SCHEMA = {
    "measure": pl.String,
    "characters": pl.Int32,
    "top": pl.String,
    "gini": pl.Float64,
    "top1_share": pl.Float64,
    "top1_vs_top2": pl.Float64,
}


def gini(values: ArrayLike) -> float | None:
    """0 when all are equal, and near 1 when one holds everything. Null if there is nothing to share."""
    ordered = np.sort(np.asarray(values, float))
    count, total = len(ordered), ordered.sum()
    if total <= 0:
        return None
    below_less_above = 2 * np.arange(count) - count + 1
    return float(below_less_above @ ordered / (count * total))


def concentration(scores: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    """A row for each measure, from a frame that has `character` and the measure's column. Zeros are left out."""
    return pl.DataFrame([_row(name, frame) for name, frame in scores.items()], SCHEMA)


def _row(measure: str, frame: pl.DataFrame) -> dict[str, Any]:
    ranked = frame.filter(pl.col(measure) > 0).sort(measure, "character", descending=[True, False])
    values = ranked[measure].to_numpy()
    return {
        "measure": measure,
        "characters": len(values),
        "top": ranked["character"].first(),
        "gini": gini(values),
        "top1_share": values[0] / values.sum() if len(values) else None,
        "top1_vs_top2": values[0] / values[1] if len(values) > 1 else None,
    }
