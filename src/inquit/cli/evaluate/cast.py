"""`inquit evaluate cast`."""

from pathlib import Path

import click

from inquit.cli.analyses import analysed, out_option
from inquit.cli.output import format_option, print_table, progress_bar
from inquit.cli.recording import record_if_asked, record_option


@click.command()
@click.argument("sheet", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--books",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that the sheet's file names start from. [default: the sheet's own]",
)
@out_option
@click.option(
    "--table", type=click.Choice(["scores", "faults"]), default="scores", show_default=True, help="What to print."
)
@format_option
@record_option
def command(sheet: Path, books: Path | None, out: Path | None, table: str, form: str, record: str | None) -> None:
    """Score casts and narrators against a SHEET of each novel's principal people.

    SHEET may also be a folder that holds one called people.txt.
    """
    import polars as pl

    from inquit.evaluate import cast
    from inquit.evaluate.cast_sheet import read_novels

    sheet = sheet / "people.txt" if sheet.is_dir() else sheet
    novels, judged = read_novels(sheet), []
    with progress_bar() as progress:
        for done, novel in enumerate(novels):
            progress(novel.title, done / len(novels))
            source = (books or sheet.parent) / novel.file
            book = analysed(source, out, source.stem)
            judged.append(cast.judge(novel, book.tables, book.doubts(limit=cast.FIRST_DOUBTS)))
    scores = cast.scores(judged)
    print_table(scores if table == "scores" else pl.concat(each.faults for each in judged), form)
    record_if_asked(record, scores)
