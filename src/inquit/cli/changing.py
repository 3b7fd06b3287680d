"""What the commands that change a stored book share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.opening import open_book
from inquit.cli.output import note
from inquit.core.wording import printable

if TYPE_CHECKING:
    from inquit.book import Book
    from inquit.store.log import Record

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
    """Store a change, say what it was, and set about bringing the report up to date."""
    from inquit.cli import report_writer
    from inquit.corrections import listing
    from inquit.store.report_notice import is_out_of_date

    out: Path = click.get_current_context().obj
    added: list[Record] = []

    def noted(current: "Book") -> "Book":
        changed, known = change(current), {record["id"] for record in current.log}
        added.extend(record for record in changed.log if record["id"] not in known)
        return changed

    book.update(out, noted)
    note(printable(listing.summary(added)) if added else "Nothing has changed.")
    if is_out_of_date(out):
        report_writer.start(out)
        note("The report is being written again, and says that it is out of date until then.")
