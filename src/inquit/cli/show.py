"""`inquit show`."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from inquit.cli.opening import open_corpus, selection_options
from inquit.cli.output import format_option, print_table, progress_bar
from inquit.cli.types import NumberList


@click.command(
    "show",
    short_help="Print one of a book's or a corpus's tables.",
    context_settings={"ignore_unknown_options": True},
)
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("table", required=False)
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
@format_option
@selection_options
def command(out: Path, table: str | None, options: tuple[str, ...], form: str, where: tuple[str, ...]) -> None:
    """Print a TABLE of the analysis in OUT. Without TABLE, list the tables and their options.

    \b
    inquit show emma.inquit characters
    inquit show emma.inquit quotations --format csv
    inquit show emma.inquit evidence --character Emma --component I
    inquit show novels.inquit compare --measure speech_share --by author_gender --where "year<1850"
    """
    from inquit.book import load_book
    from inquit.book.base import TABLES

    with progress_bar() as progress:
        corpus = open_corpus(out, where, progress)
        opened, offered = (load_book(out), TABLES) if corpus is None else (corpus, _corpus_tables() | TABLES)
        if table is not None:
            name = table.lower().replace("-", "_")
            frame = opened.table(name, **(parse_options(offered[name], options) if name in offered else {}))
    if table is not None:
        print_table(frame, form)
    elif corpus is None:
        click.echo(_catalogue(TABLES))
    else:
        click.echo(f"The corpus's findings:\n{_catalogue(_corpus_tables())}\n\nFor each book:\n{_catalogue(TABLES)}")


def _corpus_tables() -> dict[str, Callable[..., Any]]:
    from inquit.corpus.base import TABLES

    return TABLES


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parameters(method: Callable[..., Any]) -> list[inspect.Parameter]:
    """The arguments that can be typed: not the book itself, and not a frame."""
    given = list(inspect.signature(method).parameters.values())[1:]
    return [parameter for parameter in given if "DataFrame" not in str(parameter.annotation)]


def _catalogue(tables: dict[str, Callable[..., Any]]) -> str:
    formatter = click.HelpFormatter(max_width=110)
    rows = []
    for name, method in sorted(tables.items()):
        summary = (inspect.getdoc(method) or "").split("\n\n")[0]
        rows.append((name, " ".join([summary, *(f"[{_flag(p.name)}]" for p in _parameters(method))])))
    formatter.write_dl(rows)
    return formatter.getvalue().rstrip()


def parse_options(method: Callable[..., Any], words: Sequence[str]) -> dict[str, Any]:
    """Read `--name value` words as the method's arguments, by the types that it declares."""
    options = [_option(parameter) for parameter in _parameters(method)]
    values = (
        click.Command("TABLE", params=[*options], add_help_option=False)
        .make_context("inquit show OUT TABLE", [*words])
        .params
    )
    return {name: value for name, value in values.items() if value is not None}


def _option(parameter: inspect.Parameter) -> click.Option:
    flag, declared = _flag(parameter.name), str(parameter.annotation)
    if "bool" in declared:
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None)
    kind: Any = str
    if parameter.name == "chapters":
        kind = NumberList()
    elif "str" not in declared:
        kind = float if "float" in declared else int if "int" in declared else str
    return click.Option([flag], type=kind)
