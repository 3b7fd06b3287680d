"""Scoring speakers against scholarly editions that mark who says each part of a novel's direct speech.

Each marked part takes the quotation that overlaps it most, and people are matched one to one. A part that no quotation
overlaps, or whose speaker is left unknown, is wrong.
"""

from pathlib import Path

import polars as pl

from inquit.core.spans import parts
from inquit.core.tables import Tables
from inquit.errors import InputError
from inquit.evaluate.pdnc_matching import match_people, overlaps
from inquit.readers.sheets import read_sheet

TEXT, SPEECH = "text.txt", "speech.csv"


def find_editions(data: Path) -> list[Path]:
    """The folder itself if it is one edition, or else the editions in it."""
    found = [folder for folder in [data, *sorted(data.iterdir())] if (folder / SPEECH).is_file()]
    if not found:
        raise InputError(f"There is no edition in {data}.", f"Each is a folder with {TEXT} and {SPEECH}.")
    return found


def read_marked(edition: Path) -> pl.DataFrame:
    """The `start`, `end`, `mode` and `gold` speaker of each marked part."""
    sheet = read_sheet(edition / SPEECH, dict.fromkeys(("start", "end", "speaker", "mode"), ()))
    return sheet.frame.select(pl.col("start", "end").cast(pl.Int32), "mode", gold="speaker").sort("start")


def read_speech(edition: Path) -> pl.DataFrame:
    """The `start`, `end` and `gold` speaker of each part of direct speech."""
    return read_marked(edition).filter(mode="direct speech").drop("mode")


def judge(speech: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """The marked parts, each with whether it was `found` as speech, our `speaker`, and whether that is `right`."""
    matches = [pl.DataFrame(schema={"part": pl.UInt32, "fit": pl.Float64, "speaker": pl.String})]
    for level in parts(tables["quotations"].select("depth", "parts", "speaker")).partition_by("depth"):
        shared = overlaps(speech, level)
        ours = level[shared["found"]]
        # Of a speech and the tale that holds it, both overlap as much, and the speech fits better.
        fit = shared["common"] + 1 / (1 + ours["end"] - ours["start"])
        matches.append(pl.DataFrame({"part": shared["gold"], "fit": fit, "speaker": ours["speaker"]}))
    best = pl.concat(matches, how="vertical_relaxed").sort("fit", descending=True).unique("part", keep="first")
    judged = speech.with_row_index("part").join(best, on="part", how="left", maintain_order="left")
    people = match_people(judged.select("gold", found="speaker"))
    as_gold = pl.col("speaker").replace_strict(people, default=None, return_dtype=pl.String)
    is_right = (as_gold == pl.col("gold")).fill_null(False)
    return judged.with_columns(found=pl.col("fit").is_not_null(), right=is_right).drop("part", "fit")


def scores(judged: dict[str, pl.DataFrame]) -> pl.DataFrame:
    """For each novel, and as their mean, the percentages of parts that were found and that have the right speaker."""
    rows = [
        frame.select(novel=pl.lit(name), parts=pl.len(), found=100 * pl.mean("found"), speaker=100 * pl.mean("right"))
        for name, frame in judged.items()
    ]
    each = pl.concat(rows)
    mean = each.select(pl.lit("mean").alias("novel"), pl.sum("parts"), pl.mean("found", "speaker"))
    return pl.concat([each, mean]).with_columns(pl.col("found", "speaker").round(1))
