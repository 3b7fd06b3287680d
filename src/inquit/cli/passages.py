"""What the commands that make a sheet of passages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from inquit.cli.output import note, print_table, progress_bar
from inquit.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

    from inquit.pipeline.stage import Context

output_option = click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="A .csv or .xlsx file.  [default: print CSV]"
)
workers_option = click.option("--workers", type=click.IntRange(min=1), help="How many cores to use.  [default: all]")
column_option = click.option("--column", help="The header of the passages, if it is not `passage` or `text`.")


def check_output(output: Path | None, overwrite: bool, *inputs: Path | None) -> None:
    """Refuse, before any work, a file that cannot be a table, is one of the command's inputs, or is the user's own."""
    from inquit.export.sheets import check_suffix
    from inquit.store.outputs import check_output_file

    if output:
        check_suffix(output)
        check_distinct(output, *inputs)
        check_output_file(output, overwrite)


def check_distinct(output: Path, *inputs: Path | None) -> None:
    if output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise UsageError(f"Writing {output} would replace the input.", "Name another output file.")


def deliver(table: "pl.DataFrame", output: Path | None, overwrite: bool) -> None:
    from inquit.export.sheets import write_table

    if output is None:
        print_table(table, "csv")
    else:
        write_table(table, output, "passages", overwrite)
        note(f"Wrote {table.height:,} passages to {output}.")


@contextmanager
def running(label: str, workers: int | None) -> Iterator["Context"]:
    """A context in which to run the encoder, with a progress bar."""
    from inquit.book.analysis import usable_cores
    from inquit.pipeline.stage import Context

    with progress_bar() as progress:
        yield Context(workers or usable_cores(), progress=lambda share: progress(label, share))
