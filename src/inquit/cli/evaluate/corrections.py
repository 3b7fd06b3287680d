"""`inquit evaluate corrections`."""

from pathlib import Path

import click

from inquit.cli.output import format_option, print_table, progress_bar
from inquit.cli.recording import record_if_asked, record_option
from inquit.cli.types import NumberList


@click.command("corrections", short_help="Simulate answering the queue of doubts, from PDNC's gold.")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", type=click.Choice(["dev", "train", "all"]), default="dev", show_default=True)
@click.option("--novel", "names", multiple=True, help="A novel's folder name, in place of a split. May be repeated.")
@click.option("--answers", type=NumberList(), default="10,25,50", show_default=True, help="When to measure.")
@click.option("--books", type=click.Path(file_okay=False, path_type=Path), help="Keep the analysed novels here.")
@format_option
@record_option
def command(
    data: Path,
    split: str,
    names: tuple[str, ...],
    answers: list[int],
    books: Path | None,
    form: str,
    record: str | None,
) -> None:
    """Print speaker accuracy after so many answers taken from the queue, beside answers taken at random.

    DATA is the Project Dialogism Novel Corpus. Each novel is analysed from its raw text.
    """
    from inquit.book import Book
    from inquit.book.analysis import analyze_document
    from inquit.evaluate import corrections, pdnc
    from inquit.readers import read_string
    from inquit.readers.pdnc import read_novel

    folders, scores = pdnc.find_novels(data, split, names), []
    with progress_bar() as progress:
        for done, folder in enumerate(folders):
            progress(folder.name, done / len(folders))
            novel, kept = read_novel(folder), books and books / f"{folder.name}.inquit"
            book = analyze_document(read_string(novel.text), kept)
            if kept:
                book.save(kept, report=False)
            scores.append(corrections.simulate(novel, Book(book.analysis), answers))
    table = corrections.with_mean(scores)
    print_table(table, form)
    record_if_asked(record, table)
