"""Time every feature through Python, the command line and the browser. Run it on an idle Linux or macOS machine.

    python -m benchmarks.run examples/the-weir.txt novel.txt [--only web]

Each book is analysed in a new process, and each feature's benchmark then gets a fresh copy of the result.
A book that is already analysed may stand for its file, except in the area `reading`.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

import click
import polars as pl

from benchmarks.harness import Cases, command, usage_of
from inquit.cli.output import format_option, note, print_table

AREAS = ("reading", "significance", "space", "voices", "corrections", "export", "llm", "web")
Clock = Callable[[], float]


def cpu_time() -> float:
    """Of this process and of the commands that it has waited for."""
    return sum(os.times()[:4])


def basics(folder: Path) -> Cases:
    import inquit

    yield "command", "--help", command("--help")
    yield "python", "load, and the cast", lambda: inquit.load(folder).characters
    for table in ("characters", "quotations", "significance", "networks", "emotion", "scenes"):
        yield "command", f"show {table}", command("show", folder, table, "--format", "json")
    yield "python", "the report", lambda: inquit.load(folder).report(folder)


def timings(source: Path, scratch: Path, areas: tuple[str, ...], clock: Clock) -> Iterator[tuple[str, str, str, float]]:
    analysed = scratch / "analysed.inquit"
    began = clock()
    megabytes = usage_of("analyze", source, "-o", analysed).peak_mib
    yield "basics", "command", "analyze", clock() - began
    yield "basics", "command", "analyze: peak memory in MB", megabytes
    yield from timed("basics", basics(analysed), clock)
    for area in areas:
        note(f"{source.name}: {area}")
        folder = shutil.copytree(analysed, scratch / area / "book.inquit")
        (scratch / area / "out").mkdir()
        cases = import_module(f"benchmarks.{area}").cases(source, folder, scratch / area / "out")
        yield from timed(area, cases, clock)


def timed(area: str, cases: Cases, clock: Clock) -> Iterator[tuple[str, str, str, float]]:
    for interface, what, function in cases:
        began = clock()
        function()
        yield area, interface.lower(), what, clock() - began


@click.command(help=__doc__)
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(["basics", *AREAS]), help="Run these areas alone.")
@click.option("--cpu", is_flag=True, help="Give CPU time, for a busy machine. It leaves out the browser's.")
@format_option
def main(sources: tuple[Path, ...], only: tuple[str, ...], cpu: bool, form: str) -> None:
    clock = cpu_time if cpu else time.perf_counter
    rows = []
    for source in sources:
        with tempfile.TemporaryDirectory() as scratch:
            areas = tuple(area for area in AREAS if not only or area in only)
            rows += [(source.stem, *row) for row in timings(source, Path(scratch), areas, clock)]
    frame = pl.DataFrame(rows, ["book", "area", "interface", "what", "seconds"], orient="row")
    print_table(frame.pivot("book", values="seconds", aggregate_function="first"), form)


if __name__ == "__main__":
    main()
