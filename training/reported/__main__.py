"""Fit the models of reported speech and thought, and write them into the package's model folder.

DATA holds the folders shelf, british and unlabelled. WORK keeps the analyses of the labelled excerpts and the
checkpoint of the network, so empty it after changing the labels, the tagger or the linker.
"""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import click
import polars as pl
import torch

from inquit.core.tables import Tables
from inquit.pipeline.reported import hearsay, in_marks, network, owners, wording
from inquit.runtime import bundle
from inquit.store.files import write_file
from training.reported import clauses, labels, made
from training.reported.examples import LabelledBook
from training.reported.excerpts import kept_excerpts
from training.reported.in_marks import fit_weights, labelled_hearsay, labelled_quotations
from training.reported.network import export
from training.reported.owners import fit_owners, owner_examples
from training.reported.wording import fit_wording

STEPS = 1100
MADE_WEIGHT = 0.3  # of an example that is made by rule


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
def main(data: Path, work: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    torch.set_num_threads(1)
    runs = labels.runs_by_file(labels.NARRATION)
    excerpts = {file: kept_excerpts(data / file, runs[file], work) for file in runs}
    _write_weights(in_marks.FILE, labels.QUOTATIONS, labelled_quotations, excerpts)
    _write_weights(hearsay.FILE, labels.HEARSAY, labelled_hearsay, excerpts)

    shifted = [made.speech_and_narration(tables).with_columns(book=pl.lit(file)) for file, tables in excerpts.items()]
    weights = fit_wording(pl.concat(shifted))
    write_file(bundle.FOLDER / wording.FILE, json.dumps(asdict(weights)) + "\n")

    books = [LabelledBook.of(tables, labels.placed(runs[file], tables), weights) for file, tables in excerpts.items()]
    for tables, thoughts in map(made.unquoted_thoughts, excerpts.values()):
        if thoughts.runs.height:
            books.append(LabelledBook.of(tables, thoughts, weights, MADE_WEIGHT))
    fit_owners([owner_examples(book) for book in books]).write(bundle.FOLDER / owners.FILE)
    _write_network(books, work)


def _write_weights(
    model: str,
    labelled: Path,
    examples: Callable[[Tables, labels.Labels], pl.DataFrame],
    excerpts: Mapping[str, Tables],
) -> None:
    runs = labels.runs_by_file(labelled)
    parts = [examples(excerpts[file], labels.placed(runs[file], excerpts[file])) for file in runs]
    write_file(bundle.FOLDER / model, json.dumps(fit_weights(parts), indent=1) + "\n")


def _write_network(books: Sequence[LabelledBook], work: Path) -> None:
    vocabulary = clauses.vocabulary_of(books)
    course, vectors = clauses.course_of(books, vocabulary), clauses.term_vectors(vocabulary.terms)
    trained = clauses.fit_network(course, vectors, STEPS, work / "clauses.pt")
    export(trained, vocabulary, course.read.batch([(0, 10), (10, 15)]), bundle.FOLDER / network.FILE)


if __name__ == "__main__":
    main()
