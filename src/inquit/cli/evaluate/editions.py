"""`inquit evaluate editions`."""

from pathlib import Path

import click

from inquit.cli.analyses import analysed, out_option
from inquit.cli.output import format_option, print_table, progress_bar
from inquit.cli.recording import record_if_asked, record_option


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path), nargs=-1, required=True)
@out_option
@format_option
@record_option
def command(data: tuple[Path, ...], out: Path | None, form: str, record: str | None) -> None:
    """Score speakers on scholarly editions: folders with text.txt and speech.csv, or one that holds such folders."""
    from inquit.evaluate import editions

    folders, judged = [edition for folder in data for edition in editions.find_editions(folder)], {}
    with progress_bar() as progress:
        for done, folder in enumerate(folders):
            progress(folder.name, done / len(folders))
            speech = editions.read_speech(folder)
            judged[folder.name] = editions.judge(speech, analysed(folder / editions.TEXT, out, folder.name).tables)
    table = editions.scores(judged)
    print_table(table, form)
    record_if_asked(record, table)
