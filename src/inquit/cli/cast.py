"""`inquit cast`."""

from pathlib import Path

import click

from inquit.cli.output import note, print_table, warn
from inquit.core.wording import counted


@click.command("cast", short_help="Say which characters of a corpus's books are one person, and label them.")
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("sheet", type=click.Path(path_type=Path))
def command(out: Path, sheet: Path) -> None:
    """Apply a cast SHEET to the corpus in OUT.

    The sheet has the columns book and character, and then person or any other label. Characters who have the same
    person are one, whom `inquit show OUT series` follows from book to book.
    """
    from inquit.corpus.corpus import Corpus

    changes = Corpus(out, warn=warn).read_cast_sheet(sheet)
    if changes.height:
        print_table(changes)
    note(f"{counted(changes.height, 'label')} changed in {counted(changes['book'].n_unique(), 'book')}.")
