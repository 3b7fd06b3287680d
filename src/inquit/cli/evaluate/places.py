"""`inquit evaluate places`."""

from pathlib import Path

import click

from inquit.cli.output import format_option, print_table
from inquit.cli.passages import running, workers_option
from inquit.cli.recording import record_if_asked, record_option


@click.command("places", short_help="Score who is in, near, going to or coming from a place.")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", metavar="X", help="Score only X.tsv.")
@workers_option
@format_option
@record_option
def command(data: Path, split: str | None, workers: int | None, form: str, record: str | None) -> None:
    """Score the six-way relation of a marked person to a marked place, on the valid pairs of Soni et al. (2023).

    Every X.tsv in DATA that has an X.labels.tsv is scored. The model was fitted on their training file, so its
    figure there is too high.
    """
    import polars as pl

    from inquit.evaluate import places

    excerpts = {name: places.read_excerpts(data, name) for name in places.find_splits(data, split)}
    rows = []
    for name, found in excerpts.items():
        with running(f"Scoring {name}", workers) as context:
            rows.append(places.scores(name, found, context))
    table = pl.DataFrame(rows)
    print_table(table, form)
    record_if_asked(record, table)
