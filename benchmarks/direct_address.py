"""The findings on gender with and without direct address, for the books that are given.

python -m benchmarks.direct_address BOOK.inquit... [--record direct-address]
"""

from collections.abc import Iterator
from pathlib import Path

import click
import polars as pl

import inquit
from inquit.cli.output import print_table
from inquit.cli.recording import record_option
from inquit.evaluate.recording import record as record_figures
from inquit.measures import bootstrap

TALKS = {"all": "with direct address", "third-party": "without"}
RATIO = "Women on men, over men on women"
RANKINGS = {"in_strength": "most discussed", "out_strength": "who discuss most"}


def values(book: inquit.Book, talk: str) -> Iterator[tuple[str, float | None]]:
    attention = book.gender_attention(talk=talk)
    yield RATIO, attention.filter(source="female", target="male")["ratio"].item()
    for source, target, share in attention["source", "target", "share"].iter_rows():
        yield f"Share that is {source} on {target}", share
    women = book.gender_representation(talk=talk).filter(gender="female")
    for ranking, words in RANKINGS.items():
        yield f"Women among the ten {words}", women.filter(measure=ranking)["ratio"].item()


def measured(folders: tuple[Path, ...]) -> pl.DataFrame:
    rows = []
    for book in map(inquit.load, folders):
        about = (book.title, book.metadata.get("author") or book.title)
        rows += [(*about, label, *pair) for talk, label in TALKS.items() for pair in values(book, talk)]
    return pl.DataFrame(rows, ["book", "writer", "talk", "measure", "value"], orient="row")


def means(rows: pl.DataFrame) -> pl.DataFrame:
    """With intervals over authors. The geometric mean, which comes first, leaves out a ratio of 0."""
    ratios = rows.filter(measure=RATIO).with_columns(
        pl.col("value").replace(0, None).log(), measure=pl.lit(f"{RATIO}: geometric mean")
    )
    geometric = bootstrap.means(ratios, ["measure", "talk"]).with_columns(pl.col("mean", "low", "high").exp())
    both = pl.concat([geometric, bootstrap.means(rows, ["measure", "talk"])])
    return both.select("measure", "talk", "low", "high", "books", "authors", value="mean")


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@record_option
def main(folders: tuple[Path, ...], record: str | None) -> None:
    rows = measured(folders)
    tables = {
        "means": means(rows),
        "books": rows.filter(measure=RATIO).select("book", "talk", "value").sort("book", maintain_order=True),
    }
    for name, table in tables.items():
        print_table(table, "table")
        if record:
            record_figures(f"{record}-{name}", table, "python -m benchmarks.direct_address")


if __name__ == "__main__":
    main()
