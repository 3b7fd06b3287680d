"""Time every feature through Python, the command line and the browser. Run it on an idle Linux or macOS machine.

    python -m benchmarks.run examples/the-weir.txt novel.txt [--only web]

Each book is analysed in a new process, and each feature's benchmark then gets a fresh copy of the result.
"""

import shutil
import tempfile
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import click
import polars as pl

from benchmarks.harness import Cases, command, usage_of
from inquit.cli.output import format_option, note, print_table

AREAS = ("reading", "significance", "space", "voices", "corrections", "export", "llm", "web")


def basics(folder: Path) -> Cases:
    import inquit

    yield "command", "--help", command("--help")
    yield "python", "load, and the cast", lambda: inquit.load(folder).characters
    for table in ("characters", "quotations"):
        yield "command", f"show {table}", command("show", folder, table, "--format", "json")


def timings(source: Path, scratch: Path, areas: tuple[str, ...]) -> Iterator[tuple[str, str, str, float]]:
    analysed = scratch / "analysed.inquit"
    seconds, _, megabytes = usage_of("analyze", source, "-o", analysed)
    yield "basics", "command", "analyze", seconds
    yield "basics", "command", "analyze: peak memory in MB", megabytes
    yield from timed("basics", basics(analysed))
    for area in areas:
        note(f"{source.name}: {area}")
        folder = shutil.copytree(analysed, scratch / area / "book.inquit")
        (scratch / area / "out").mkdir()
        yield from timed(area, import_module(f"benchmarks.{area}").cases(source, folder, scratch / area / "out"))


def timed(area: str, cases: Cases) -> Iterator[tuple[str, str, str, float]]:
    for interface, what, function in cases:
        began = time.perf_counter()
        function()
        yield area, interface.lower(), what, time.perf_counter() - began


@click.command(help=__doc__)
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(["basics", *AREAS]), help="Run these areas alone.")
@format_option
def main(sources: tuple[Path, ...], only: tuple[str, ...], form: str) -> None:
    rows = []
    for source in sources:
        with tempfile.TemporaryDirectory() as scratch:
            areas = tuple(area for area in AREAS if not only or area in only)
            rows += [(source.stem, *row) for row in timings(source, Path(scratch), areas)]
    frame = pl.DataFrame(rows, ["book", "area", "interface", "what", "seconds"], orient="row")
    print_table(frame.pivot("book", values="seconds", aggregate_function="first"), form)


if __name__ == "__main__":
    main()
