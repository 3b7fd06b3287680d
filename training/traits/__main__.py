"""Fit the models of characterisation, and write them into the package's model folder.

DATA holds the folders shelf, unlabelled and british. The openings of the labelled books are analysed, and kept in WORK.
"""

from collections.abc import Mapping
from pathlib import Path

import click
import numpy as np
import polars as pl

import inquit
from inquit.cli.output import print_table
from inquit.core.tables import Tables
from inquit.pipeline.predicates.traits import DESCRIPTION_MODEL, LIKELY_DESCRIPTION, LIKELY_ROLE, ROLE_MODEL
from inquit.readers.decoding import read_text
from inquit.runtime import bundle
from inquit.store.files import write_file
from training.classifier import Fitted
from training.classifier.trees import fit_trees
from training.traits.examples import DESCRIPTIONS, ROLES, as_examples, keyed_features, labelled, read_labels

MODELS = {ROLES: (ROLE_MODEL, LIKELY_ROLE), DESCRIPTIONS: (DESCRIPTION_MODEL, LIKELY_DESCRIPTION)}
OPENING = 105_000  # characters
TREES = 120
SETTINGS = {"num_leaves": 6, "min_data_in_leaf": 8, "learning_rate": 0.1, "lambda_l2": 3.0, "num_threads": 1}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
def main(data: Path, work: Path) -> None:
    books = sorted({book for name in MODELS for book in read_labels(name)["book"]})
    fit_and_write({book: _opening(data, work, book) for book in books})


def fit_and_write(books: Mapping[str, Tables]) -> None:
    features = {book: keyed_features(tables) for book, tables in books.items()}
    scores = []
    for name, (file, least) in MODELS.items():
        rows = labelled(name, features)
        _fit(rows).write(bundle.FOLDER / file)
        scores.append({"model": name, "labels": read_labels(name).height} | _cross_validated(rows, least))
    print_table(pl.DataFrame(scores))


def _opening(data: Path, work: Path, book: str) -> Tables:
    (source,) = data.glob(f"{book}.*")
    file = work / source.name
    work.mkdir(parents=True, exist_ok=True)
    write_file(file, read_text(source)[:OPENING])
    return inquit.analyze(file, file.with_suffix(".inquit"), threads=1, warn=lambda line: None).analysis.tables


def _fit(rows: pl.DataFrame) -> Fitted:
    examples = as_examples(rows)
    return Fitted(examples.names, [fit_trees(examples, TREES, **SETTINGS)])


def _cross_validated(rows: pl.DataFrame, least: float) -> dict[str, float]:
    """Each book is judged by a model that was fitted without it."""
    kept = np.zeros(rows.height, bool)
    for book in rows["book"].unique():
        held_out = (rows["book"] == book).to_numpy()
        features = {column.name: column.to_numpy() for column in rows.filter(held_out)}
        kept[held_out] = _fit(rows.filter(~held_out))(features) >= least
    right = rows["answer"].to_numpy().astype(bool)
    return {"found": rows.height, "right": right.mean(), "precision": right[kept].mean(), "recall": kept[right].mean()}


if __name__ == "__main__":
    main()
