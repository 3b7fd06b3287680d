"""Unlabelled novels, cut as the product cuts them."""

from pathlib import Path

import polars as pl

from inquit import readers
from inquit.core.spans import texts
from inquit.errors import InputError
from inquit.pipeline import sentences
from inquit.pipeline.stage import Context


def read(folder: Path) -> pl.DataFrame:
    """A row for each sentence of each text file: `book` and `text`."""
    frames = []
    for number, file in enumerate(sorted(folder.glob("*.txt"))):
        try:
            tables = readers.read(file).tables
        except InputError as error:
            print(f"Left out: {error}")
            continue
        found = sentences.STAGE.run(tables, Context())["sentences"]
        frames.append(texts(tables.text, found).to_frame().with_columns(book=number))
    return pl.concat(frames)


def grouped(rows: pl.DataFrame, size: int) -> pl.DataFrame:
    """Passages of `size` consecutive sentences: `book` and `text`."""
    passage = pl.int_range(pl.len()).over("book") // size
    return rows.group_by("book", passage.alias("passage"), maintain_order=True).agg(pl.col("text").str.join(" "))
