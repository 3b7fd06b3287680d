"""Fit the guess of whether a book is a collection, write it into the package's model folder, and record its figures.

DATA holds the folders shelf, unlabelled, british and canon. No network runs: the books are only read.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import click
import polars as pl

from inquit.cli.output import print_table
from inquit.evaluate.recording import record
from inquit.pipeline import stories
from inquit.pipeline.stories.guess import Models, collection_probability, story_openings
from inquit.runtime import bundle
from inquit.store.files import write_file
from training.stories.examples import Example, book_files, read_example, training_files
from training.stories.fit import fit

FOLDS = 6


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    examples = [read_example(path) for path in training_files(data)]
    models = fit(examples)
    write_file(bundle.FOLDER / stories.FILE, json.dumps(models, indent=2) + "\n")

    rows = _cross_validated(examples)
    for folder in ("british", "canon"):
        rows += [_judged(read_example(path), models, f"novels of {folder}") for path in book_files(data / folder)]
    judged = pl.DataFrame(rows)
    print_table(judged.filter(~pl.col("right")).select("books", "book", "probability"))
    totals = judged.group_by("books", maintain_order=True).agg(
        pl.len().alias("count"), pl.col("right", "titles", "titles right").sum()
    )
    print_table(totals)
    record("stories", totals, "python -m training.stories DATA")


def _cross_validated(examples: Sequence[Example]) -> list[dict]:
    """Each book is judged by models that were fitted without it."""
    ordered = sorted(examples, key=lambda example: not example.is_collection)
    rows = []
    for fold in range(FOLDS):
        models = fit([example for at, example in enumerate(ordered) if at % FOLDS != fold])
        for example in ordered[fold::FOLDS]:
            kind = "collections" if example.is_collection else "other books"
            rows.append(_judged(example, models, f"{kind}, cross-validated"))
    return rows


def _judged(example: Example, models: Models, group: str) -> dict:
    evidence = example.evidence
    probability = collection_probability(evidence, models) if example.titled else 0.0
    titles_right = []
    if example.is_collection:
        chosen = story_openings(evidence, models)
        answers = zip(evidence.openings[1:], example.begins_story, strict=True)
        titles_right = [(opening in chosen) == begins for opening, begins in answers]
    return {
        "books": group,
        "book": example.book,
        "probability": probability,
        "right": (probability > 0.5) == example.is_collection,
        "titles": len(titles_right),
        "titles right": sum(titles_right),
    }


if __name__ == "__main__":
    main()
