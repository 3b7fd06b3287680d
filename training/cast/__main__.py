"""Fit the models that decide who is who, and write them into the package's model folder.

DATA holds the folders shelf, british and unlabelled. WORK keeps each book once it is tagged, the slowest step.
"""

import logging
from pathlib import Path

import click

from inquit.book.analysis import usable_cores
from inquit.pipeline import cast
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.stage import Context
from inquit.runtime import bundle
from training.cast.fit import fit
from training.cast.labels import label, labelled_novels
from training.prepared import kept_before

log = logging.getLogger("training")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write the models here instead.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def main(data: Path, work: Path, out: Path | None, seed: int) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    books = []
    for novel in labelled_novels():
        log.info("Reading %s", novel.title)
        tables = kept_before(cast.STAGE, data / novel.file, work, Context(usable_cores()))
        books.append(label(TaggedBook(tables), novel))
    out = out or bundle.FOLDER
    out.mkdir(parents=True, exist_ok=True)
    for model, name in zip(fit(books, seed), cast.STAGE.models, strict=True):
        model.write(out / name)


if __name__ == "__main__":
    main()
