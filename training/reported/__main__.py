"""Fit the models of reported speech and thought, and write them into the package's model folder.

DATA holds the folders shelf, british and unlabelled. WORK keeps the analyses of the labelled excerpts, so empty it
after changing the tagger or the linker.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import click
import numpy as np
import polars as pl

from inquit.pipeline import reported
from inquit.pipeline.reported import voice
from inquit.pipeline.reported.voice import VoiceWeights
from inquit.runtime import bundle
from inquit.store.files import write_file
from training.classifier.examples import Examples
from training.reported import fit, labels, made
from training.reported.excerpts import kept_excerpts
from training.reported.voice import fit_states, fit_wording

FOLDS = 5


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
def main(data: Path, work: Path) -> None:
    labelled, unquoted, shifted = [], [], []
    for number, (file, runs) in enumerate(labels.runs_by_file().items()):
        tables = kept_excerpts(data / file, runs, work)
        labelled.append(fit.LabelledBook.of(tables, labels.placed(runs, tables)))
        unquoted.append(fit.LabelledBook.of(*made.unquoted_thoughts(tables), fit.MADE_WEIGHT))
        shifted.append(made.speech_and_narration(tables).with_columns(book=pl.lit(number)))
    terms, pairs = fit_wording(pl.concat(shifted))

    # The trees must see the states' scores as they are on a new book, so each fold's come from the other folds.
    examples: list[tuple[Examples, Examples]] = []
    for fold in range(FOLDS):
        others = [book for number, book in enumerate(labelled) if number % FOLDS != fold]
        weights = VoiceWeights(terms, pairs, _states(others))
        examples += _examples([*labelled[fold::FOLDS], *unquoted[fold::FOLDS]], weights)
    clauses, owners = map(list, zip(*examples, strict=True))

    weights = VoiceWeights(terms, pairs, _states(labelled))
    write_file(bundle.FOLDER / voice.FILE, json.dumps(asdict(weights)) + "\n")
    fit.fit_model(clauses, fit.CLAUSE_TREES).write(bundle.FOLDER / reported.CLAUSE_FILE)
    fit.fit_model(owners, fit.OWNER_TREES).write(bundle.FOLDER / reported.OWNER_FILE)


def _states(books: Sequence[fit.LabelledBook]) -> list[float]:
    states, shares = zip(*map(fit.sentence_states, books), strict=True)
    return fit_states(np.vstack(states), np.concatenate(shares))


def _examples(books: Sequence[fit.LabelledBook], weights: VoiceWeights) -> Iterator[tuple[Examples, Examples]]:
    for book in books:
        if book.labels.runs.height:
            clauses = fit.labelled_clauses(book, weights)
            yield fit.clause_examples(clauses, book.weight), fit.owner_examples(book, clauses)


if __name__ == "__main__":
    main()
