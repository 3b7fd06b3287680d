"""Scoring speakers and addressees against `noveldialogues`, which Natalie House labelled apart from PDNC.

python -m training.noveldialogues LINES.csv NOVEL.txt

The set has the lines of each novel but not its text, so each line is looked for, in order, in the text given.
"""

import re
from pathlib import Path

import click
import polars as pl

from inquit.cli.output import print_table
from inquit.core.schemas import make
from inquit.evaluate import pdnc, pdnc_tables
from inquit.pipeline.stage import Context
from inquit.readers.decoding import read_text
from inquit.readers.pdnc import MENTIONS, Novel
from inquit.readers.sheets import read_sheet

REACH = 15_000  # characters from one line to the next
MARK = '["“”]'


def read_lines(lines: Path, text: str) -> Novel:
    """The novel, with those of its lines that are found. A line is listed once for each of its receivers."""
    rows = read_sheet(lines, {"dialogue": (), "speaker": (), "receiver": ()}).frame.drop_nulls(["dialogue", "speaker"])
    said = rows.group_by(pl.struct("dialogue", "speaker").rle_id().alias("id"), maintain_order=True).agg(
        pl.col("dialogue", "speaker").first(), addressees=pl.col("receiver").drop_nulls()
    )
    found, at = [], 0
    for line in said.iter_rows(named=True):
        words = r"[\W_]*".join(re.findall(r"[^\W_]+", line["dialogue"]))
        if words and (
            match := re.compile(rf"{MARK}[\W_]{{0,3}}({words})[\W_]{{0,6}}{MARK}").search(text, at, at + REACH)
        ):
            start, at = match.span(1)
            found.append(line | {"start": start, "end": at, "parts": [[start, at]], "depth": 0})
    cast = said.select(name=pl.col("speaker").unique())
    return Novel(lines.stem, text, cast, make("quotations", found), pl.DataFrame(schema=MENTIONS), ())


@click.command(help=__doc__)
@click.argument("lines", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("text", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(lines: Path, text: Path) -> None:
    novel, context = read_lines(lines, read_text(text)), Context()
    judged = pdnc.judge(novel, pdnc.analyse(pdnc.prepare(novel, "text", context), context), "text")
    print_table(pdnc_tables.scores([judged]).select("novel", "quotations", "found", "speaker", "addressee").head(1))


if __name__ == "__main__":
    main()
