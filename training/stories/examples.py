"""The labelled books, and the shorter and plainer books that are made from them to train on."""

import random
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from inquit import readers
from inquit.core.tables import Tables
from inquit.pipeline.stories.guess import StoryEvidence
from inquit.pipeline.stories.titles import Opening, find_openings

LABELS = tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))
# With the novels of `canon`, those that are scored elsewhere and so never trained on.
SCORED = ("the_age_of_innocence",)
EXCERPT_UNITS = (2, 3, 4, 6)
SKETCH = 2000  # characters that are kept of each unit, to stand for a very short book


@dataclass(frozen=True)
class Example:
    """`begins_story` has an answer for each opening but the first. `titled` is false if the titles are made up."""

    book: str
    evidence: StoryEvidence
    begins_story: list[bool]
    titled: bool = True

    @property
    def is_collection(self) -> bool:
        return any(self.begins_story)


def training_files(data: Path) -> list[Path]:
    scored = [*(path.stem for path in (data / "canon").glob("*.md")), *SCORED]
    files = book_files(data / "shelf") + book_files(data / "unlabelled")
    return [
        path
        for path in files
        if path.stem not in LABELS["doubtful"] and not any(title.removeprefix("the_") in path.stem for title in scored)
    ]


def book_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in (".md", ".txt") and path.name != "people.txt")


def read_example(path: Path) -> Example:
    return example_of(path.stem, readers.read(path).tables)


def example_of(book: str, tables: Tables) -> Example:
    """A novel whose chapters have no titles is read as if they had, to show what such a novel would look like."""
    openings = find_openings(tables)
    titled = len(openings) > 1 or book in LABELS["collections"]
    if not titled:
        openings = [Opening(start, "Title", labelled=True) for start in tables["chapters"]["start"]]
    inner = tuple(LABELS["collections"].get(book, [""]))
    begins_story = [not (opening.title or "").startswith(inner) for opening in openings[1:]]
    return Example(book, StoryEvidence.of(tables, openings), begins_story, titled)


def variants(example: Example) -> Iterator[Example]:
    """The book and runs of its units, each also as a sketch, and each also without its labels and title page."""
    chooser = random.Random(example.book)
    count = len(example.evidence.openings)
    runs = [_excerpt(example, chooser.randrange(count - size), size) for size in EXCERPT_UNITS if size < count]
    for each in (example, *runs, *map(_sketch, runs[:2])):
        yield each
        plain = [replace(opening, labelled=False) for opening in each.evidence.openings]
        yield replace(each, evidence=replace(each.evidence, openings=plain, called_stories=False))


def _excerpt(example: Example, first: int, size: int) -> Example:
    openings = example.evidence.openings
    start, end = openings[first].start, openings[first + size].start
    names = example.evidence.names.filter(pl.col("start").is_between(start, end, closed="left"))
    evidence = replace(example.evidence, openings=openings[first : first + size], names=names, end=end)
    return replace(example, evidence=evidence, begins_story=example.begins_story[first : first + size - 1])


def _sketch(example: Example) -> Example:
    near_title = [pl.col("start").is_between(each.start, each.start + SKETCH) for each in example.evidence.openings]
    names = example.evidence.names.filter(pl.any_horizontal(near_title))
    return replace(example, evidence=replace(example.evidence, names=names))
