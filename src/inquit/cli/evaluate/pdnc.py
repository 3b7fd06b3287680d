"""`inquit evaluate pdnc`."""

from pathlib import Path

import click

from inquit.cli.output import format_option, note, print_table, progress_bar
from inquit.cli.recording import record_if_asked, record_option

_GIVEN = ("text", "cast", "spans")
_RECORDED = ("scores", "calibration", "coverage", "mentions", "plurals")
_TABLES = (*_RECORDED, "errors", "confusions")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--split",
    type=click.Choice(["dev", "train", "all"]),
    default="dev",
    show_default=True,
    help="Which novels of split.csv.",
)
@click.option("--novel", "names", multiple=True, help="A novel's folder name, in place of a split. May be repeated.")
@click.option(
    "--given",
    type=click.Choice(_GIVEN),
    multiple=True,
    help="What Inquit is told: only the text, also the cast, or also the quotations' spans. [default: each in turn]",
)
@click.option(
    "--table", "tables", type=click.Choice(_TABLES), multiple=True, default=["scores"], show_default=True,
    help="What to print. May be repeated.",
)  # fmt: skip
@format_option
@record_option
def command(
    data: Path,
    split: str,
    names: tuple[str, ...],
    given: tuple[str, ...],
    tables: tuple[str, ...],
    form: str,
    record: str | None,
) -> None:
    """Score speakers, addressees and mentions on the Project Dialogism Novel Corpus."""
    from inquit.book.analysis import usable_cores
    from inquit.evaluate import pdnc, pdnc_tables
    from inquit.pipeline.stage import Context
    from inquit.readers.pdnc import read_novel

    if len(tables) > 1 and form != "table":
        raise click.UsageError(f"--format {form} holds one table. Give --table once.")
    folders, context, judged, problems = pdnc.find_novels(data, split, names), Context(usable_cores()), [], 0
    with progress_bar() as progress:
        for done, folder in enumerate(folders):
            progress(folder.name, done / len(folders))
            novel, prepared = read_novel(folder), None
            problems += len(novel.problems)
            for told in given or _GIVEN:
                prepared = pdnc.prepare(novel, told, context, prepared)
                judged.append(pdnc.judge(novel, pdnc.analyse(prepared, context), told))
    if problems:
        note(f"{problems} gold labels cannot be read or name somebody outside the gold cast, and are not scored.")
    for number, name in enumerate(tables):
        if number:
            click.echo()
        print_table(pdnc_tables.TABLES[name](judged), form)
    if record:
        for name in _RECORDED:
            record_if_asked(f"{record}-{name}", pdnc_tables.TABLES[name](judged))
