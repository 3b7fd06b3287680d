"""`inquit llm`."""

from pathlib import Path

import click

from inquit.cli.llm_options import LlmOptions, llm_options
from inquit.cli.opening import book_folders, counted_folders
from inquit.cli.output import note

OUT = click.argument("out", type=click.Path(path_type=Path))


@click.group("llm", short_help="Ask a language model about analysed books, or remove its answers.")
def command() -> None:
    """Have a language model label or count the six components, or give a second opinion on speakers."""


@command.command()
@OUT
@llm_options
def ask(out: Path, llm: LlmOptions | None) -> None:
    """Send the text of the book or corpus in OUT to a language model, and store its answers."""

    if llm is None:
        raise click.UsageError("Name an endpoint with --llm and a model with --llm-model.")
    llm.run(counted_folders(out))


@command.command()
@OUT
@click.argument("task", required=False, type=click.Choice(["spans", "speakers", "counts"], case_sensitive=False))
def remove(out: Path, task: str | None) -> None:
    """Take a language model's answers out of OUT: those of one task, or all. Corrections and the cache stay."""
    from inquit.book import load_book

    for folder in book_folders(out):
        book = load_book(folder)
        plain = book.without_llm(task)
        if plain.analysis.stages == book.analysis.stages:
            note(f"{folder.name} has no such answers.")
        else:
            plain.save(folder)
            note(f"Removed them from {folder.name}.")
