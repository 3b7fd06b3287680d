"""Making a command of `inquit correct` from a request's parameters and its docstring."""

import inspect
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from inquit.cli.changing import changing, layer_option, somebody
from inquit.cli.types import ChapterList, NumberList, SpanType
from inquit.core.options import Names
from inquit.corrections.draft import Ids, Parts
from inquit.corrections.operations import REQUESTS, Request
from inquit.measures.selection import Chapters

if TYPE_CHECKING:
    from inquit.book import Book

# How each type of parameter is typed on the command line. Any other is one word.
SYNTAX: dict[Any, dict[str, Any]] = {
    int: {"type": int},
    int | None: {"type": int},
    bool: {"type": bool},
    bool | None: {"type": bool},
    Ids: {"type": NumberList()},
    Chapters: {"type": ChapterList()},
    Names: {"nargs": -1, "required": True},
    Names | None: {"multiple": True, "metavar": "NAME"},
    Parts: {"type": SpanType(), "nargs": -1, "required": True, "metavar": "START-END..."},
}


def commands() -> dict[str, click.Command]:
    return {request.command: _command(method, request) for method, request in REQUESTS.items() if request.command}


def _command(method: str, request: Request) -> click.Command:
    """A parameter that has a default is an option, and one that has none is an argument."""
    arguments = [parameter for parameter in request.parameters if parameter.default is parameter.empty]
    may_be_nobody = [parameter.name for parameter in arguments if parameter.annotation == str | None]
    lists_of_people = [parameter.name for parameter in request.parameters if parameter.annotation == Names | None]

    def change(book: "Book", **given: Any) -> "Book":
        for name in may_be_nobody:
            given[name] = somebody(book, given[name])
        for name in lists_of_people:
            given[name] = [each for each in given[name] if somebody(book, each)] if given[name] else None
        return book.correct(method, **given)

    description, meanings = _documentation(request)
    function = layer_option(changing(change))
    for parameter in reversed(request.parameters):
        function = _parameter(request, parameter, meanings[parameter.name])(function)
    listed = [f"{parameter.name.upper()}: {meanings[parameter.name]}" for parameter in arguments]
    return click.command(request.command, help="\n\n".join([description, *listed]))(function)


def _parameter(request: Request, parameter: inspect.Parameter, meaning: str) -> Callable[[Any], Any]:
    syntax = SYNTAX.get(parameter.annotation, {})
    if parameter.default is parameter.empty:
        return click.argument(parameter.name, **syntax)
    flag = request.flags.get(parameter.name, f"--{parameter.name.replace('_', '-')}")
    if syntax.get("multiple"):
        meaning += " Repeat it for each, or give `nobody`."
    return click.option(flag, parameter.name, default=parameter.default, help=meaning, **syntax)


def _documentation(request: Request) -> tuple[str, dict[str, str]]:
    """What a request does, and what each of its parameters means."""
    docstring = (inspect.getdoc(request.make) or "").replace("`None`", "`-`")
    description, _, parameters = docstring.partition("\n\nArgs:\n")
    return description, dict(re.findall(r"^    (\w+): (.+)$", parameters, re.MULTILINE))
