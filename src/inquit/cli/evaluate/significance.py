"""`inquit evaluate significance`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from inquit.cli.output import format_option, note, print_table, progress_bar

if TYPE_CHECKING:
    from inquit.book import Book
    from inquit.evaluate.significance import Novel

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("significance", short_help="Score the six components against gold counts.")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--chapters",
    "parts",
    type=click.Choice(["all", "odd", "even"], case_sensitive=False),
    multiple=True,
    default=("all", "even"),
    show_default=True,
    help="Which of the gold's chapters to score. May be repeated.",
)
@click.option("--published", is_flag=True, help="Score only the predictions in DATA, and analyse nothing.")
@click.option("--books", type=FOLDER, help="Keep the analysed novels here. Their corrections count, if you make any.")
@click.option("--charts", type=FOLDER, help="Draw predicted against gold counts here, as SVG.")
@format_option
def command(
    data: Path, parts: tuple[str, ...], published: bool, books: Path | None, charts: Path | None, form: str
) -> None:
    """Print MAE, Pearson's r and bias for each component and pooled, for Inquit and for the paper's systems.

    DATA holds a folder for each novel, with text.txt, gold.csv and any pred_SYSTEM.csv.
    """
    import polars as pl

    from inquit.evaluate.significance import compare, find_novels

    scores = []
    for novel in find_novels(data):
        systems = novel.baselines()
        if not published:
            systems = {"inquit": novel.as_gold(_analysed(novel, books))} | systems
        scores.append(compare(novel, systems, tuple(dict.fromkeys(parts))))
        if charts:
            _draw(novel, systems, charts)
    print_table(pl.concat(scores), form)


def _analysed(novel: "Novel", books: Path | None) -> "Book":
    import inquit

    with progress_bar() as progress:
        book = inquit.analyze(novel.text, books and books / f"{novel.name}.inquit", progress=progress)
    if missing := sorted(set(novel.gold["character"]) - set(novel.names(book).values())):
        note(f"{novel.name}: not in the cast, and so scored as zeros: {', '.join(missing)}.")
    return book


def _draw(novel: "Novel", systems: dict, folder: Path) -> None:
    from inquit.charts import theme
    from inquit.charts.evaluation import against_gold
    from inquit.evaluate.significance import paired

    for system, counts in systems.items():
        if not counts.is_empty():
            chart = against_gold(paired(novel.gold, counts), f"{novel.name}, {system}")
            theme.save(chart, folder / f"{novel.name}-{system}.svg")
