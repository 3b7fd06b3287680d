"""Fits the weights with which the queue of doubts ranks merges, on PDNC's training novels.

    python -m training.doubts PDNC BOOKS

BOOKS holds the analysed novels, each in a folder named after it. Paste the output into corrections/likeness.py.
"""

import sys
from pathlib import Path

import polars as pl
from sklearn.linear_model import LogisticRegression

import inquit
from inquit.book.doubts import read_name
from inquit.corrections.likeness import pairs
from inquit.evaluate.corrections import Reader
from inquit.evaluate.pdnc import find_novels
from inquit.readers.pdnc import read_novel


def labelled(novel: Path, stored: Path) -> pl.DataFrame:
    """The pairs whose two people the gold knows, and whether they are the same."""
    book = inquit.load(stored)
    reader = Reader(read_novel(novel), book)
    who = {name: reader.identity(name) for name in book.characters["name"]}
    one, other = (pl.col(side).replace_strict(who, return_dtype=pl.String) for side in ("name", "other"))
    return pairs(book.tables, read_name).with_columns(same=one == other, novel=pl.lit(novel.name)).drop_nulls("same")


def main(data: Path, books: Path) -> None:
    stored = {folder.stem: folder for folder in books.iterdir()}
    rows = pl.concat(
        labelled(novel, stored[novel.name]) for novel in find_novels(data, "train") if novel.name in stored
    )
    features = rows.drop("name", "other", "same", "novel", "bias")
    model = LogisticRegression(C=3, max_iter=1000).fit(features.to_numpy(), rows["same"].to_numpy())
    print(f"{rows['novel'].n_unique()} novels, {rows.height} pairs, {rows['same'].sum()} the same", file=sys.stderr)
    weights = dict(zip(features.columns, model.coef_[0], strict=True)) | {"bias": model.intercept_[0]}
    print("WEIGHTS =", {feature: round(float(weight), 1) for feature, weight in weights.items()})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
