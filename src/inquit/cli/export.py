"""`inquit export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.opening import open_corpus, selection_options
from inquit.cli.output import SOME_FAILED, note, overwrite_option, progress_bar, warn
from inquit.export.formats import FORMATS, Options
from inquit.store.names import numbered

if TYPE_CHECKING:
    from inquit.book import Book

LISTED = "\b\nFormats:\n" + "\n".join(f"  {name:<9}{form.summary}" for name, form in FORMATS.items())


@click.command("export", short_help="Write a book or a corpus in another tool's format.", epilog=LISTED)
@click.argument("out", type=click.Path(path_type=Path))
@click.option(
    "--to",
    "form",
    metavar="FORMAT",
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
    help="cooccurrence, dialogue, discussion, address or scene.  [default: the first three]",
)
@click.option("--chart", "charts", metavar="NAME", multiple=True, help="A chart to draw.  [default: all]")
@click.option("--image", metavar="TYPE", multiple=True, help="svg, pdf or png.  [default: svg]")
@click.option("--story", metavar="TITLE", help="One story of a collection, by its number or title.")
@overwrite_option
@click.option(
    "--no-text", is_flag=True, help="Results with none of the books' words, to share. Characters are numbered."
)
@click.option("--keep-names", is_flag=True, help="With --no-text, keep the characters' names.")
@selection_options
def command(
    out: Path,
    form: str | None,
    path: Path | None,
    story: str | None,
    no_text: bool,
    keep_names: bool,
    where: tuple[str, ...],
    **choices: Any,
) -> None:
    """Write the book or corpus in OUT, with its corrections, in another tool's format.

    --table, --network, --chart and --image may be repeated, and each takes `all`.
    --no-text needs no format: it then writes a folder of CSV tables, with a corpus's report.
    """
    from inquit.corpus import exporting
    from inquit.export.run import export_book

    if not no_text and (form is None or keep_names):
        raise click.UsageError("--keep-names needs --no-text." if keep_names else "Missing option '--to'.")
    options, form = Options(**choices, warn=warn), form or "csv"
    failed: list[str] = []
    with progress_bar() as progress:
        corpus = open_corpus(out, where, progress)
        path = path or _default_path(out, form, no_text, corpus is not None)
        if corpus is not None and story is not None:
            raise click.UsageError("--story is for one book, and not for a corpus.")
        if corpus is not None:
            written = exporting.export(
                corpus.without_text(keep_names) if no_text else corpus, form, path, options, failed
            )
        elif no_text:
            written = exporting.export_redacted(_book(out, story, form), keep_names, form, path, options)
        else:
            written = export_book(_book(out, story, form), form, path, options)
    note(f"Wrote {written}.")
    if failed:
        raise click.exceptions.Exit(SOME_FAILED)


def _book(out: Path, story: str | None, form: str) -> "Book":
    from inquit.book import load_book
    from inquit.book.export import check_exportable

    book = load_book(out) if story is None else load_book(out).story(story)
    check_exportable(book, form)
    return book


def _default_path(out: Path, form: str, no_text: bool, is_corpus: bool) -> Path:
    """A name that nothing has yet, since the user did not ask for anything to be replaced."""
    suffix = FORMATS[form].suffix if form in ("xlsx", "json") or not is_corpus else ""
    stem = f"{out.resolve().stem}-{form}{'-no-text' * no_text}"
    paths = (Path(f"{name}{suffix}") for name in numbered(stem))
    return next(path for path in paths if not (suffix and path.exists()))
