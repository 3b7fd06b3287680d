"""`inquit evaluate litbank`."""

from pathlib import Path

import click

from inquit.cli.output import format_option, print_table
from inquit.cli.recording import record_if_asked, record_option


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--split", type=click.Choice(["dev", "train", "all"]), default="dev", show_default=True, help="Which excerpts."
)
@format_option
@record_option
def command(data: Path, split: str, form: str, record: str | None) -> None:
    """Score pronouns on LitBank's coreference, with its names given."""
    import polars as pl

    from inquit.book.analysis import usable_cores
    from inquit.evaluate import litbank
    from inquit.pipeline.stage import Context

    context = Context(usable_cores())
    excerpts = map(litbank.read_excerpt, litbank.find_excerpts(data, split))
    judged = [litbank.judge(excerpt, litbank.prepare(excerpt, context), context) for excerpt in excerpts]
    table = litbank.scores(pl.concat(judged))
    print_table(table, form)
    record_if_asked(record, table)
