"""`python -m training.narrators DATA BOOKS...`: fit the weights of the narrators stage, and store them.

DATA holds the unpacked data sets. A labelled book that has no analysis in any of the folders BOOKS is analysed into
the first. With `--folds`, the share of the labelled segments that are right in books that the fit has not seen is
printed first.
"""

import argparse
import json
from pathlib import Path

import numpy as np

import inquit
from inquit.core.tables import Tables
from inquit.pipeline import narrators, runner, tagging
from inquit.pipeline.narrators import chain
from inquit.pipeline.narrators.stretches import chosen
from inquit.pipeline.stage import Context
from inquit.runtime import bundle
from inquit.store import folder
from training.narrators.examples import examples, read_labels
from training.narrators.fit import Example, fit
from training.narrators.priors import PRIORS


def prepared(source: Path, folders: list[Path]) -> Tables:
    """A book as far as the cast. Only what the tagger needs and makes is taken from its stored analysis."""
    stored = [path for each in folders for path in each.rglob(f"{source.stem}.inquit")]
    if not stored:
        stored = [folders[0] / f"{source.stem}.inquit"]
        inquit.analyze(source).save(stored[0], report=False)
    tables = folder.read(stored[0]).tables.only("structure", "chapters", "paragraphs", "sentences", "tokens")
    for stage in runner.STAGES[: runner.STAGES.index(narrators.STAGE)]:
        if stage != tagging.STAGE:
            tables = tables.replace(**stage.run(tables.only(*stage.needs), Context()))
    return tables


def cross_validate(found: list[Example], folds: int) -> None:
    books = list(dict.fromkeys(example.book for example in found))
    right: dict[str, list[bool]] = {book: [] for book in books}
    for fold in range(folds):
        weights = fit([example for example in found if example.book not in books[fold::folds]])
        for example in (example for example in found if example.book in books[fold::folds]):
            states = chosen(chain.decode(example.chain, weights).tells)
            labelled = (example.right != example.chain.allowed).any(axis=1)
            right[example.book] += example.right[np.arange(len(states)), states][labelled].tolist()
    shares = {book: np.mean(answers) for book, answers in right.items()}
    for book in sorted(book for book, share in shares.items() if share < 1):
        print(f"{shares[book]:.0%} {book}")
    print(f"held out: {np.mean(list(shares.values())):.1%} of the segments, as a mean over {len(books)} books")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("books", type=Path, nargs="+")
    parser.add_argument("--folds", type=int)
    options = parser.parse_args()
    found = [
        example
        for file, labels in read_labels().items()
        for example in examples(file, prepared(options.data / file, options.books), labels, PRIORS)
    ]
    if options.folds:
        cross_validate(found, options.folds)
    (bundle.FOLDER / chain.FILE).write_text(json.dumps(fit(found), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
