"""Fit the weights of the clues to kinship, and write them into the package.

DATA holds the folders shelf, british and unlabelled. WORK keeps each labelled novel's analysis, which is brought up
to date unless --as-stored is given. The scores are those of books that were left out of each fit, and then those of
the untuned books.
"""

import json
from pathlib import Path

import click

from inquit.book import load_book
from inquit.cli.analyses import analysed
from inquit.cli.output import print_table
from inquit.evaluate.recording import record
from inquit.measures.kin import model
from inquit.store.files import write_file
from inquit.store.folder import SUFFIX, is_book
from training.kin.fit import fit
from training.kin.labels import Labelled, label, read_families
from training.kin.score import scores


def labelled_books(part: str, data: Path, work: Path, as_stored: bool) -> list[Labelled]:
    books = []
    for families in read_families(part):
        source = data / families.novel.file
        if not as_stored:
            books.append(label(analysed(source, work, source.stem).tables, families))
        elif is_book(stored := work / (source.stem + SUFFIX)):
            books.append(label(load_book(stored).tables, families))
    click.echo(f"{len(books)} {part} books")
    return books


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--as-stored", is_flag=True, help="Use only the analyses that WORK has, as they are.")
@click.option("--record", "recording", is_flag=True, help="Store the untuned books' figures for the manual.")
def main(data: Path, work: Path, as_stored: bool, recording: bool) -> None:
    books = labelled_books("fitted", data, work, as_stored)
    weights, held_out = fit(books)
    write_file(model.FILE, json.dumps(weights, indent=0) + "\n")
    model.fitted.cache_clear()
    print_table(scores(books, [last.family for last in held_out]), "table")

    untuned = labelled_books("untuned", data, work, as_stored)
    table = scores(untuned, [model.find_family(book.tables) for book in untuned])
    print_table(table, "table")
    if recording:
        record("relations_untuned", table, source="python -m training.kin")


if __name__ == "__main__":
    main()
