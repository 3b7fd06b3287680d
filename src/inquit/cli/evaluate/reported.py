"""`inquit evaluate reported`."""

from pathlib import Path

import click

from inquit.cli.analyses import analysed, out_option
from inquit.cli.output import format_option, print_table, progress_bar
from inquit.cli.recording import record_if_asked, record_option
from inquit.errors import InputError


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path), nargs=-1, required=True)
@out_option
@format_option
@record_option
def command(data: tuple[Path, ...], out: Path | None, form: str, record: str | None) -> None:
    """Score reported speech and thought on scholarly editions, which are laid out as for `evaluate editions`."""
    from inquit.evaluate import editions, reported

    folders = [edition for folder in data for edition in editions.find_editions(folder)]
    marked = {folder: gold for folder in folders if (gold := reported.read_gold(folder)) is not None}
    if not marked:
        raise InputError("No edition marks any reported speech.", "Its mode is indirect speech or indirect thought.")
    scored = {}
    with progress_bar() as progress:
        for done, (folder, gold) in enumerate(marked.items()):
            progress(folder.name, done / len(marked))
            scored[folder.name] = reported.score(gold, analysed(folder / editions.TEXT, out, folder.name).tables)
    table = reported.scores(scored)
    print_table(table, form)
    record_if_asked(record, table)
