"""The labelled books, analysed as far as the places stage."""

from pathlib import Path

import polars as pl

from inquit import readers
from inquit.core.tables import Tables
from inquit.pipeline import places, runner
from inquit.pipeline.stage import Context
from training.places.labels import read_labels
from training.prepared import kept_in

SETS = ("british", "unlabelled", "shelf")
LEAD_IN = 40_000  # characters before the labels that are analysed with them, for the cast and the places


def for_training(data: Path, work: Path) -> dict[str, Tables]:
    """Each book that has training labels, as far as they reach."""
    return {name: analysed(name, *reach, data, work) for name, reach in training_reaches().items()}


def training_reaches() -> dict[str, tuple[int, int]]:
    scenes, runs = read_labels("train"), read_labels("runs-train")
    labels = {name: scenes.get(name, []) + runs.get(name, []) for name in scenes | runs}
    return {
        name: (min(each["start"] for each in found), max(each["end"] for each in found))
        for name, found in labels.items()
    }


def analysed(name: str, start: int, end: int, data: Path, work: Path) -> Tables:
    """A stretch of a book, with what leads up to it. It is kept in the folder `work`."""

    def prepared() -> Tables:
        tables = _part(readers.read(file_of(name, data)).tables, start - LEAD_IN, end)
        for stage in runner.STAGES[: runner.STAGES.index(places.STAGE)]:
            if not stage.completes and set(stage.makes) & set(places.STAGE.needs):
                tables = tables.replace(**stage.run(tables, Context()))
        return tables

    return kept_in(work / f"{name}.pickle", prepared)


def file_of(name: str, data: Path) -> Path:
    for folder in SETS:
        for file in (data / folder).glob(f"{name}.*"):
            return file
    raise FileNotFoundError(f"{data} has no book called {name}.")


def _part(tables: Tables, start: int, end: int) -> Tables:
    """The same text, whose body is now only the paragraphs between these offsets."""
    paragraphs = tables["paragraphs"].filter(pl.col("start").is_between(start, end))
    first, last = paragraphs["start"][0], paragraphs["end"][-1]
    chapters = tables["chapters"].filter(pl.col("end") > first, pl.col("start") < last)
    chapters = chapters.with_columns(
        pl.col("start", "end").clip(first, last), chapter=pl.int_range(pl.len(), dtype=pl.Int32) + 1
    )
    return tables.replace(paragraphs=paragraphs, chapters=chapters)
