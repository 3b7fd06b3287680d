"""Timings of domestic space: the stage, the tables, and the commands."""

from pathlib import Path

import polars as pl

import inquit
from benchmarks.harness import Cases, command
from inquit.charts import theme
from inquit.pipeline import space
from inquit.pipeline.stage import Context

SHEET_ROWS = 500


def cases(source: Path, folder: Path, scratch: Path) -> Cases:
    book = inquit.load(folder)
    yield "Python", "the space stage", lambda: space.STAGE.run(book.tables, Context())
    yield "Python", "passages at every sentence", lambda: book.passages(stride=1)
    for name in (
        "passages",
        "domesticity",
        "scenes",
        "dialogue_ratios",
        "domestic_words",
        "at_home",
        "places",
        "moves",
    ):
        yield "Python", f"the {name} table", lambda name=name: book.table(name)
    yield "Python", "the domesticity chart", lambda: theme.spec(book.chart("domesticity"))

    sheet, model = scratch / "passages.csv", scratch / "classes.json"
    rows = book.passages().head(SHEET_ROWS)
    rows.select("text", label=pl.col("domestic") > pl.col("domestic").median()).write_csv(sheet)
    yield "Command line", "sample 100 passages", command("sample", folder, "-o", scratch / "sample.xlsx")
    yield "Command line", f"score {rows.height} passages", command("score", sheet, "-o", scratch / "scored.csv")
    yield "Command line", f"train on {rows.height} passages", command("train", "space", sheet, "-o", model)
    yield "Command line", "score a book by those classes", command("score", folder, "--model", model)
