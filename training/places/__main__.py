"""Fit the models of whereabouts and of scenes, write them into the package's model folder, and record their figures.

BOOKS is a folder that holds analysed books at any depth, each named as the labels name it. Every book there that is not
in the test labels helps to teach how chapters open and close.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import polars as pl

from inquit.cli.output import print_table
from inquit.core.tables import Tables
from inquit.corrections.resolve import resolve
from inquit.evaluate import places as excerpts
from inquit.evaluate.recording import record
from inquit.pipeline import places
from inquit.pipeline.places.linear import RELATIONS_FILE, SCENES_FILE
from inquit.pipeline.places.reading import Reading
from inquit.pipeline.places.relations import OUTCOMES
from inquit.pipeline.stage import Context
from inquit.store import folder
from training.places import scenes, scoring
from training.places.labels import Scene, read_labels, scene_of
from training.places.linear import fit_logistic, write_models

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
RELATIONS_PENALTY = 25


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("relations")
@click.argument("data", type=FOLDER)
def fit_relations(data: Path) -> None:
    """Fit the six-way relation on train.tsv of Soni et al. (2023), in DATA."""
    examples = excerpts.read_excerpts(data, "train")
    answers = np.array([OUTCOMES.index(example.relation) for example in examples])
    model = fit_logistic(excerpts.features(examples, Context()), answers, RELATIONS_PENALTY)
    write_models(RELATIONS_FILE, {"relation": model})


@main.command("scenes")
@click.argument("books", type=FOLDER)
def fit_scenes(books: Path) -> None:
    """Fit the models of scenes on train.jsonl."""
    tested = read_labels("test")
    others = (folder.read(path).tables for path in sorted(books.rglob("*.inquit")) if path.stem not in tested)
    examples = [scenes.Example(Reading(tables), labelled) for tables, labelled in _labelled(books, "train")]
    write_models(SCENES_FILE, scenes.fit(examples, scenes.fit_edges(others)))


@main.command("score")
@click.argument("books", type=FOLDER)
def score(books: Path) -> None:
    """Score the shipped models on test.jsonl."""
    judged = [
        scoring.judge(resolve(tables.replace(**places.find_places(tables, Context()))), labelled)
        for tables, labelled in _labelled(books, "test")
    ]
    figures = scoring.figures(pl.concat(judged))
    print_table(figures)
    record("scenes", figures, "python -m training.places score BOOKS")


def _labelled(books: Path, split: str) -> Iterator[tuple[Tables, list[Scene]]]:
    for name, labels in read_labels(split).items():
        path = next(books.rglob(f"{name}.inquit"), None)
        if path is None:
            raise click.ClickException(f"{books} has no {name}.inquit.")
        tables = folder.read(path).tables
        resolved = resolve(tables)
        yield tables, [scene_of(label, resolved) for label in labels]


if __name__ == "__main__":
    main()
