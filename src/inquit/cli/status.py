"""`inquit status`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from inquit.cli.output import format_option, note, print_table, progress_bar
from inquit.core.wording import printable
from inquit.errors import UsageError

if TYPE_CHECKING:
    import polars as pl


@click.command("status", short_help="List a corpus's done, stale, failed and suspect books.")
@click.argument("out", required=False, type=click.Path(path_type=Path))
@format_option
def command(out: Path | None, form: str) -> None:
    """Say where each book of the corpus in OUT stands, and why. It may be run while the corpus is analysed.

    A suspect book is one paragraph, has no speech, no chapters or much trash, or is there twice.
    Without OUT, it takes the only corpus in the current folder.
    """
    from inquit.corpus.corpus import Corpus
    from inquit.corpus.status import STATUSES, of_book
    from inquit.store.folder import is_book

    out = out or _only_corpus()
    with progress_bar() as progress:
        rows = of_book(out) if is_book(out) else Corpus(out, progress, warn=lambda message: None).status()
    if form == "table":
        _print_lines(rows)
    else:
        print_table(rows, form)
    counts = dict(rows["status"].value_counts().rows())
    totals = [f"{counts[name]:,} {name}" for name in reversed(STATUSES) if name in counts]
    note(", ".join(totals) or "No books.")
    if counts.keys() & {"stale", "waiting", "failed"}:
        note(f"`inquit analyze {out}` takes up the unfinished books.")


def _print_lines(rows: "pl.DataFrame") -> None:
    """A table would cut the reasons short."""
    width = max(map(len, rows["book"]), default=0)
    for book, status, reason in rows.select("book", "status", "reason").iter_rows():
        click.echo(printable(f"{status:<9}{book:<{width}}  {reason or ''}").rstrip())


def _only_corpus() -> Path:
    from inquit.batch.layout import is_corpus

    found = [Path()] if is_corpus(Path()) else [path for path in Path().glob("*.inquit") if is_corpus(path)]
    if len(found) != 1:
        raise UsageError(f"There is {'more than one' if found else 'no'} corpus here.", "Run `inquit status OUT`.")
    return found[0]
