"""Timings of the emotion and style measures."""

from collections.abc import Callable
from pathlib import Path

import inquit
from benchmarks.harness import Cases, command
from inquit.book import Book
from inquit.charts.theme import spec

TABLES = (
    *("emotion", "emotion_dynamics", "emotion_displacements", "emotion_extremes", "home_bases", "emotion_words"),
    *("emotion_pairs", "style", "distinctive_words", "themes", "distinctness", "gender_voices"),
)
CHARTS = ("emotion", "emotion_words", "home_bases", "distinctive_words", "themes")


def cases(source: Path, folder: Path, scratch: Path) -> Cases:
    def fresh(work: Callable[[Book], object]) -> Callable[[], object]:
        return lambda: work(inquit.load(folder))

    yield "Python", "load; arcs and dynamics of all voices", fresh(lambda b: (b.emotion_arc(), b.emotion_dynamics()))
    yield "Python", "load; every table of all voices", fresh(lambda book: [book.table(name) for name in TABLES])
    yield "Python", "load; the charts of voices", fresh(lambda book: [spec(book.chart(name)) for name in CHARTS])
    yield "Command line", "show emotion", command("show", folder, "emotion", "--format", "csv")
    yield "Command line", "show style", command("show", folder, "style")
