"""The cost of a report as the cast grows, on invented books in which everybody speaks once.

python -m benchmarks.report [--cast 500 --cast 5000] [BOOK.inquit]...
"""

import itertools
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import click
import polars as pl

import inquit
from inquit.cli.output import format_option, print_table

SYLLABLES = "ran fen nor lan bar val gor tor wen pel sel kel jor cal dun mar hal bel ash col".split()
ENDINGS = "cott worth son ridge wick croft well ley field ham ton by more".split()
CHAPTER = 100  # speakers


def crowded_book(cast: int, scratch: Path) -> Path:
    names = ["".join(parts).capitalize() for parts in itertools.product(SYLLABLES, SYLLABLES, ENDINGS)]
    paragraphs = []
    for number, name in enumerate(random.Random(0).sample(names, cast)):
        if number % CHAPTER == 0:
            paragraphs.append(f"CHAPTER {number // CHAPTER + 1}")
        paragraphs.append(f'"It is late," said Mr. {name}.')
    source, folder = scratch / f"cast-{cast}.txt", scratch / f"cast-{cast}.inquit"
    source.write_text("\n\n".join(paragraphs), encoding="utf-8")
    inquit.analyze(source, threads=1).save(folder, report=False)
    return folder


def cost(folder: Path, report: Path) -> dict[str, object]:
    """Run this in a new process, so that the imports that a report needs are counted."""
    book = inquit.load(folder)
    sizes = {"book": folder.stem, "words": book.chapters["words"].sum(), "characters": book.characters.height}
    began = time.process_time()
    book.report(report)
    seconds = time.process_time() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return sizes | {"cpu_seconds": round(seconds, 1), "peak_mib": round(peak)}


@click.command(help=__doc__)
@click.argument("books", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--cast", "casts", multiple=True, type=click.IntRange(1, 5200), help="Invent a book with so many.")
@format_option
def main(books: tuple[Path, ...], casts: tuple[int, ...], form: str) -> None:
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as scratch, pool:
        crowded = [pool.submit(crowded_book, cast, Path(scratch)).result() for cast in casts]
        rows = [pool.submit(cost, folder, Path(scratch, "report.html")).result() for folder in (*books, *crowded)]
    print_table(pl.DataFrame(rows), form)


if __name__ == "__main__":
    main()
