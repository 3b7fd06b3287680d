"""`inquit evaluate space`."""

from pathlib import Path

import click

from inquit.cli.opening import each_book
from inquit.cli.output import format_option, print_table
from inquit.cli.passages import running, workers_option
from inquit.cli.recording import record_if_asked, record_option

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("space", short_help="Score the trash and domestic-space classifiers.")
@click.argument("data", type=FOLDER)
@click.option("--books", type=FOLDER, help="An analysed corpus of clean novels, to set beside the paper's shares.")
@workers_option
@format_option
@record_option
def command(data: Path, books: Path | None, workers: int | None, form: str, record: str | None) -> None:
    """Print both classifiers' scores, with 95% intervals, on the labelled passages of Guhr et al. (2025).

    DATA is a copy of github.com/literarylab/jcls_domestic_space. The shipped model was fitted on the training
    passages, so those are scored by the held-out probabilities that training recorded, from fresh encoders.
    """
    from inquit.evaluate.space import figures, novels, passages

    with running("Scoring the passages", workers) as context:
        found = list(passages.figures(data, context))
        if books:
            found += novels.figures(data, (book for _, book in each_book(books)), context)
    table = figures.table(found)
    print_table(table, form)
    record_if_asked(record, table)
