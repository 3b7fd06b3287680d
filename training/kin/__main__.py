"""Fit the weights of the clues to kinship, and write them into the package.

DATA holds the folders shelf, british and unlabelled. WORK keeps the labelled books' analyses, and one that it has
already is used as it is. The scores are those of books that were left out of each fit.
"""

import json
from pathlib import Path

import click

from inquit.cli.output import print_table
from inquit.evaluate.recording import record
from inquit.measures.kin import model
from inquit.store.files import write_file
from inquit.store.folder import SUFFIX, is_book
from training.analyses import kept_analysis
from training.kin.fit import fit
from training.kin.labels import Labelled, label, read_families
from training.kin.score import scores


def labelled_books(data: Path, work: Path, only_kept: bool) -> list[Labelled]:
    books = []
    for families in read_families():
        source = data / families.novel.file
        if not only_kept or is_book(work / (source.stem + SUFFIX)):
            books.append(label(kept_analysis(source, work), families))
    click.echo(f"{len(books)} books")
    return books


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--only-kept", is_flag=True, help="Leave out the books that WORK lacks, and analyse nothing.")
@click.option("--record", "recording", is_flag=True, help="Store the scores for the manual.")
def main(data: Path, work: Path, only_kept: bool, recording: bool) -> None:
    books = labelled_books(data, work, only_kept)
    weights, held_out = fit(books)
    write_file(model.FILE, json.dumps(weights, indent=0) + "\n")
    table = scores(books, [last.family for last in held_out])
    print_table(table, "table")
    if recording:
        record("relations_left_out", table, source="python -m training.kin")


if __name__ == "__main__":
    main()
