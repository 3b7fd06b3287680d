"""`inquit score`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from inquit.cli.opening import each_book
from inquit.cli.output import overwrite_option, warn
from inquit.cli.passages import check_output, column_option, deliver, output_option, running, workers_option
from inquit.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

DECIMALS = 4


@click.command("score", short_help="Score a sheet of passages for trash and domestic space.")
@click.argument("passages", type=click.Path(path_type=Path))
@output_option
@overwrite_option
@column_option
@click.option("--model", type=click.Path(path_type=Path), help="Score the classes from `inquit train space` instead.")
@workers_option
def command(
    passages: Path, output: Path | None, overwrite: bool, column: str | None, model: Path | None, workers: int | None
) -> None:
    """Add the probabilities `trash` and `domestic` to a CSV file or a workbook of PASSAGES, one a row.

    PASSAGES may also be the folder of an analysed book or corpus, which is cut into passages of six sentences.

    \b
    inquit score passages.xlsx -o scored.xlsx
    inquit score emma.inquit --model gardens.json -o gardens.csv
    """
    check_output(output, overwrite, passages, model)
    if passages.is_dir() and column:
        raise UsageError(f"{passages} is a folder, which has no columns.", "Leave out --column.")
    scored = _books(passages, model) if passages.is_dir() else _sheet(passages, column, model, workers)
    deliver(scored, output, overwrite)


def _sheet(path: Path, column: str | None, model: Path | None, workers: int | None) -> "pl.DataFrame":
    from inquit.pipeline.space.passages import Scorer, domestic_scores, score_passages
    from inquit.readers.passages import read_passages, with_scores

    sheet = read_passages(path, column)
    scorer: Scorer = domestic_scores
    if model:
        from inquit.pipeline.space.classes import Classes

        scorer = Classes.load(model).score
    with running("Scoring the passages", workers) as context:
        scores = score_passages(sheet.frame["passage"].to_list(), context, scorer)
    table, warnings = with_scores(sheet, _rounded(scores))
    for warning in warnings:
        warn(warning)
    return table


def _books(folder: Path, model: Path | None) -> "pl.DataFrame":
    import polars as pl

    tables = (
        (book.classify(model) if model else book.passages()).select(pl.lit(name).alias("book"), pl.all())
        for name, book in each_book(folder)
    )
    return _rounded(pl.concat(tables))


def _rounded(scores: "pl.DataFrame") -> "pl.DataFrame":
    from polars import selectors

    return scores.with_columns(selectors.float().round(DECIMALS))
