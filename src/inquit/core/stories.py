"""The separate stories of a collection, and whose people are whose. A novel is one story."""

import polars as pl
from numpy.typing import ArrayLike

from inquit.core.spans import cut_to
from inquit.core.tables import Tables


def is_collection(tables: Tables) -> bool:
    return tables["stories"].height > 1


def story_at(tables: Tables, offsets: ArrayLike | pl.Series) -> pl.Series:
    """For each offset, the number of its story. What comes before the second story is in the first."""
    later_starts = tables["stories"]["start"].slice(1)
    passed = later_starts.search_sorted(pl.Series(offsets, dtype=pl.Int32), "right")
    return (passed + 1).cast(pl.Int32).alias("story")


def appearances(tables: Tables) -> pl.DataFrame:
    """Each `character`, with each `story` in which they are named or narrate."""
    told = tables["narrators"].select("start", "end", "character")
    if is_collection(tables):
        told = cut_to(told, tables["stories"])
    places = pl.concat([tables["names"].select("start", "end", "character"), told], how="vertical_relaxed")
    found = places.select("character", story_at(tables, places["start"]))
    return found.drop_nulls().unique(maintain_order=True)
