"""The labelled passages that may be fitted on, and their folds."""

from pathlib import Path

import numpy as np
import polars as pl

from inquit.evaluate.space import gold
from inquit.evaluate.space.novels import surname, words_of
from inquit.readers.passages import tidy_all
from inquit.readers.sheets import read_sheet

FOLDS = 4
EXTREMES = {"MostDomesticPassage": 1.0, "LeastDomesticPassage": 0.0}


def training(folder: Path) -> pl.DataFrame:
    """The passages on which all taggers agreed, each with its `fold` and a `domestic` of 0 or 1."""
    rows = gold.read(folder, "training").with_columns(domestic=(pl.col("label") == "domestic").cast(pl.Float64))
    lots = pl.Series(np.random.default_rng(0).permutation(rows.height))
    return rows.with_columns(lot=lots).with_columns(fold=pl.col("lot").rank("ordinal").over("label") % FOLDS)


def test_keys(folder: Path) -> list[str]:
    names = ("validation trash", "withheld", "in context")
    return [key for name in names for key in gold.read(folder, name)["key"]]


def leftovers(folder: Path) -> pl.DataFrame:
    """Passages that one tagger saw or that the taggers disputed, with the shares who said `domestic` and `trash`."""
    taken = [*test_keys(folder), *training(folder)["key"]]
    votes = gold.read(folder, "by tagger").filter(~pl.col("key").is_in(taken))
    shares = {label: (pl.col("label") == label).mean() for label in ("domestic", "trash")}
    return votes.group_by("key", maintain_order=True).agg(pl.col("text").first(), **shares)


def extremes(folder: Path, left_out: Path) -> pl.DataFrame:
    """Each novel's most and least domestic passage by the paper's model, which are model-labelled.

    No author in the sheet `left_out` is used, so that those authors' novels can test the result.
    """
    names = {word for author in read_sheet(left_out, {"author": ()}).frame["author"] for word in words_of(author or "")}
    sheet = read_sheet(gold.locate(folder, gold.METADATA), dict.fromkeys(("Author", *EXTREMES), ())).frame
    others = sheet.filter(pl.Series([not surname(author or "") & names for author in sheet["Author"]]))
    rows = pl.concat(
        pl.DataFrame({"text": tidy_all(others[column]), "domestic": label}) for column, label in EXTREMES.items()
    )
    taken = {*test_keys(folder), *gold.read(folder, "by tagger")["key"]}
    return rows.filter(pl.Series([gold.passage_key(text) not in taken for text in rows["text"]]))
