"""`inquit chart`."""

from pathlib import Path

import click

from inquit.cli.offered import STORY_OPTION, catalogue, chosen
from inquit.cli.opening import open_corpus, selection_options
from inquit.cli.output import note, overwrite_option, progress_bar


@click.command(
    "chart",
    short_help="Draw one of a book's or a corpus's charts.",
    context_settings={"ignore_unknown_options": True},
)
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("chart", required=False)
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="The .svg, .pdf or .png file to write.")
@overwrite_option
@selection_options
def command(
    out: Path, chart: str | None, options: tuple[str, ...], output: Path | None, overwrite: bool, where: tuple[str, ...]
) -> None:
    """Draw a CHART of the analysis in OUT. Without CHART, list the charts and their options.

    \b
    inquit chart emma.inquit emotion --character Emma -o emma.pdf
    inquit chart emma.inquit discussion_network --chapters 1-18 --top 12 -o volume-1.png
    inquit chart novels.inquit compare --measure speech_share --by author_gender -o speech.svg
    """
    from inquit.book import load_book
    from inquit.book.catalogue import offered
    from inquit.charts import theme

    with progress_bar() as progress:
        corpus = open_corpus(out, where, progress)
        opened = load_book(out) if corpus is None else corpus
        charts = offered(type(opened), "chart")
        if chart is not None:
            name, arguments = chosen(charts, chart, options, [STORY_OPTION] if corpus is None else [])
            drawn = opened.chart(name, **arguments)
    if chart is None:
        click.echo(catalogue(charts))
    elif output is None:
        raise click.UsageError("Name the file to write with -o, such as -o figure.pdf.")
    else:
        note(f"Wrote {theme.save(drawn, output, overwrite=overwrite)}.")
