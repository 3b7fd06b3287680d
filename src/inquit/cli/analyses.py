"""The analyses that an evaluation makes of whole novels, which can be kept for its next run."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from inquit.book import Book

out_option = click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the analyses in this folder, so that the next run does only what has changed.",
)


def analysed(source: Path, out: Path | None, name: str) -> "Book":
    """The novel in the file `source`, stored in `out` under `name` if that folder is given."""
    from inquit import analyze
    from inquit.store.folder import SUFFIX, is_book

    if out is None:
        return analyze(source)
    stored = out / (name + SUFFIX)
    return analyze(stored if is_book(stored) else source).save(stored, report=False)
