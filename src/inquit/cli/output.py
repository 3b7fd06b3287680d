"""What commands print: data to standard output, everything else to standard error."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.core.types import Progress, no_progress
from inquit.core.wording import printable

if TYPE_CHECKING:
    import polars as pl

CELL_WIDTH = 60
SOME_FAILED = 3  # the exit code

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the result.",
)
table_file_option = click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write the table to a .csv or .xlsx file."
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace a file that Inquit did not write, or that has been changed since."
)


def note(message: str) -> None:
    click.echo(message, err=True)


def warn(message: str) -> None:
    note(f"Warning: {message}")


def open_page(path: Path) -> None:
    import webbrowser

    if not webbrowser.open(path.resolve().as_uri()):
        warn(f"No browser was found to open {path}.")


def print_table(frame: "pl.DataFrame", form: str = "table") -> None:
    from inquit.core.flat import csv_text, flatten

    if form == "json":
        click.echo(frame.write_json())
    elif form == "csv":
        click.echo(csv_text(frame).encode(), nl=False)
    else:
        click.echo(_aligned(flatten(frame)))


def save_table(frame: "pl.DataFrame", path: Path, name: str, overwrite: bool) -> None:
    """Write the file that `table_file_option` names. `name` is that of the sheet in a workbook."""
    from inquit.export.sheets import write_table

    write_table(frame, path, name, overwrite)
    note(f"Wrote {path}.")


def _aligned(frame: "pl.DataFrame") -> str:
    columns = []
    for column in frame:
        cells = [column.name, *_cells(column)]
        width = max(map(len, cells))
        pad = str.rjust if column.dtype.is_numeric() else str.ljust
        header, *values = cells
        columns.append([pad(cell, width) for cell in (header, "-" * width, *values)])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _cells(column: "pl.Series") -> list[str]:
    if column.dtype.is_integer():
        return column.cast(str).fill_null("").to_list()
    return list(map(_cell, column.to_list()))


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    text = "" if value is None else printable(" ".join(str(value).split()))
    return text if len(text) <= CELL_WIDTH else text[: CELL_WIDTH - 1] + "…"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A function that shows what is going on, and the finished share from 0 to 1.

    The bar begins with the first call, and only in a terminal: its library is a tenth of a quick command's time.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield no_progress
        return
    with ExitStack() as stack:
        begun = cache(lambda: stack.enter_context(_bar()))
        yield lambda doing, share: begun()(doing, share)


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    label = progress.TextColumn("{task.description}", markup=False)
    columns = (label, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda doing, share: bar.update(task, description=doing, completed=share)
