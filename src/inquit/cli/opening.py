"""Opening the book, the corpus or the choice among its books that a command is given."""

import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.output import warn
from inquit.core.types import Progress, no_progress
from inquit.errors import UsageError

if TYPE_CHECKING:
    from inquit.book import Book
    from inquit.corpus.corpus import Corpus


def selection_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options, and hand it `where`: all the conditions."""

    @click.option("--where", metavar="CONDITION", multiple=True, help="Only a corpus's books with, say, year<1850.")
    @click.option("--no-first-person", is_flag=True, help="Leave out a corpus's first-person novels.")
    @functools.wraps(command)
    def with_selection(where: tuple[str, ...], no_first_person: bool, **arguments: Any) -> None:
        command(where=where + ("first_person=no",) * no_first_person, **arguments)

    return with_selection


def open_corpus(out: Path, where: Sequence[str], progress: Progress) -> "Corpus | None":
    """The chosen books of the corpus in `out`, or None if that is no corpus."""
    from inquit.batch.layout import is_corpus

    if is_corpus(out):
        from inquit.corpus.corpus import Corpus

        return Corpus(out, progress, warn).where(*where)
    if where:
        raise UsageError(f"{out} is not a corpus.", "--where and --no-first-person choose among a corpus's books.")
    return None


def open_book(out: Path) -> "Book":
    """For a command that works on one book."""
    from inquit.batch.layout import BOOKS, is_corpus
    from inquit.book import load_book

    if is_corpus(out):
        raise UsageError(f"{out} is a corpus, and this command takes one book.", f"Name one of those in {out / BOOKS}.")
    return load_book(out)


def book_folders(folder: Path) -> list[Path]:
    """A book's own folder, or those of a corpus's books."""
    from inquit.batch.layout import BOOKS
    from inquit.store.folder import SUFFIX, is_book

    shelf = folder / BOOKS if (folder / BOOKS).is_dir() else folder
    return ([] if is_book(folder) else sorted(filter(is_book, shelf.glob(f"*{SUFFIX}")))) or [folder]


def counted_folders(folder: Path) -> list[Path]:
    """As `book_folders`, but without a corpus's duplicates."""
    corpus = open_corpus(folder, (), no_progress)
    if corpus is None:
        return book_folders(folder)
    duplicates = corpus.snapshot().twins.duplicates
    return [path for path in book_folders(folder) if path.stem not in duplicates]


def each_book(folder: Path) -> Iterator[tuple[str, "Book"]]:
    """The book in a folder, or each book of a corpus in turn, with its folder's name."""
    from inquit.book import load_book
    from inquit.store.folder import SUFFIX

    for path in counted_folders(folder):
        yield path.resolve().name.removesuffix(SUFFIX), load_book(path)
