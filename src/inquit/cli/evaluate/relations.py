"""`inquit evaluate relations`."""

from pathlib import Path

import click

from inquit.cli.analyses import analysed, out_option
from inquit.cli.output import format_option, note, print_table, progress_bar
from inquit.cli.recording import record_if_asked, record_option
from inquit.errors import UsageError


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--books",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    multiple=True,
    help="A folder with novels that are named after their titles. A stored book in it is scored as it stands. "
    "May be repeated. [default: the folder that holds the gold's folder]",
)
@out_option
@click.option(
    "--table", type=click.Choice(["scores", "pairs"]), default="scores", show_default=True, help="What to print."
)
@format_option
@record_option
def command(data: Path, books: tuple[Path, ...], out: Path | None, table: str, form: str, record: str | None) -> None:
    """Score kin and marriage against DATA: relations.tsv of characterRelations, or its folder."""
    import polars as pl

    from inquit.book import load_book
    from inquit.evaluate import relations
    from inquit.store.folder import is_book

    sheet = data / relations.FILE if data.is_dir() else data
    gold = relations.read_gold(sheet)
    novels = relations.find_novels(gold, books or [sheet.resolve().parent.parent])
    if not novels:
        raise UsageError("No file is named after any title of the gold.", "Give the novels' folder with --books.")
    judged = []
    with progress_bar() as progress:
        for done, (title, source) in enumerate(novels.items()):
            progress(title, done / len(novels))
            book = load_book(source) if is_book(source) else analysed(source, out, source.stem)
            judged.append(relations.judge(title, gold[title], book.tables))
    pairs = pl.concat(judged)
    scores = relations.scores(pairs)
    note(f"Scored {len(novels)} of the gold's {len(gold)} titles.")
    print_table(scores if table == "scores" else pairs, form)
    record_if_asked(record, scores)
