"""The option `--record`, which every `inquit evaluate` command takes."""

from typing import TYPE_CHECKING

import click

from inquit.cli.output import note

if TYPE_CHECKING:
    import polars as pl

record_option = click.option(
    "--record",
    metavar="NAME",
    help="For maintainers: store the figures in the package under this name, for the manual and the methods paragraph.",
)


def record_if_asked(name: str | None, table: "pl.DataFrame") -> None:
    """Store the running command's `table` under `name`, which is the value of `--record`."""
    if name is None:
        return
    from inquit.evaluate.recording import record

    record(name, table, source=f"inquit evaluate {click.get_current_context().info_name}")
    note(f"Recorded {name}. To bring the manual up to date, run: python -m benchmarks.figures")
