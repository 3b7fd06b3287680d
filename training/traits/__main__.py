"""Fit the models of characterisation, and write them into the package's model folder.

DATA holds the folders shelf, unlabelled and british. WORK keeps the labelled books' analyses, and one that it has
already is used as it is. The scores are those of books that were left out of each fit.
"""

import json
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.cli.output import print_table
from inquit.pipeline.predicates.traits import DESCRIPTION_MODEL, LIKELY_DESCRIPTION, LIKELY_ROLE, ROLE_MODEL
from inquit.runtime import bundle
from inquit.store.files import write_file
from training.analyses import kept_analysis
from training.traits import fit
from training.traits.examples import DESCRIPTIONS, ROLES, keyed_features, labelled, labelled_books

FOLDS = 4
Judge = Callable[[pl.DataFrame, pl.DataFrame], NDArray[np.float64]]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
def main(data: Path, work: Path) -> None:
    features = {book: keyed_features(kept_analysis(file, work)) for book, file in labelled_books(data).items()}
    roles, descriptions = labelled(ROLES, features), labelled(DESCRIPTIONS, features)
    fit.fit_roles(roles).write(bundle.FOLDER / ROLE_MODEL)
    write_file(bundle.FOLDER / DESCRIPTION_MODEL, json.dumps(fit.fit_descriptions(descriptions), indent=0) + "\n")
    scores = [
        {"model": ROLES} | _cross_validated(roles, fit.judge_roles, LIKELY_ROLE),
        {"model": DESCRIPTIONS} | _cross_validated(descriptions, fit.judge_descriptions, LIKELY_DESCRIPTION),
    ]
    print_table(pl.DataFrame(scores))


def _cross_validated(rows: pl.DataFrame, judge: Judge, least: float) -> dict[str, float]:
    folds = rows["book"].rank("dense").to_numpy() % FOLDS
    kept = np.zeros(rows.height, bool)
    for fold in range(FOLDS):
        held_out = folds == fold
        kept[held_out] = judge(rows.filter(~held_out), rows.filter(held_out)) >= least
    right = rows["answer"].to_numpy().astype(bool)
    return {"rows": rows.height, "right": right.mean(), "precision": right[kept].mean(), "recall": kept[right].mean()}


if __name__ == "__main__":
    main()
