"""`inquit export`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.output import note, progress_bar, warn
from inquit.errors import StoreError
from inquit.export.formats import FORMATS, Options

if TYPE_CHECKING:
    from inquit.book import Book

LISTED = "\b\nFormats:\n" + "\n".join(f"  {name:<9}{form.summary}" for name, form in FORMATS.items())
SOME_FAILED = 3


@click.command("export", short_help="Write a book or a corpus in another tool's format.", epilog=LISTED)
@click.argument("out", type=click.Path(path_type=Path))
@click.option(
    "--to",
    "form",
    metavar="FORMAT",
    required=True,
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="One of those below.",
)
@click.option(
    "-o",
    "--output",
    "path",
    type=click.Path(path_type=Path),
    help="The file or folder to write.  [default: named after OUT]",
)
@click.option(
    "--table", "tables", metavar="NAME", multiple=True, help="A table of `inquit show`, in place of the usual ones."
)
@click.option(
    "--network",
    "networks",
    metavar="KIND",
    multiple=True,
    help="cooccurrence, dialogue, discussion or address.  [default: the first three]",
)
@click.option("--chart", "charts", metavar="NAME", multiple=True, help="A chart to draw.  [default: all]")
@click.option("--image", metavar="TYPE", multiple=True, help="svg, pdf or png.  [default: svg]")
@click.option("--overwrite", is_flag=True, help="Replace files that are not unchanged exports.")
def command(out: Path, form: str, path: Path | None, **choices: Any) -> None:
    """Write the book or corpus in OUT, with its corrections, in another tool's format.

    --table, --network, --chart and --image may be repeated, and each takes `all`.
    """
    from inquit.book import load_book
    from inquit.export.run import export_book, export_books

    options = Options(**choices, warn=warn)
    path = path or _default_path(out, form)
    failed: list[Path] = []
    if (out / "books").is_dir():
        written = export_books(_books(out / "books", failed), form, path, options)
    else:
        written = export_book(load_book(out), form, path, options)
    note(f"Wrote {written}.")
    if failed:
        raise click.exceptions.Exit(SOME_FAILED)


def _default_path(out: Path, form: str) -> Path:
    """A name that nothing has yet, since the user did not ask for anything to be replaced."""
    suffix = FORMATS[form].suffix if form in ("xlsx", "json") or not (out / "books").is_dir() else ""
    path, number = Path(f"{out.resolve().stem}-{form}{suffix}"), 1
    while suffix and path.exists():
        number += 1
        path = Path(f"{out.resolve().stem}-{form}-{number}{suffix}")
    return path


def _books(folder: Path, failed: list[Path]) -> Iterator[tuple[str, "Book"]]:
    """Each book of a corpus in turn. One that cannot be opened is reported, and added to `failed`."""
    from inquit.book import load_book

    paths = sorted(folder.glob("*.inquit"))
    with progress_bar() as progress:
        for done, path in enumerate(paths):
            progress(path.stem, done / len(paths))
            try:
                yield path.stem, load_book(path)
            except StoreError as error:
                failed.append(path)
                warn(f"{path.stem} is left out. {error}")
