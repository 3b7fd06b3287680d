"""People and mentions that came with a file, as the tables that the stages would have made."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from inquit.core.people import name_key
from inquit.core.schemas import make
from inquit.core.spans import texts


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after each namesake."""
    seen = Counter[str]()
    numbered = []
    for name in names:
        while seen[key := name_key(name)]:
            seen[key] += 1
            name = f"{name} ({seen[key]})"
        seen[key] += 1
        numbered.append(name)
    return numbered


def mention_tables(text: str, rows: Iterable[Mapping[str, Any]]) -> dict[str, pl.DataFrame]:
    """`mentions` and `names`. Mentions may not overlap, so of two that do, the one that ends first stays."""
    kept: list[Mapping[str, Any]] = []
    for row in sorted(rows, key=lambda row: (row["end"], row["start"])):
        if row["start"] < row["end"] and (not kept or row["start"] >= kept[-1]["end"]):
            kept.append(row)
    mentions = make("mentions", kept)
    is_name = pl.col("kind").is_in(["name", "description"])
    written = pl.lit(texts(text, mentions)).str.replace_all(r"\s+", " ")
    mentions = mentions.with_columns(alias=pl.when(is_name).then(pl.coalesce("alias", written)))
    return {"mentions": mentions, "names": make("names", mentions.filter(is_name).drop_nulls("character"))}
