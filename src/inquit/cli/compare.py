"""`inquit compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.opening import open_corpus, selection_options
from inquit.cli.output import format_option, overwrite_option, print_table, progress_bar, save_table, table_file_option
from inquit.cli.passages import check_output

if TYPE_CHECKING:
    import polars as pl

HEADINGS = {
    "characterisation": "Characterisation, in a thousand traits",
    "style": "Style",
    "words": "Distinctive words, in a thousand words",
}


@click.command("compare", short_help="Compare two characters, groups, ranges of chapters, stories or books.")
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("first")
@click.argument("second", required=False)
@click.option("--of", multiple=True, help="Only characterisation, style or words. May be repeated.")
@click.option("--part", help="Whose style and words to compare: speech, thought, both, narration or all.")
@click.option("--top", type=int, default=10, show_default=True, help="How many traits and words for each side.")
@click.option("--other-book", type=click.Path(path_type=Path), help="Another analysed book, in which SECOND is.")
@click.option("--passages", "item", metavar="ITEM", help="List the uses behind the row of this item.")
@click.option("--role", help="With --passages, the row's role, if it is a trait.")
@format_option
@table_file_option
@overwrite_option
@selection_options
def command(
    out: Path,
    first: str,
    second: str | None,
    of: tuple[str, ...],
    part: str | None,
    top: int,
    other_book: Path | None,
    item: str | None,
    role: str | None,
    form: str,
    output: Path | None,
    overwrite: bool,
    where: tuple[str, ...],
) -> None:
    """Set FIRST against SECOND, or against all the rest: characterisation, style and distinctive words.

    A side is some terms with semicolons between them: a name, chapters=, story=, a column of the cast such as gender=
    or a label, top= for the most mentioned, said_by=, and in a corpus book= or any column of the metadata.

    \b
    inquit compare mill.inquit Hester Giles
    inquit compare mill.inquit "Giles; chapters=1-9" "Giles; chapters=10-34"
    inquit compare novels.inquit "author=Ann Lee; gender=female; top=1" "author=Bo Lee; gender=female; top=1"
    """
    from inquit.book import load_book

    if role and item is None:
        raise click.UsageError("--role goes with --passages.")
    check_output(output, overwrite)
    options: dict[str, Any] = {"part": part} | ({"other_book": other_book} if other_book else {})
    with progress_bar() as progress:
        corpus = open_corpus(out, where, progress)
        if corpus is not None and other_book:
            raise click.UsageError("--other-book is for a single book. In a corpus, write book=NAME in a side.")
        opened = load_book(out) if corpus is None else corpus
        if item is None:
            frame = opened.contrast(first, second, of=of or tuple(HEADINGS), top=top, **options)
        else:
            frame = opened.contrast_passages(first, second, item, role, **options)
    if output is not None:
        save_table(frame, output, "contrast", overwrite)
    elif form == "table" and item is None:
        click.echo(f"first:  {first}\nsecond: {second or other_book or 'all the rest'}")
        _print_by_aspect(frame)
    else:
        print_table(frame, form)


def _print_by_aspect(frame: "pl.DataFrame") -> None:
    for (aspect,), rows in frame.partition_by("aspect", as_dict=True, include_key=False).items():
        click.echo(f"\n{HEADINGS[str(aspect)]}")
        print_table(rows.select(column for column in rows if column.count()))
