"""What the commands that change a stored book share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.opening import open_book
from inquit.cli.output import note, warn
from inquit.core.wording import printable
from inquit.errors import InquitError

if TYPE_CHECKING:
    from inquit.book import Book

SUMMARIES = 5
NOBODY = ("", "-", "?", "none", "nobody", "unknown")

out_argument = click.argument("out", type=click.Path(path_type=Path))
layer_option = click.option("--as", "layer", metavar="ANNOTATOR", help="Work in this annotator's layer.")
_by_option = click.option("--by", metavar="NAME", help="Who is making the change.  [default: editor]")


def opened(layer: str | None = None) -> "Book":
    """The book that the command's group was given, or an annotator's view of it."""
    book = open_book(click.get_current_context().obj)
    return book if layer is None else book.annotator(layer)


def somebody(book: "Book", name: str) -> str | None:
    """The name, or `None` if it is a word for nobody."""
    return None if name.strip().casefold() in NOBODY and name not in book.tables["characters"]["name"] else name


def changing(change: Callable[..., "Book"]) -> Callable[..., None]:
    """Make a command of a function from a book, and the command's arguments, to the changed book."""

    @_by_option
    @wraps(change)
    def command(by: str | None, layer: str | None = None, **arguments: Any) -> None:
        book = opened(layer)
        store(book if by is None else book.signed(by), lambda current: change(current, **arguments))

    return command


def store(book: "Book", change: Callable[["Book"], "Book"]) -> None:
    """Store a change, say what it was, and bring the report up to date."""
    out: Path = click.get_current_context().obj
    added: list[str] = []

    def noted(current: "Book") -> "Book":
        changed, known = change(current), {record["id"] for record in current.log}
        added.extend(record["summary"] for record in changed.log if record["id"] not in known)
        return changed

    changed = book.update(out, noted)
    summaries = list(dict.fromkeys(added))
    more = [f"And {len(summaries) - SUMMARIES:,} more."] if len(summaries) > SUMMARIES else []
    for summary in summaries[:SUMMARIES] + more or ["Nothing has changed."]:
        note(printable(summary))
    if changed.main.resolution.records != book.main.resolution.records:
        _write_report(changed.main, out)


def _write_report(book: "Book", out: Path) -> None:
    """Written again if somebody else has corrected the book meanwhile, so that the last report misses nothing."""
    try:
        book.report(out)
        while (latest := book.refreshed(out)) is not book:
            book = latest
            book.report(out)
    except InquitError as error:
        warn(f"The change is stored, but the report is out of date. {error}")
