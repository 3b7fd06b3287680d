"""`inquit agree`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from inquit.cli.annotate import annotators_option
from inquit.cli.opening import open_book
from inquit.cli.output import CELL_WIDTH, format_option, note, print_table, warn
from inquit.cli.types import paths_argument
from inquit.errors import InquitError

if TYPE_CHECKING:
    import polars as pl

    from inquit.agreement.comparison import Comparison
    from inquit.book import Book

KINDS = ("nominal", "ordinal", "interval", "ratio", "set", "person", "people")
SHOWN = 20


@click.command("agree", short_help="Measure agreement between annotators.")
@paths_argument("[OUT] [SHEET]...")
@annotators_option
@click.option("--disagreements", is_flag=True, help="List every disagreement, in place of the scores.")
@click.option("--with-model", is_flag=True, help="Count a difference from the model as a disagreement too.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="What a sheet's labels are.")
@format_option
def command(
    paths: tuple[Path, ...],
    annotators: tuple[str, ...],
    disagreements: bool,
    with_model: bool,
    kind: str | None,
    form: str,
) -> None:
    """Print Krippendorff's alpha for each field, for each pair of annotators and against the model.

    OUT is an annotated book. A SHEET has the columns item, annotator and label; or give one sheet for each
    annotator. With both, the sheets are compared, and their labels are names from the book's cast.
    """
    from inquit.agreement.comparison import with_plain_answers
    from inquit.agreement.sheets import compare_sheets

    books = [path for path in paths if path.is_dir()]
    sheets = [path for path in paths if not path.is_dir()]
    if len(books) > 1 or (kind and not sheets):
        raise click.UsageError("Give one book, or sheets. Only sheets have a --kind.")
    book = open_book(books[0]) if books else None
    if book and not sheets:
        comparison = book.comparison(annotators or None)
        if not comparison.values:
            raise InquitError(f"Nobody has annotated {books[0]}.", "See `inquit annotate --help`.")
        rows = book.disagreements(annotators or None, with_model)
        _note_who_saw_the_model(book, comparison)
    else:
        comparison = compare_sheets(sheets, kind, book.tables if book else None, annotators)
        rows = comparison.disagreements(with_model)
    for annotator, name, common in comparison.aligned:
        note(f"Aligned: {annotator}'s {name} is taken to be {common}.")
    if comparison.repeats:
        warn(f"{comparison.repeats:,} labels repeat an annotator's item. The first of each is used.")
    if form != "json":
        rows = with_plain_answers(rows)
    if disagreements:
        print_table(rows, form)
    elif form == "table":
        _print_summary(comparison.agreement(), rows)
    else:
        print_table(comparison.agreement(), form)
    if form == "table" and (rows["answers"].str.len_chars() > CELL_WIDTH).any():
        note("To read long answers whole, add --disagreements --format csv.")


def _note_who_saw_the_model(book: "Book", comparison: "Comparison") -> None:
    compared = {annotator for values in comparison.values.values() for annotator in values}
    for annotator in book.annotators.filter(hide_model=False)["annotator"]:
        if annotator in compared:
            note(f"{annotator} saw the model's answers.")


def _print_summary(scores: "pl.DataFrame", disagreements: "pl.DataFrame") -> None:
    import polars as pl

    four_places = pl.col("alpha").map_elements("{:.4f}".format, pl.String)
    print_table(scores.with_columns(four_places))
    click.echo(f"\nDisagreements: {disagreements.height:,}")
    if disagreements.height:
        print_table(disagreements.drop("kind", "start", "end", strict=False).head(SHOWN))
    if disagreements.height > SHOWN:
        note("To list them all, add --disagreements.")
