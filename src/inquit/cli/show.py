"""`inquit show`."""

from pathlib import Path

import click

from inquit.cli.offered import TABLE_OPTIONS, catalogue, chosen
from inquit.cli.opening import open_corpus, selection_options
from inquit.cli.output import (
    format_option,
    note,
    overwrite_option,
    print_table,
    progress_bar,
    save_table,
    table_file_option,
)
from inquit.cli.passages import check_output


@click.command(
    "show",
    short_help="Print one of a book's or a corpus's tables.",
    context_settings={"ignore_unknown_options": True},
)
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("table", required=False)
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
@format_option
@table_file_option
@overwrite_option
@selection_options
def command(
    out: Path,
    table: str | None,
    options: tuple[str, ...],
    form: str,
    output: Path | None,
    overwrite: bool,
    where: tuple[str, ...],
) -> None:
    """Print a TABLE of the analysis in OUT. Without TABLE, list the tables and their options.

    \b
    inquit show emma.inquit characters
    inquit show emma.inquit quotations --speaker Emma --chapters 1-3 --limit 20 --format csv
    inquit show emma.inquit evidence --character Emma --component I -o thoughts.xlsx
    inquit show novels.inquit compare --measure speech_share --by author_gender --where "year<1850"
    """
    from inquit.book import Book, load_book
    from inquit.book.catalogue import caption_of, offered
    from inquit.measures.chapter_labels import with_chapter_labels

    check_output(output, overwrite, *map(Path, options))
    with progress_bar() as progress:
        corpus = open_corpus(out, where, progress)
        opened = load_book(out) if corpus is None else corpus
        findings = {} if corpus is None else offered(type(corpus), "table")
        tables = offered(Book, "table")
        if table is not None:
            name, arguments = chosen({**findings, **tables}, table, options, TABLE_OPTIONS)
            frame = opened.table(name, **arguments)
            remark = "" if corpus is not None else caption_of(opened, "table", name, arguments).note
    if table is None:
        if findings:
            click.echo(f"The corpus's findings:\n{catalogue(findings)}\n\nFor each book:")
        click.echo(catalogue(tables))
        click.echo("\nEvery table also takes --limit, and a book's tables take --chapters, such as 1-12 or I-XII.")
        return
    if remark:
        note(remark)
    if output is None:
        is_read = form == "table" and isinstance(opened, Book) and name != "chapters"
        print_table(with_chapter_labels(frame, opened.tables) if is_read else frame, form)
    else:
        save_table(frame, output, name, overwrite)
