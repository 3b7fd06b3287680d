"""`inquit evaluate significance`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from inquit.cli.llm_options import LlmOptions, llm_options
from inquit.cli.output import format_option, note, print_table, progress_bar
from inquit.cli.recording import record_if_asked, record_option

if TYPE_CHECKING:
    import polars as pl

    from inquit.book import Book
    from inquit.evaluate.significance import CountedNovel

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
@record_option
@llm_options
def command(
    data: Path,
    parts: tuple[str, ...],
    published: bool,
    books: Path | None,
    charts: Path | None,
    form: str,
    record: str | None,
    llm: LlmOptions | None,
) -> None:
    """Print MAE, Pearson's r and bias for each component and pooled, for Inquit and for the paper's systems.

    DATA holds a folder for each novel, with text.txt, gold.csv and any pred_SYSTEM.csv. With --llm, each task
    is scored too, with its ratios of input tokens, output tokens and time to the length of the text.
    """
    import polars as pl

    from inquit.evaluate.significance import compare, find_novels

    if published and llm:
        raise click.UsageError("--published analyses nothing, so it cannot be used with --llm.")
    scores = []
    for novel in find_novels(data):
        systems, costs = novel.baselines(), None
        if not published:
            book = _analysed(novel, books).without_llm()
            systems = {"inquit": novel.as_gold(book)} | systems
            if llm:
                novel, engines, costs = _engines(novel, book, llm, books and books / f"{novel.name}.inquit")
                systems |= engines
        table = compare(novel, systems, tuple(dict.fromkeys(parts)))
        scores.append(table if costs is None else table.join(costs, on="system", how="left", maintain_order="left"))
        if charts:
            _draw(novel, systems, charts)
    all_scores = pl.concat(scores)
    print_table(all_scores, form)
    record_if_asked(record, all_scores)


def _engines(
    novel: "CountedNovel", book: "Book", llm: LlmOptions, folder: Path | None
) -> tuple["CountedNovel", dict[str, "pl.DataFrame"], "pl.DataFrame | None"]:
    """The novel with the chapters that were asked about, each task's counts, and their costs."""
    from inquit.evaluate import engines

    asked = engines.narrowed(novel, book, llm.scope["chapters"])
    llm = replace(llm, scope=llm.scope | {"chapters": asked.gold["chapter"].unique().to_list()})
    llm.announce([(book, folder)])
    if llm.estimate_only:
        return asked, {}, None
    answered = llm.ask(book, folder)
    counts = {engines.SYSTEM.format(task): engines.engine_counts(novel, answered, task) for task in llm.tasks}
    return asked, counts, engines.costs(answered)


def _analysed(novel: "CountedNovel", books: Path | None) -> "Book":
    import inquit

    with progress_bar() as progress:
        book = inquit.analyze(novel.text, books and books / f"{novel.name}.inquit", progress=progress)
    if missing := sorted(set(novel.gold["character"]) - set(novel.names(book).values())):
        note(f"{novel.name}: not in the cast, and so scored as zeros: {', '.join(missing)}.")
    return book


def _draw(novel: "CountedNovel", systems: dict, folder: Path) -> None:
    from inquit.charts import theme
    from inquit.charts.evaluation import against_gold
    from inquit.evaluate.significance import paired

    for system, counts in systems.items():
        if not counts.is_empty():
            chart = against_gold(paired(novel.gold, counts), f"{novel.name}, {system}")
            theme.save(chart, folder / f"{novel.name}-{system}.svg")
