"""Choosing among a corpus's books on the command line."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.output import warn
from inquit.core.types import Progress
from inquit.errors import UsageError

if TYPE_CHECKING:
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
    from inquit.corpus.layout import is_corpus

    if is_corpus(out):
        from inquit.corpus.corpus import Corpus

        return Corpus(out, progress, warn).where(*where)
    if where:
        raise UsageError(f"{out} is not a corpus.", "--where and --no-first-person choose among a corpus's books.")
    return None
